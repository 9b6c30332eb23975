//! Spells a foreign name the English way, t(m) in Shahbazi et al., by a beam search that only follows
//! the English lexicon's keys.

use super::{Cost, Rewrites};
use crate::bundle::{Cursor, Lexicon};

/// Rules see these marks around each word.
pub const WORD_START: char = '^';
pub const WORD_END: char = '$';

const BEAM: usize = 32;
/// A path is dropped once it costs this much more than the best one to the same place.
const MARGIN: u32 = Cost::nats(7).wide();
const LONGEST_SOURCE: usize = 64;

/// The start of some key of the lexicon.
#[derive(Clone)]
pub struct Spelling {
    pub text: Vec<u8>,
    pub cursor: Cursor,
    pub cost: u32,
}

#[derive(Clone, Copy)]
struct Path<'a> {
    cost: u32,
    cursor: Cursor,
    last: &'a [u8],
    /// The place and the rank of the path that this one extends.
    parent: (u8, u8),
}

/// Ways to spell the space-separated `words` that cost at most `limit`, the cheapest first.
/// Each ends where a word of some key does.
pub fn spell(rules: &Rewrites, words: &str, english: &Lexicon, limit: u32) -> Vec<Spelling> {
    let mut source = String::with_capacity(words.len() + 8);
    for word in words.split(' ') {
        source.extend((!source.is_empty()).then_some(' '));
        source.push(WORD_START);
        source.push_str(word);
        source.push(WORD_END);
    }
    if source.len() > LONGEST_SOURCE {
        return Vec::new();
    }
    let mut beams = vec![Vec::new(); source.len() + 1];
    let mut limits = vec![limit; source.len() + 1];
    beams[0].push(Path { cost: 0, cursor: english.root(), last: b"", parent: (0, 0) });
    for (place, character) in source.char_indices() {
        let (done, ahead) = beams.split_at_mut(place + 1);
        let beam = prune(&mut done[place], limits[place]);
        let mut extend = |length: usize, last, cost: u32| {
            let limit = &mut limits[place + length];
            for (rank, path) in beam.iter().enumerate() {
                let cost = path.cost + cost;
                if cost > *limit {
                    break;
                }
                let reached = english.advance(path.cursor, last);
                let ends_word = source.as_bytes()[place + length - 1] == WORD_END as u8;
                if let Some(cursor) = reached.filter(|&cursor| !ends_word || is_word_end(cursor, english)) {
                    *limit = (*limit).min(cost + MARGIN);
                    ahead[length - 1].push(Path { cost, cursor, last, parent: (place as u8, rank as u8) });
                }
            }
        };
        match character {
            ' ' => extend(1, b" ", 0),
            WORD_START | WORD_END => extend(1, b"", 0),
            _ => {}
        }
        for (length, forms) in rules.prefixes(&source[place..]) {
            forms.for_each(|(form, cost)| extend(length, form, cost));
        }
    }
    prune(&mut beams[source.len()], limits[source.len()]);
    let spelling = |path: &Path| Spelling { text: text(path, &beams), cursor: path.cursor, cost: path.cost };
    beams[source.len()].iter().map(spelling).collect()
}

fn is_word_end(cursor: Cursor, english: &Lexicon) -> bool {
    english.entry_at(cursor).is_some() || english.advance(cursor, b" ").is_some()
}

/// Keeps the cheapest path to each cursor, and the cheapest of those.
fn prune<'b, 'a>(beam: &'b mut Vec<Path<'a>>, limit: u32) -> &'b [Path<'a>] {
    let mut kept: Vec<Path> = Vec::with_capacity(beam.len().min(BEAM + 1));
    for path in beam.iter().filter(|path| path.cost <= limit) {
        let rank = kept.partition_point(|other| other.cost <= path.cost);
        if rank < BEAM && kept[..rank].iter().all(|other| other.cursor != path.cursor) {
            kept.retain(|other| other.cursor != path.cursor);
            kept.insert(rank, *path);
            kept.truncate(BEAM);
        }
    }
    *beam = kept;
    beam
}

fn text(path: &Path, beams: &[Vec<Path>]) -> Vec<u8> {
    let (place, rank) = path.parent;
    let mut text =
        if place == 0 { Vec::new() } else { text(&beams[usize::from(place)][usize::from(rank)], beams) };
    text.extend(path.last);
    text
}
