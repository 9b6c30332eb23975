//! Finds the keys one edit away from a misspelt name.
//!
//! An edit must come before the place where the name leaves the fst, so this tries each such place in turn.
//! That takes a few microseconds; building a Levenshtein automaton for each unknown name takes far longer.

use crate::bundle::{Cursor, EntryId, Lexicon};

/// Shorter names have too many neighbours, and writers seldom get the first letters wrong.
const SHORTEST: usize = 6;
const SURE_LETTERS: usize = 2;
const MOST_FOUND: usize = 3;

pub(super) fn each(lexicon: &Lexicon, key: &[u8], visit: &mut dyn FnMut(EntryId)) {
    if key.len() < SHORTEST || !key.is_ascii() {
        return;
    }
    let mut found = Vec::new();
    let mut finish = |cursor: Option<Cursor>, rest: &[u8]| {
        let entry = cursor.and_then(|cursor| lexicon.entry_at(lexicon.advance(cursor, rest)?));
        found.extend(entry.filter(|entry| !found.contains(entry)));
    };
    let mut cursor = lexicon.advance(lexicon.root(), &key[..SURE_LETTERS]);
    for place in SURE_LETTERS..=key.len() {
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
    found.into_iter().rev().take(MOST_FOUND).for_each(visit);
}
