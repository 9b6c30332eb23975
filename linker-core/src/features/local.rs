//! What the network sees of a candidate in one sentence.

use super::Words;
use super::coherence::{Coherence, Guess};
use super::inputs::COSINE_SCALE;
use crate::bundle::{Facts, trait_of};
use crate::candidates::{Candidate, Candidates, Group};
use crate::linker::Reading;
use crate::mentions::Span;
use crate::model::{MENTION_INPUTS, MentionInputs};
use crate::tags::{Pos, Relation};
use crate::text::{Casing, Shape};
use crate::vector::Vector;

const NEAR_TOKENS: usize = 4;
const NEIGHBOUR_TOKENS: usize = 10;
/// The most tokens between two items of a list.
const LIST_GAP: usize = 2;
const SYNTAX: usize = 9;

/// What lies near one mention.
pub(super) struct LocalContext<'a> {
    sentence: (Vector, f32),
    near: Vector,
    neighbours: [Option<&'a Guess>; 2],
    /// The guess for the item before or after it in a list.
    sibling: Option<&'a Guess>,
    syntax: [bool; SYNTAX],
}

impl<'a> LocalContext<'a> {
    pub fn new(
        reading: &Reading,
        spans: &[Span],
        mention: usize,
        words: &Words,
        candidates: &Candidates,
        coherence: &'a Coherence,
    ) -> Self {
        let (document, span, pos) = (&reading.document, &spans[mention], &reading.tags.pos);
        let (tokens, sentence) = (span.tokens.clone(), &document.sentences[span.sentence].tokens);
        let guess = |other: usize| {
            let group = candidates.group_of[other];
            coherence.guesses[group].as_ref().filter(|_| group != candidates.group_of[mention])
        };
        let before = (0..mention)
            .rev()
            .take(NEIGHBOUR_TOKENS)
            .take_while(|&other| spans[other].tokens.end + NEIGHBOUR_TOKENS > tokens.start)
            .find_map(guess);
        let after = (mention + 1..spans.len())
            .take(NEIGHBOUR_TOKENS)
            .take_while(|&other| spans[other].tokens.start < tokens.end + NEIGHBOUR_TOKENS)
            .find_map(guess);
        let is_listed_with = |other: &Span| {
            let mut gap = other.tokens.end.min(tokens.end)..other.tokens.start.max(tokens.start);
            let joins =
                |token: usize| matches!(pos[token], Pos::Coordinator | Pos::Punctuation | Pos::Number);
            other.sentence == span.sentence && (1..=LIST_GAP).contains(&gap.len()) && gap.all(joins)
        };
        let left = tokens.start.saturating_sub(NEAR_TOKENS).max(sentence.start)..tokens.start;
        Self {
            sentence: words.sentence_without(document, span.sentence, tokens.clone()),
            near: words.mean(document, left, tokens.end..(tokens.end + NEAR_TOKENS).min(sentence.end)).0,
            neighbours: [before, after],
            sibling: [mention.wrapping_sub(1), mention + 1]
                .into_iter()
                .filter(|&other| spans.get(other).is_some_and(is_listed_with))
                .find_map(guess),
            syntax: syntax(reading, span),
        }
    }

    /// The sentence's similarity comes first.
    #[inline]
    pub fn inputs(&self, span: &Span, group: &Group, candidate: &Candidate) -> MentionInputs {
        let similarity = |vector: &Vector| COSINE_SCALE * vector.cosine(&candidate.vector);
        let neighbour = |guess: Option<&Guess>| guess.map_or(0.0, |guess| similarity(&guess.vector) - 0.6);
        let sort = |facts: &Facts| (facts.class, facts.traits & !trait_of::UNSEEN);
        let parallel =
            |other: &Guess| if sort(&other.facts) == sort(&candidate.hit.facts) { 1.0 } else { -1.0 };
        let mut inputs = [0.0; _];
        let (fit, syntax) = inputs.split_at_mut(MENTION_INPUTS - SYNTAX);
        syntax.copy_from_slice(&self.syntax.map(f32::from));
        fit.copy_from_slice(&[
            similarity(&self.sentence.0),
            self.sentence.1 / (self.sentence.1 + 8.0),
            similarity(&self.near),
            neighbour(self.neighbours[0]),
            neighbour(self.neighbours[1]),
            group.type_agreement(&span.types, candidate.hit.facts.class),
            self.sibling.map_or(0.0, parallel),
        ]);
        inputs
    }
}

/// The words around a mention tell a place from a team, and a work from a thing.
fn syntax(reading: &Reading, span: &Span) -> [bool; SYNTAX] {
    let Reading { document, tags, .. } = reading;
    let sentence = &document.sentences[span.sentence];
    let inside = |token: usize| Some(token).filter(|token| sentence.tokens.contains(token));
    let (before, after) = (inside(span.tokens.start.wrapping_sub(1)), inside(span.tokens.end));
    let [word_before, word_after] =
        [before, after].map(|token| token.map_or("", |token| document.key(token)));
    [
        after.is_some_and(|token| matches!(tags.pos[token], Pos::Noun | Pos::ProperNoun | Pos::Adjective)),
        before.is_some_and(|token| tags.pos[token] == Pos::Adposition),
        matches!(word_before, "in" | "near" | "from" | "en" | "desde" | "在"),
        word_before == "the",
        word_before == "\"" && matches!(word_after, "\"" | "," | "."),
        word_after == "'s",
        tags.relations[span.tokens.end - 1].has(Relation::Subject),
        [before, after].into_iter().flatten().any(|token| document.word(token).shape == Shape::Number),
        sentence.casing != Casing::Normal,
    ]
}
