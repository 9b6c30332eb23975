//! Translates a name piece by piece, in whatever order makes a key of the English lexicon.

use super::Cost;
use crate::bundle::{Cursor, EntryId, Lexicon};

/// What may stand between two pieces in English, after a space.
const JOINERS: [(&str, u32); 7] =
    [("", 0), ("of ", 2), ("of the ", 3), ("for ", 4), ("and ", 4), ("'s ", 4), ("on ", 6)];
/// For each piece that does not follow the one before it in the source.
const REORDERING: u32 = Cost::STEPS_PER_NAT / 4;
/// For dropping all of a name but one piece.
const LONE_PIECE: u32 = Cost::nats(1).wide();
/// The search stops after this many tries, so that no name is slow.
const MOST_TRIES: usize = 4000;

/// One English form of part of a name. An empty one drops that part.
pub(super) struct Piece {
    /// A bit for each unit of the source that it stands for.
    pub covers: u32,
    pub english: Vec<u8>,
    pub cost: u32,
}

struct Search<'a> {
    pieces: &'a [Piece],
    english: &'a Lexicon,
    limit: u32,
    tries: usize,
    found: Vec<(EntryId, u32)>,
}

/// The entries that use each of the `units` once and cost at most `limit`. An entry can come twice.
pub(super) fn translate(pieces: &[Piece], units: u32, english: &Lexicon, limit: u32) -> Vec<(EntryId, u32)> {
    let mut search = Search { pieces, english, limit, tries: 0, found: Vec::new() };
    search.place_next(english.root(), units, 0, 0);
    search.found
}

impl Search<'_> {
    /// `cursor` is at the start of a word; `last` is what the previous piece covered.
    fn place_next(&mut self, cursor: Cursor, left: u32, last: u32, cost: u32) {
        for piece in self.pieces.iter().filter(|piece| piece.covers & !left == 0 && !piece.english.is_empty())
        {
            let follows = last == 0 || last << 1 & piece.covers != 0;
            let cost = cost + piece.cost + if follows { 0 } else { REORDERING };
            self.tries += 1;
            if cost > self.limit || self.tries > MOST_TRIES {
                continue;
            }
            let Some(cursor) = self.english.advance(cursor, &piece.english) else { continue };
            let left = left & !piece.covers;
            let vagueness = if last == 0 && left != 0 { LONE_PIECE } else { 0 };
            let dropping = self.cost_of_dropping(left).map(|dropping| dropping + vagueness);
            if let Some(dropping) = dropping.filter(|dropping| cost + dropping <= self.limit) {
                self.found.extend(self.english.entry_at(cursor).map(|entry| (entry, cost + dropping)));
            }
            let Some(spaced) = self.english.advance(cursor, b" ").filter(|_| left != 0) else { continue };
            for (joiner, joining) in JOINERS {
                if let Some(joined) = self.english.advance(spaced, joiner.as_bytes()) {
                    self.place_next(joined, left, piece.covers, cost + joining);
                }
            }
        }
    }

    fn cost_of_dropping(&self, mut left: u32) -> Option<u32> {
        let mut cost = 0;
        for piece in self.pieces.iter().filter(|piece| piece.english.is_empty()) {
            if piece.covers & !left == 0 {
                (left, cost) = (left & !piece.covers, cost + piece.cost);
            }
        }
        (left == 0).then_some(cost)
    }
}
