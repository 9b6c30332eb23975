//! Other wordings of a name that the lexicon lacks.

use std::ops::Range;

use crate::bundle::{Cursor, EntryId, Lexicon};
use crate::text::Document;

/// The nodes that a completion may visit. A name with more continuations is too vague to complete.
const MOST_STEPS: usize = 60;
const MOST_COMPLETIONS: usize = 4;
const LONGEST_REORDERED: usize = 9;

/// "Ontario Court of Appeal" for "Court of Appeal of Ontario", and the reverse.
pub(super) fn reordered(lexicon: &Lexicon, document: &Document, tokens: Range<usize>) -> Option<EntryId> {
    let mut key = String::new();
    (tokens.start + 1..tokens.end).filter(|_| tokens.len() <= LONGEST_REORDERED).find_map(|cut| {
        let is_joined = matches!(document.key(cut), "of" | "for" | "in");
        key.clear();
        document.write_phrase_key(cut + usize::from(is_joined)..tokens.end, &mut key);
        key.push_str(if is_joined { " " } else { " of " });
        document.write_phrase_key(tokens.start..cut, &mut key);
        lexicon.get(key.trim_start_matches("the "))
    })
}

/// The few keys that go on from this one by further words: "Houston Police" for "Houston Police Department".
pub(super) fn completions(lexicon: &Lexicon, key: &str) -> Vec<EntryId> {
    let start = lexicon.advance(lexicon.root(), key.as_bytes()).and_then(|end| lexicon.advance(end, b" "));
    let (mut open, mut found): (Vec<Cursor>, _) = (start.into_iter().collect(), Vec::new());
    for _ in 0..MOST_STEPS {
        let Some(cursor) = open.pop() else { return found };
        match lexicon.entry_at(cursor) {
            Some(_) if found.len() == MOST_COMPLETIONS => break,
            Some(entry) => found.push(entry),
            None => open.extend(lexicon.branches(cursor).map(|(_, next)| next)),
        }
    }
    Vec::new()
}
