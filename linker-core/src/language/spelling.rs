//! Spells a foreign name the English way, t(m) in Shahbazi et al., by a beam search that only follows
//! the English lexicon's keys.

use super::fork::Fork;
use super::{Cost, Forms, Rewrites};
use crate::bundle::{Cursor, Lexicon};

/// Rules see these marks around each word.
pub const WORD_START: char = '^';
pub const WORD_END: char = '$';

const BEAM: usize = 16;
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

/// The spellings of the source's bytes `from..to`.
struct Step<'a> {
    from: usize,
    to: usize,
    forms: Forms<'a>,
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
    let steps = steps(rules, &source);
    // A path must leave enough for the cheapest way on. Most names that are not foreign end here.
    let mut limits = vec![None; source.len() + 1];
    limits[source.len()] = Some(limit);
    for step in steps.iter().rev() {
        let cheapest = step.forms.clone().next().map_or(0, |form| form.1);
        let left = limits[step.to].and_then(|limit: u32| limit.checked_sub(cheapest));
        limits[step.from] = limits[step.from].max(left);
    }
    if limits[0].is_none() {
        return Vec::new();
    }
    let mut beams = vec![Vec::new(); source.len() + 1];
    beams[0].push(Path { cost: 0, cursor: english.root(), last: b"", parent: (0, 0) });
    for steps in steps.chunk_by(|a, b| a.from == b.from) {
        let place = steps[0].from;
        let (done, ahead) = beams.split_at_mut(place + 1);
        for (rank, path) in prune(&mut done[place], limits[place]).iter().enumerate() {
            let mut fork = Fork::new(path.cursor, english);
            for step in steps {
                let Some(limit) = &mut limits[step.to] else { continue };
                let ends_word = source.as_bytes()[step.to - 1] == WORD_END as u8;
                for (last, cost) in step.forms.clone() {
                    let cost = path.cost + cost;
                    if cost > *limit {
                        break;
                    }
                    if let Some(cursor) =
                        fork.advance(last).filter(|&end| !ends_word || is_word_end(end, english))
                    {
                        *limit = (*limit).min(cost + MARGIN);
                        let parent = (place as u8, rank as u8);
                        ahead[step.to - place - 1].push(Path { cost, cursor, last, parent });
                    }
                }
            }
        }
    }
    prune(&mut beams[source.len()], limits[source.len()]);
    let spelling = |path: &Path| Spelling { text: text(path, &beams), cursor: path.cursor, cost: path.cost };
    beams[source.len()].iter().map(spelling).collect()
}

/// The rules that apply at each place of the source, in order. Marks and spaces need none.
fn steps<'a>(rules: &'a Rewrites, source: &str) -> Vec<Step<'a>> {
    let mut steps = Vec::with_capacity(source.len());
    for (from, character) in source.char_indices() {
        let kept = match character {
            ' ' => Some((1, Forms::SPACE)),
            WORD_START | WORD_END => Some((1, Forms::NOTHING)),
            _ => None,
        };
        let rules = kept.into_iter().chain(rules.prefixes(&source[from..]));
        steps.extend(rules.map(|(length, forms)| Step { from, to: from + length, forms }));
    }
    steps
}

fn is_word_end(cursor: Cursor, english: &Lexicon) -> bool {
    english.entry_at(cursor).is_some() || english.advance(cursor, b" ").is_some()
}

/// Keeps the cheapest path to each cursor, and the cheapest of those.
fn prune<'b, 'a>(beam: &'b mut Vec<Path<'a>>, limit: Option<u32>) -> &'b [Path<'a>] {
    let mut kept: Vec<Path> = Vec::with_capacity(beam.len().min(BEAM + 1));
    for path in beam.iter().filter(|path| Some(path.cost) <= limit) {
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
