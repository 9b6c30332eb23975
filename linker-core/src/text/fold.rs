//! Folds a spelling into its key.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::Shape;

pub fn is_han(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}' | '〇')
}

/// Format characters that neither show nor end a word.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

pub(super) fn is_apostrophe(character: char) -> bool {
    matches!(character, '\'' | '’' | 'ʼ' | '´' | '`' | '‘')
}

/// Title case counts, since such a letter decomposes into a capital.
pub(super) fn is_capital(character: char) -> bool {
    character.is_uppercase() || character.to_lowercase().ne([character])
}

pub(super) fn is_silent(key: &str) -> bool {
    matches!(key, "" | "-" | "." | "..." | "," | "\"" | "'" | ":" | "!" | "?" | "(" | ")" | "/" | "_" | "·")
}

/// Appends a token's key, and tells its shape.
pub(super) fn word(spelling: &str, key: &mut String) -> Shape {
    let bytes = spelling.as_bytes();
    if bytes[1..].iter().all(u8::is_ascii_lowercase) && bytes[0].is_ascii_alphabetic() {
        key.push(bytes[0].to_ascii_lowercase().into());
        key.push_str(&spelling[1..]);
        return if bytes[0].is_ascii_lowercase() { Shape::Lower } else { Shape::Title };
    }
    let first = spelling.chars().next().unwrap_or(' ');
    // The unified ideographs have no case and no decomposition.
    if spelling.chars().all(|character| matches!(character, '\u{4e00}'..='\u{9fff}')) {
        key.push_str(spelling);
        return Shape::Han;
    }
    if is_apostrophe(first) && spelling.len() > first.len_utf8() {
        key.push_str("'s");
        return Shape::Lower;
    }
    if !first.is_alphanumeric() {
        punctuation(first, key);
        return Shape::Punctuation;
    }
    if super::scanner::is_address(spelling) {
        key.push_str("://");
        return Shape::Address;
    }
    let (mut capitals, mut small) = (0, 0);
    let mut keep = |character: char| {
        if character.is_alphanumeric() && !is_combining_mark(character) && !is_apostrophe(character) {
            capitals += usize::from(character.is_uppercase());
            small += usize::from(character.is_lowercase());
            character.to_lowercase().for_each(|letter| push_plain(letter, key));
        } else if first.is_ascii_digit() && character == '.' {
            key.push('.');
        }
    };
    spelling.chars().for_each(|character| decompose_compatible(character, &mut keep));
    match (capitals, small) {
        _ if is_han(first) => Shape::Han,
        _ if first.is_numeric() => Shape::Number,
        (0, _) => Shape::Lower,
        (1, _) if is_capital(first) => Shape::Title,
        (_, 0) => Shape::Upper,
        _ => Shape::Mixed,
    }
}

/// Replaces `key` with what orders titles: their letters and digits, folded, less an opening "The".
/// A space, which sorts first, stands where a qualifier starts, so namesakes follow their bare name.
pub fn write_sort_key(title: &str, key: &mut String) {
    /// MediaWiki's limit.
    const LONGEST_TITLE: usize = 255;
    key.clear();
    let has_article = title.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("the "));
    for character in title[4 * usize::from(has_article)..].chars().take(LONGEST_TITLE) {
        match character {
            'a'..='z' | 'A'..='Z' | '0'..='9' => key.push(character.to_ascii_lowercase()),
            '(' | ',' => key.push(' '),
            '&' => key.push_str("and"),
            _ if character.is_ascii() => {}
            _ => decompose_compatible(character, |part| {
                if part.is_alphanumeric() && !is_combining_mark(part) && !is_apostrophe(part) {
                    part.to_lowercase().for_each(|letter| push_plain(letter, key));
                }
            }),
        }
    }
}

/// Letters that have no decomposition, as English keyboards spell them.
fn push_plain(letter: char, key: &mut String) {
    key.push_str(match letter {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'þ' => "th",
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'ı' => "i",
        _ => return key.push(letter),
    });
}

fn punctuation(mark: char, key: &mut String) {
    key.push_str(match mark {
        '&' => "and",
        '‐'..='–' | '−' => "-",
        '“' | '”' | '„' | '«' | '»' | '「' | '」' | '《' | '》' => "\"",
        '。' => ".",
        '•' | '・' | '‧' => "·",
        _ if is_apostrophe(mark) => "'",
        _ => {
            return decompose_compatible(mark, |part| {
                key.extend(Some(part).filter(|&c| !is_combining_mark(c)))
            });
        }
    });
}
