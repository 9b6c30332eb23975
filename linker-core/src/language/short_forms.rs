//! How a Chinese name is shortened when it comes again. It has no spaces to cut at, and no initials.

use crate::candidates::TieKind;

const LONGEST_NAME: usize = 16;
const LONGEST_SHORT_FORM: usize = 6;
/// Endings that say what kind of body a name is, and that later mentions drop or swap.
const GENERIC_ENDINGS: [&str; 14] =
    ["乐队", "联赛", "队", "俱乐部", "足球", "国家", "公司", "有限", "股份", "集团", "市", "省", "县", "赛"];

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

/// Calls `visit` with each short form. `dots` are the places in `key` between the parts of a foreign name.
pub(crate) fn short_forms(key: &str, dots: &[usize], is_person: bool, mut visit: impl FnMut(&str, TieKind)) {
    let name = bare_name(key);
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
        } else {
            let fits = |characters| (2..=LONGEST_SHORT_FORM).contains(&characters);
            if fits(before) {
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

    fn forms(key: &str, dots: &[usize], is_person: bool) -> Vec<(String, TieKind)> {
        let mut forms = Vec::new();
        short_forms(key, dots, is_person, |form, kind| forms.push((form.to_owned(), kind)));
        forms
    }

    #[test]
    fn people_go_by_a_part_and_clubs_by_a_nickname() {
        assert!(forms("玛丽居里", &["玛丽".len()], true).contains(&("居里".into(), TieKind::Surname)));
        assert!(forms("赵晓芸", &[], true).contains(&("晓芸".into(), TieKind::Surname)));
        let club = forms("成都蓉城足球俱乐部", &[], false);
        assert!(club.contains(&("成都蓉城".into(), TieKind::Trimmed)));
        assert!(club.contains(&(bare_name("蓉城队").into(), TieKind::End)));
    }
}
