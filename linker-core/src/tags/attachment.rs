//! Names the noun that a noun phrase modifies by counting phrase heads, which spares a parse.

use std::ops::Range;

use super::{Modifier, ModifierKind, Relation, Relations};

/// Heads are sought no further away than this many tokens.
const REACH: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attachment {
    Free,
    /// Counts heads to the left if negative, and to the right if positive.
    To(i8, ModifierKind),
}

impl Attachment {
    pub const ALL: [Self; 6] = [
        Self::Free,
        Self::To(-1, ModifierKind::Prepositional),
        Self::To(-2, ModifierKind::Prepositional),
        Self::To(1, ModifierKind::Prepositional),
        Self::To(1, ModifierKind::Genitive),
        Self::To(2, ModifierKind::Genitive),
    ];

    pub fn resolve(
        self,
        modifier: usize,
        sentence: Range<usize>,
        relations: &[Relations],
    ) -> Option<Modifier> {
        let Self::To(count, kind) = self else { return None };
        let is_head = |token: &usize| relations[*token].has(Relation::PhraseHead);
        let skipped = usize::from(count.unsigned_abs()) - 1;
        let head = if count < 0 {
            (sentence.start..modifier).rev().take(REACH).filter(is_head).nth(skipped)
        } else {
            (modifier + 1..sentence.end).take(REACH).filter(is_head).nth(skipped)
        };
        head.map(|head| Modifier { head, modifier, kind })
    }
}
