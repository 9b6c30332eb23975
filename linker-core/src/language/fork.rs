//! Both searches try many strings from one place in the English lexicon, and most of them fail at once.

use crate::bundle::{Cursor, Lexicon};

/// A cursor that remembers which first letters lead nowhere.
pub(super) struct Fork<'a> {
    english: &'a Lexicon,
    cursor: Cursor,
    /// A bit for each byte below 128.
    closed: u128,
}

impl<'a> Fork<'a> {
    pub fn new(cursor: Cursor, english: &'a Lexicon) -> Self {
        Self { english, cursor, closed: 0 }
    }

    #[inline]
    pub fn advance(&mut self, bytes: &[u8]) -> Option<Cursor> {
        let Some((first, rest)) = bytes.split_at_checked(1) else { return Some(self.cursor) };
        let bit = 1_u128.unbounded_shl(first[0].into());
        if self.closed & bit != 0 {
            return None;
        }
        let next = self.english.advance(self.cursor, first);
        self.closed |= if next.is_none() { bit } else { 0 };
        if rest.is_empty() { next } else { self.english.advance(next?, rest) }
    }
}
