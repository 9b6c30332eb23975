//! Cuts a text into words, punctuation marks and runs of Han characters.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::Gap;
use super::fold::{is_apostrophe, is_capital, is_han, is_invisible};
use super::sentences::opens_sentence;

pub(super) struct Piece {
    pub span: Range<usize>,
    pub gap: Gap,
    pub han: bool,
}

pub(super) struct Scanner<'t> {
    text: &'t str,
    at: usize,
    /// Inside a hashtag or handle, where capitals and digits start new words.
    in_tag: bool,
}

/// No word that the scanner gives holds one of these, unless it is a URL or an e-mail address.
pub(super) fn is_address(word: &str) -> bool {
    word.contains(['@', ':'])
        || word.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("www.")) && word.len() > 4
}

/// English and Spanish abbreviations whose dot does not end a sentence.
fn is_abbreviation(word: &str) -> bool {
    let mut lower = [0; 5];
    let Some(lower) = lower.get_mut(..word.len()) else { return false };
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    let capitalised = word.starts_with(|first: char| first.is_ascii_uppercase());
    match &*lower {
        b"mr" | b"mrs" | b"dr" | b"prof" | b"st" | b"jr" | b"sr" | b"inc" | b"corp" | b"ltd" | b"bros"
        | b"vs" | b"mt" | b"sgt" | b"capt" | b"lt" | b"sra" | b"dra" | b"dept" | b"ave" | b"blvd" | b"ee"
        | b"uu" => true,
        b"ms" | b"co" | b"gov" | b"sen" | b"rep" | b"gen" | b"col" | b"maj" | b"adm" | b"rev" | b"ft"
        | b"feb" | b"aug" | b"sept" | b"oct" | b"nov" | b"dec" | b"calif" | b"fla" | b"ariz" | b"colo"
        | b"conn" | b"mich" | b"minn" | b"okla" | b"tenn" | b"wis" | b"va" | b"ga" | b"md" | b"ky"
        | b"nev" | b"neb" => capitalised,
        _ => false,
    }
}

