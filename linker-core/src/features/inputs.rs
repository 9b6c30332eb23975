//! What the network sees of a candidate. Each input is scaled to about 1.

use super::Words;
use super::coherence::{Coherence, Guess, Others, Relatedness};
use crate::bundle::{Class, origin, trait_of};
use crate::candidates::{Candidate, Candidates, Group, Query, TieKind};
use crate::linker::Reading;
use crate::math::ln;
use crate::mentions::Span;
use crate::model::{MentionInputs, SharedInputs};
use crate::tags::Pos;
use crate::vector::Vector;

pub(super) const COSINE_SCALE: f32 = 3.0;
const NEAR_TOKENS: usize = 4;
const NEIGHBOUR_TOKENS: usize = 10;

/// How a candidate fits the passage.
#[derive(Clone, Copy, Default)]
pub(super) struct CandidateContext {
    pub mention: f32,
    pub attended: f32,
    pub related: Relatedness,
    pub qualified: bool,
}

pub(super) fn shared(
    span: &Span,
    group: &Group,
    candidates: &[Candidate],
    contexts: &[CandidateContext],
    (words, coherence, others): (&Words, &Coherence, &Others),
    inputs: &mut [SharedInputs],
) {
    let best_topic = candidates.iter().map(|candidate| candidate.topic).fold(f32::MIN, f32::max);
    let best_related = contexts.iter().map(|context| context.related.overall).fold(f32::MIN, f32::max);
    let best_nearest = contexts.iter().map(|context| context.related.nearest[0]).fold(f32::MIN, f32::max);
    let tie = |kinds: &[TieKind]| f32::from(group.ties[0].is_some_and(|tie| kinds.contains(&tie.kind)));
    let (sure_tie, loose_tie) = (
        tie(&[TieKind::Surname, TieKind::FirstName, TieKind::Acronym, TieKind::Trimmed]),
        tie(&[TieKind::Start, TieKind::End]),
    );
    let (entities, nil) = (others.length / (others.length + 2.0), ln(group.nil + 1e-3) / 3.0);
    for ((inputs, candidate), context) in inputs.iter_mut().zip(candidates).zip(contexts) {
        let (hit, related) = (&candidate.hit, &context.related);
        *inputs = [
            candidate.lexical / 4.0,
            (candidate.lexical - group.lexical_total) / 3.0,
            ln(candidate.guess + 1e-3) / 3.0,
            hit.prior / 3.0,
            hit.links(group).0 / 3.0,
            hit.facts.links.ln() / 4.0 - 1.0,
            hit.facts.editions.ln() / 3.0,
            hit.facts.news.ln() / 3.0,
            hit.facts.names.ln() / 3.0,
            hit.comes_from(origin::TITLE),
            hit.comes_from(origin::BASE_TITLE),
            hit.comes_from(origin::REDIRECT | origin::ALIAS),
            hit.comes_from(origin::PART),
            hit.comes_from(origin::DEMONYM),
            hit.comes_from(origin::SENSE),
            hit.is(Class::Concept),
            hit.is(Class::Per),
            hit.is(Class::Org),
            hit.is(Class::Gpe),
            hit.has_trait(trait_of::TEAM),
            hit.has_trait(trait_of::WORK),
            hit.has_trait(trait_of::CULTURE),
            hit.has_trait(trait_of::DATED),
            f32::from(hit.query.is_loose()),
            f32::from(hit.query == Query::Longer),
            candidate.inherited,
            f32::from(context.qualified),
            f32::from(hit.facts.qualifier != 0),
            COSINE_SCALE * candidate.topic,
            COSINE_SCALE * (candidate.topic - best_topic),
            COSINE_SCALE * related.overall,
            COSINE_SCALE * (related.overall - best_related),
            COSINE_SCALE * related.nearest[0] - 1.0,
            COSINE_SCALE * (related.nearest[0] - best_nearest),
            COSINE_SCALE * related.nearest[1] - 1.0,
            COSINE_SCALE * related.nearest[2] - 1.0,
            related.repeated,
            COSINE_SCALE * context.mention - 1.0,
            COSINE_SCALE * context.attended - 1.0,
            group.type_agreement(&group.types, hit.facts.class),
            f32::from(group.is_name),
            group.capital,
            f32::from(group.is_acronym),
            f32::from(span.tokens.len() > 1),
            group.types[Class::Per as usize],
            group.types[Class::Org as usize],
            group.types[Class::Misc as usize],
            sure_tie,
            loose_tie,
            group.ties[0].map_or(0.0, |tie| tie.nil),
            nil,
            words.strength,
            entities,
            COSINE_SCALE * coherence.teams,
            f32::from(group.usage.capital_share) / 255.0,
            group.usage.articles.ln() / 5.0,
            f32::from(candidate.vector == Vector::ZERO),
            hit.has_trait(trait_of::UNSEEN),
            f32::from(hit.query == Query::Titled),
            hit.links(group).1 / 3.0,
            hit.is(Class::Unknown),
            f32::from(span.tokens.len() > 2),
            group.types[Class::Gpe as usize],
            f32::from(group.has_legal_form),
        ];
    }
}

/// What lies near one mention.
pub(super) struct LocalContext<'a> {
    sentence: (Vector, f32),
    near: Vector,
    neighbours: [Option<&'a Guess>; 2],
    before_noun: bool,
    after_preposition: bool,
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
        let left = tokens.start.saturating_sub(NEAR_TOKENS).max(sentence.start)..tokens.start;
        Self {
            sentence: words.sentence_without(document, span.sentence, tokens.clone()),
            near: words.mean(document, left, tokens.end..(tokens.end + NEAR_TOKENS).min(sentence.end)).0,
            neighbours: [before, after],
            before_noun: tokens.end < sentence.end
                && matches!(pos[tokens.end], Pos::Noun | Pos::ProperNoun | Pos::Adjective),
            after_preposition: tokens.start > 0 && pos[tokens.start - 1] == Pos::Adposition,
        }
    }

    /// The sentence's similarity comes first.
    #[inline]
    pub fn inputs(&self, span: &Span, group: &Group, candidate: &Candidate) -> MentionInputs {
        let similarity = |vector: &Vector| COSINE_SCALE * vector.cosine(&candidate.vector);
        let neighbour = |guess: Option<&Guess>| guess.map_or(0.0, |guess| similarity(&guess.vector) - 0.6);
        [
            similarity(&self.sentence.0),
            self.sentence.1 / (self.sentence.1 + 8.0),
            similarity(&self.near),
            neighbour(self.neighbours[0]),
            neighbour(self.neighbours[1]),
            group.type_agreement(&span.types, candidate.hit.facts.class),
            f32::from(self.before_noun),
            f32::from(self.after_preposition),
        ]
    }
}
