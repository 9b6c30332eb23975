//! A table from pieces of a foreign name to the ways that English writes them.

use bytes::Bytes;

use serde::{Deserialize, Serialize};

use super::Cost;
use crate::Error;
use crate::bundle::{Trie, decode};

/// The most English forms of one piece.
pub const MAX_REWRITES: usize = 40;

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    /// An fst from each piece to its offset in `forms`.
    pieces: &'a [u8],
    /// A count, and then for each form its cost, its length and its bytes.
    forms: &'a [u8],
}

pub struct Rewrites {
    pieces: Trie,
    forms: Bytes,
}

/// The forms of one piece, the cheapest first.
#[derive(Clone)]
pub struct Forms<'a> {
    left: usize,
    bytes: &'a [u8],
}

impl Forms<'_> {
    /// One form, which costs nothing.
    pub(super) const NOTHING: Self = Self { left: 1, bytes: &[0, 0] };
    pub(super) const SPACE: Self = Self { left: 1, bytes: &[0, 1, b' '] };
}

impl<'a> Iterator for Forms<'a> {
    type Item = (&'a [u8], u32);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let (&[cost, length], rest) = self.bytes.split_first_chunk()?;
        let form;
        (form, self.bytes) = rest.split_at_checked(length.into())?;
        Some((form, Cost(cost).wide()))
    }
}

impl Rewrites {
    pub fn open(name: &str, section: &Bytes) -> Result<Self, Error> {
        let stored: Stored = decode(name, section)?;
        let pieces = Trie::open(name, section.slice_ref(stored.pieces))?;
        Ok(Self { pieces, forms: section.slice_ref(stored.forms) })
    }

    /// The pieces that `text` starts with, shortest first: their length in bytes, and their forms.
    pub fn prefixes<'a>(&'a self, text: &str) -> impl Iterator<Item = (usize, Forms<'a>)> {
        let walk = text.bytes().scan(self.pieces.root(), |cursor, byte| {
            *cursor = self.pieces.advance(*cursor, &[byte])?;
            Some(self.pieces.value(*cursor).map(|offset| offset as usize))
        });
        walk.enumerate().filter_map(|(last, offset)| {
            let (&count, bytes) = self.forms.get(offset?..)?.split_first()?;
            Some((last + 1, Forms { left: usize::from(count).min(MAX_REWRITES), bytes }))
        })
    }

    /// The section, from (piece, cost, form) in any order. Of equal pairs the cheapest stays.
    #[cfg(any(test, feature = "write"))]
    pub fn write<S: AsRef<str> + Ord>(mut rules: Vec<(S, Cost, S)>) -> Vec<u8> {
        rules.retain(|rule| rule.2.as_ref().len() <= u8::MAX.into());
        rules.sort_unstable_by(|a, b| (&a.0, &a.2, a.1).cmp(&(&b.0, &b.2, b.1)));
        rules.dedup_by(|a, b| (&a.0, &a.2) == (&b.0, &b.2));
        rules.sort_unstable();
        let mut forms = Vec::new();
        let offsets = rules.chunk_by(|a, b| a.0 == b.0).map(|group| {
            let (offset, group) = (forms.len(), &group[..group.len().min(MAX_REWRITES)]);
            forms.push(group.len() as u8);
            for (_, cost, form) in group {
                forms.extend([cost.0, form.as_ref().len() as u8]);
                forms.extend(form.as_ref().bytes());
            }
            (group[0].0.as_ref(), offset as u64)
        });
        let pieces = fst::raw::Fst::from_iter_map(offsets).expect("the pieces are sorted and distinct");
        postcard::to_allocvec(&Stored { pieces: pieces.as_bytes(), forms: &forms })
            .expect("postcard writes bytes")
    }
}