fn is_letter(character: char) -> bool {
    !is_han(character) && character.is_alphanumeric() && !is_apostrophe(character)
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, at: 0, in_tag: false }
    }

    #[inline]
    fn char_at(&self, at: usize) -> char {
        match self.text.as_bytes().get(at) {
            Some(&byte) if byte.is_ascii() => byte.into(),
            Some(_) => self.text[at..].chars().next().unwrap_or(' '),
            None => ' ',
        }
    }

    fn end_of_run(&self, mut at: usize, keep: impl Fn(char) -> bool) -> usize {
        while at < self.text.len() && keep(self.char_at(at)) {
            at += self.char_at(at).len_utf8();
        }
        at
    }

    #[inline]
    fn skip_gap(&mut self) -> Gap {
        let mut gap = Gap::None;
        while self.at < self.text.len() {
            let character = self.char_at(self.at);
            gap = match character {
                ' ' => gap.max(Gap::Space),
                '!'..='~' => break,
                '\u{1b}' if let Some(end) = self.colour_code_end() => {
                    self.at = end;
                    continue;
                }
                '\r' if self.char_at(self.at + 1) == '\n' => gap,
                '\n' | '\r' | '\u{2028}' if gap < Gap::Line => Gap::Line,
                '\n' | '\r' | '\t' | '\u{c}' | '\u{2028}' | '\u{2029}' => Gap::Block,
                _ if character.is_whitespace() || character.is_control() => gap.max(Gap::Space),
                _ if is_invisible(character) || is_combining_mark(character) => gap,
                _ => break,
            };
            self.at += character.len_utf8();
        }
        gap
    }

    /// Text that is piped from another program may keep its terminal colours.
    fn colour_code_end(&self) -> Option<usize> {
        let code = self.text[self.at..].strip_prefix("\u{1b}[")?;
        let rest = code.trim_start_matches(|next: char| next.is_ascii_digit() || next == ';');
        Some(self.text.len() - rest.strip_prefix(['m', 'K'])?.len())
    }

    /// Whether an apostrophe that ends at `after` starts a possessive "'s".
    fn is_possessive(&self, after: usize) -> bool {
        matches!(self.char_at(after), 's' | 'S') && {
            let next = self.char_at(after + 1);
            !is_letter(next) && !is_combining_mark(next)
        }
    }

    #[inline]
    fn word_end(&self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let mut at = start;
        loop {
            while bytes.get(at).is_some_and(u8::is_ascii_alphanumeric) {
                at += 1;
            }
            let character = self.char_at(at);
            let after = at + character.len_utf8();
            at = match character {
                ' ' => return at,
                '.' | ',' if bytes[at - 1].is_ascii_digit() && self.char_at(after).is_ascii_digit() => after,
                '.' => return self.address_end(start, at).unwrap_or_else(|| self.dotted_end(start, at)),
                ':' | '@' | '_' => return self.address_end(start, at).unwrap_or(at),
                '-' | '\u{ad}' | '‐' if let Some(next_line) = self.after_line_break(after) => next_line,
                _ if is_apostrophe(character)
                    && is_letter(self.char_at(after))
                    && !self.is_possessive(after) =>
                {
                    after
                }
                _ if character.is_ascii() => return at,
                _ if is_letter(character) || is_combining_mark(character) && character != '\u{fe0f}' => after,
                _ if is_invisible(character) && is_letter(self.char_at(after)) => after,
                _ => return at,
            };
        }
    }

    /// Where a word goes on that was hyphenated at the end of a line.
    fn after_line_break(&self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        let line = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix('\n'))?.trim_start_matches(' ');
        line.starts_with(|first: char| first.is_lowercase() && is_letter(first))
            .then_some(self.text.len() - line.len())
    }

    fn address_end(&self, start: usize, at: usize) -> Option<usize> {
        const LONGEST_MAILBOX: usize = 40;
        let rest = &self.text.as_bytes()[at..];
        let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"._-".contains(byte);
        // An address is ASCII, and a letter with a combining accent is no more so than its composed form.
        let unaccented = |end: usize| end - usize::from(matches!(self.char_at(end), '\u{300}'..='\u{36f}'));
        let end = if rest.starts_with(b"://")
            || rest[0] == b'.' && self.text[start..at].eq_ignore_ascii_case("www")
        {
            unaccented(self.end_of_run(at, |next| next.is_ascii_graphic() && !"<>\"".contains(next)))
        } else {
            let sign = rest.iter().take(LONGEST_MAILBOX).take_while(in_name).count();
            let host = rest[sign..].strip_prefix(b"@")?;
            let host_start = at + sign + 1;
            let end = unaccented(host_start + host.iter().take(255).take_while(in_name).count());
            host[..end.saturating_sub(host_start + 1)].contains(&b'.').then_some(end)?
        };
        let end = start
            + self.text[start..end].trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '\'']).len();
        (end > at).then_some(end)
    }

    /// Takes the dot at `dot` into the word if it is an abbreviation, and further initials with it.
    fn dotted_end(&self, start: usize, dot: usize) -> usize {
        let bytes = self.text.as_bytes();
        if dot - start != 1 || !bytes[start].is_ascii_alphabetic() {
            return dot + usize::from(is_abbreviation(&self.text[start..dot]));
        }
        let mut end = dot + 1;
        loop {
            let next = end + usize::from(self.char_at(end) == ' ' && bytes[start].is_ascii_uppercase());
            let same_case = |letter: char| {
                letter.is_ascii_alphabetic()
                    && letter.is_ascii_uppercase() == bytes[start].is_ascii_uppercase()
            };
            if !same_case(self.char_at(next)) {
                break;
            }
            match self.char_at(next + 1) {
                '.' => end = next + 2,
                after if next == end && !is_letter(after) && !is_combining_mark(after) => return next + 1,
                _ => break,
            }
        }
        if end > dot + 1 {
            return end;
        }
        // A lone initial, unless the sentence ends here: "World War I. The…"
        let next = end + usize::from(bytes.get(end) == Some(&b' '));
        let next_word = &self.text[next..self.end_of_run(next, |c| is_letter(c) || is_combining_mark(c))];
        if next_word.is_empty() || opens_sentence(next_word) { dot } else { end }
    }

    /// The end of the first part of "CapeTown2030".
    fn tag_part_end(&self, start: usize) -> usize {
        let first = self.char_at(start);
        if first.is_numeric() {
            return self.end_of_run(start + first.len_utf8(), |character| character.is_ascii_digit());
        }
        let is_small = |c: char| is_letter(c) && !is_capital(c) && !c.is_numeric() || is_combining_mark(c);
        let capitals = self.end_of_run(start, |character| character.is_ascii_uppercase());
        match capitals - start {
            0 | 1 => self.end_of_run(start + first.len_utf8(), is_small),
            _ => capitals - usize::from(is_small(self.char_at(capitals))),
        }
    }
}

impl Iterator for Scanner<'_> {
    type Item = Piece;

    #[inline]
    fn next(&mut self) -> Option<Piece> {
        let gap = self.skip_gap();
        let start = self.at;
        if start == self.text.len() {
            return None;
        }
        let first = self.char_at(start);
        let after = start + first.len_utf8();
        let han = is_han(first);
        self.at = if han {
            self.end_of_run(after, is_han)
        } else if is_letter(first) {
            self.in_tag &= gap == Gap::None;
            if self.in_tag { self.tag_part_end(start) } else { self.word_end(start) }
        } else {
            self.in_tag = matches!(first, '#' | '@') || self.in_tag && first == '_';
            after + usize::from(is_apostrophe(first) && self.is_possessive(after))
        };
        Some(Piece { span: start..self.at, gap, han })
    }
}
