//! MediaWiki's rules for turning a link target into a title.

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

pub const MAX_BYTES: usize = 255;

/// The title that `target` names, without its section; `None` if it names none.
/// A namespace prefix stays in the title: [`super::site::Site::place`] tells which there are.
pub fn normalise(target: &str) -> Option<String> {
    let title = if is_tidy(target) { target.to_owned() } else { tidy(target)? };
    (!title.is_empty() && title.len() <= MAX_BYTES).then(|| capitalise(title))
}

/// Nine targets in ten need no more than a capital.
fn is_tidy(target: &str) -> bool {
    let plain = |b: u8| b.is_ascii_alphanumeric() || matches!(b, b' ' | b'\''..=b'/');
    target.bytes().all(plain) && target.trim_ascii().len() == target.len() && !target.contains("  ")
}

fn tidy(target: &str) -> Option<String> {
    let target = percent_decode_str(target).decode_utf8().unwrap_or(target.into());
    let target = html_escape::decode_html_entities(&target);
    let visible = |c: &char| !matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}');
    let page: String = target.chars().take_while(|&c| c != '#').filter(visible).nfc().collect();
    if page.contains(|c: char| "<>[]{}|\u{fffd}".contains(c) || c.is_ascii_control()) {
        return None;
    }
    let is_space = |c: char| c == '_' || c.is_whitespace();
    let page = page.trim_start_matches(|c| c == ':' || is_space(c));
    Some(page.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

fn capitalise(mut title: String) -> String {
    // A letter whose capital is several letters, such as ß, has an article of its own.
    if let Some(first) = title.chars().next()
        && let mut capitals = first.to_uppercase()
        && let (Some(capital), None) = (capitals.next(), capitals.next())
        && capital != first
    {
        title.replace_range(..first.len_utf8(), capital.encode_utf8(&mut [0; 4]));
    }
    title
}
