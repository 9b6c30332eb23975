//! How a Chinese name is shortened when it comes again. It has no spaces to cut at, and no initials.

use crate::bundle::Class;
use crate::candidates::TieKind;

const LONGEST_NAME: usize = 16;
const LONGEST_SHORT_FORM: usize = 6;
/// Endings that say what kind of body a name is, and that later mentions drop or swap.
const GENERIC_ENDINGS: [&str; 14] =
    ["乐队", "联赛", "队", "俱乐部", "足球", "国家", "公司", "有限", "股份", "集团", "市", "省", "县", "赛"];

const FAMILIAR_OPENINGS: &str = "小老";
const FAMILIAR_ENDINGS: &str = "帅总导哥姐叔爷翁氏某";

fn is_long_enough(name: &str) -> bool {
    name.chars().nth(1).is_some()
}

/// A Chinese name's key without its generic endings.
pub(crate) fn bare_name(mut key: &str) -> &str {
    while let Some(rest) =
        GENERIC_ENDINGS.iter().find_map(|ending| key.strip_suffix(ending)).filter(|rest| is_long_enough(rest))
    {
        key = rest;
    }
    key
}

/// The key under which a name's longer forms have left their short ones. A nickname is one character of
/// a surname, with a familiar word before or after it.
pub(crate) fn short_key(key: &str) -> &str {
    let mut characters = key.char_indices();
    match [characters.next(), characters.next(), characters.next()] {
        [Some((_, first)), Some((cut, _)), None] if FAMILIAR_OPENINGS.contains(first) => &key[cut..],
        [Some(_), Some((cut, last)), None] if FAMILIAR_ENDINGS.contains(last) => &key[..cut],
        _ => bare_name(key),
    }
}

/// Calls `visit` with the abbreviations of a name of several words: a character of the first and of a
/// later one, with or without the last character.
pub(crate) fn abbreviations<'w>(
    mut words: impl Iterator<Item = &'w str> + Clone,
    mut visit: impl FnMut(&str),
) {
    let last = words.clone().last().and_then(|word| word.chars().next_back());
    let Some(first) = words.next().and_then(|word| word.chars().next()) else { return };
    let mut form = String::new();
    for second in words.take(LONGEST_SHORT_FORM).filter_map(|word| word.chars().next()) {
        form.clear();
        form.extend([first, second]);
        visit(&form);
        form.extend(last);
        visit(&form);
    }
}

/// Calls `visit` with each short form. `dots` are the places in `key` between the parts of a foreign name.
pub(crate) fn short_forms(key: &str, dots: &[usize], class: Class, mut visit: impl FnMut(&str, TieKind)) {
    let (name, is_person, is_place) = (bare_name(key), class == Class::Per, class == Class::Gpe);
    let length = name.chars().count();
    if length > LONGEST_NAME {
        return;
    }
    if name != key {
        visit(name, TieKind::Trimmed);
    }
    for (before, (cut, _)) in name.char_indices().enumerate().skip(1) {
        let (start, end) = name.split_at(cut);
        // A Chinese person's surname is the first character, and the given name is the rest.
        let parts_person =
            is_person && if dots.is_empty() { before == 1 && length <= 3 } else { dots.contains(&cut) };
        if parts_person {
            visit(start, TieKind::FirstName);
            visit(end, TieKind::Surname);
            if !dots.is_empty() && dots.last() == Some(&cut) {
                visit(&end[..end.ceil_char_boundary(1)], TieKind::End);
            }
        } else {
            let fits = |characters| (2..=LONGEST_SHORT_FORM).contains(&characters);
            // A country goes by its first character.
            if fits(before) || before == 1 && is_place {
                visit(start, TieKind::Start);
            }
            if fits(length - before) {
                visit(end, TieKind::End);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forms(key: &str, dots: &[usize], class: Class) -> Vec<(String, TieKind)> {
        let mut forms = Vec::new();
        short_forms(key, dots, class, |form, kind| forms.push((form.to_owned(), kind)));
        forms
    }

    #[test]
    fn people_go_by_a_part_and_clubs_by_a_nickname() {
        assert!(forms("玛丽居里", &["玛丽".len()], Class::Per).contains(&("居里".into(), TieKind::Surname)));
        assert!(forms("赵晓芸", &[], Class::Per).contains(&("晓芸".into(), TieKind::Surname)));
        let club = forms("成都蓉城足球俱乐部", &[], Class::Org);
        assert!(club.contains(&("成都蓉城".into(), TieKind::Trimmed)));
        assert!(club.contains(&(bare_name("蓉城队").into(), TieKind::End)));
    }
}
