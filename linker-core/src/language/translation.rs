//! Translates a name piece by piece, in whatever order makes a key of the English lexicon.

use std::borrow::Cow;

use super::Cost;
use super::fork::Fork;
use crate::bundle::{Cursor, EntryId, Lexicon};

/// The most words, or Chinese characters, in a name that is translated.
pub(super) const MOST_UNITS: usize = 16;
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
pub(super) struct Piece<'a> {
    /// A bit for each unit of the source that it stands for.
    pub covers: u32,
    pub english: Cow<'a, [u8]>,
    pub cost: u32,
}

struct Search<'a> {
    pieces: &'a [Piece<'a>],
    /// By unit: the least that covering it can cost.
    least: [u32; MOST_UNITS],
    english: &'a Lexicon,
    limit: u32,
    tries: usize,
    found: Vec<(EntryId, u32)>,
}

/// The entries that use each of the `units` once and cost at most `limit`. An entry can come twice.
pub(super) fn translate(pieces: &[Piece], units: u32, english: &Lexicon, limit: u32) -> Vec<(EntryId, u32)> {
    let mut least = [limit + 1; MOST_UNITS];
    for piece in pieces {
        let share = piece.cost / piece.covers.count_ones();
        each_unit(piece.covers).for_each(|unit| least[unit] = least[unit].min(share));
    }
    let mut search = Search { pieces, least, english, limit, tries: 0, found: Vec::new() };
    search.place_next(english.root(), units, 0, 0);
    search.found
}

fn each_unit(units: u32) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(units), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

impl Search<'_> {
    /// `cursor` is at the start of a word; `last` is what the previous piece covered.
    fn place_next(&mut self, cursor: Cursor, left: u32, last: u32, cost: u32) {
        let mut fork = Fork::new(cursor, self.english);
        for piece in self.pieces.iter().filter(|piece| piece.covers & !left == 0 && !piece.english.is_empty())
        {
            let follows = last == 0 || last << 1 & piece.covers != 0;
            let cost = cost + piece.cost + if follows { 0 } else { REORDERING };
            self.tries += 1;
            let left = left & !piece.covers;
            let least_rest: u32 = each_unit(left).map(|unit| self.least[unit]).sum();
            if cost + least_rest > self.limit || self.tries > MOST_TRIES {
                continue;
            }
            let Some(cursor) = fork.advance(&piece.english) else { continue };
            let vagueness = if last == 0 && left != 0 { LONE_PIECE } else { 0 };
            let dropping = self.cost_of_dropping(left).map(|dropping| dropping + vagueness);
            if let Some(dropping) = dropping.filter(|dropping| cost + dropping <= self.limit) {
                self.found.extend(self.english.entry_at(cursor).map(|entry| (entry, cost + dropping)));
            }
            let Some(spaced) = (left != 0).then(|| self.english.advance(cursor, b" ")).flatten() else {
                continue;
            };
            let mut joints = Fork::new(spaced, self.english);
            let spare = self.limit - cost - least_rest;
            for (joiner, joining) in JOINERS.into_iter().filter(|joiner| joiner.1 <= spare) {
                if let Some(joined) = joints.advance(joiner.as_bytes()) {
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
