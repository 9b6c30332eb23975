//! Finds the keys one edit away from a misspelt name.
//!
//! An edit must come before the place where the name leaves the fst, so this tries each such place in turn.
//! That takes a few microseconds; building a Levenshtein automaton for each unknown name takes far longer.

use super::sort_by_falling;
use crate::bundle::{Cursor, EntryId, Lexicon};

const MOST_FOUND: usize = 3;

/// The fewest letters to respell, and how many of the first are taken as right. In edited text, shorter names
/// have too many neighbours, and writers seldom get the first letters wrong.
const EDITED: (usize, usize) = (6, 2);
const HASTY: (usize, usize) = (4, 1);

pub(super) fn each(lexicon: &Lexicon, key: &[u8], is_hasty: bool, visit: &mut dyn FnMut(EntryId)) {
    let (shortest, sure_letters) = if is_hasty { HASTY } else { EDITED };
    if key.len() < shortest || !key.is_ascii() {
        return;
    }
    let mut found = Vec::new();
    let mut finish = |cursor: Option<Cursor>, rest: &[u8]| {
        let entry = cursor.and_then(|cursor| lexicon.entry_at(lexicon.advance(cursor, rest)?));
        found.extend(entry.filter(|entry| !found.contains(entry)));
    };
    let mut cursor = lexicon.advance(lexicon.root(), &key[..sure_letters]);
    for place in sure_letters..=key.len() {
        let Some(here) = cursor else { break };
        let rest = &key[place..];
        // A different digit makes a different model or year.
        let after = rest.split_first().filter(|(letter, _)| !letter.is_ascii_digit()).map(|(_, after)| after);
        for (letter, next) in lexicon.branches(here).filter(|(letter, _)| !letter.is_ascii_digit()) {
            finish(Some(next), rest);
            after.filter(|_| letter != rest[0]).inspect(|after| finish(Some(next), after));
        }
        after.inspect(|after| finish(Some(here), after));
        if let [first, second, tail @ ..] = rest
            && after.is_some()
            && first != second
        {
            finish(lexicon.advance(here, &[*second, *first]), tail);
        }
        cursor = rest.first().and_then(|&letter| lexicon.advance(here, &[letter]));
    }
    // A slip is likelier in a common phrase.
    sort_by_falling(&mut found, |&entry| lexicon.usage(entry).articles.0.into());
    found.into_iter().take(MOST_FOUND).for_each(visit);
}
