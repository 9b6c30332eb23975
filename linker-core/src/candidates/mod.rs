//! Candidate entities for each distinct mention of a passage, and a first guess among them.

mod antecedents;
mod foreign;
mod mention_model;
mod queries;
mod respelling;
mod rewording;

use std::ops::Range;

pub(crate) use antecedents::Antecedents;
pub use antecedents::{Tie, TieKind};
pub use mention_model::{Hit, LEXICAL_FEATURES};
pub(crate) use queries::trim;
pub use queries::{Query, is_company_suffix};
use rustc_hash::FxHashMap;

use crate::bundle::{Class, EntryId, Facts, Posting, Usage, origin, trait_of};
use crate::features::Words;
use crate::ilp::NIL;
use crate::linker::Reading;
use crate::math::{exp, ln, log_sum_exp};
use crate::mentions::Span;
use crate::tags::TYPES;
use crate::text::{Casing, Shape};
use crate::vector::Vector;

/// The most candidates whose vectors are read, and how many nats below the best one they may be.
const MOST_CANDIDATES: usize = 10;
const LEXICAL_BEAM: f32 = 7.0;
/// The weight of the passage's words in the first guess.
const TOPIC_WEIGHT: f32 = 7.0;
const TYPICAL_TOPIC: f32 = 0.25;
/// The same bounds after the first guess.
const MOST_FINALISTS: usize = 6;
const FINAL_BEAM: f32 = 6.5;

/// The mentions of a passage that are spelt and pinned alike, which share their candidates.
#[derive(Clone, Debug)]
pub struct Group {
    /// Its first span, and how many it has.
    pub first: usize,
    pub size: f32,
    pub is_name: bool,
    pub is_context: bool,
    pub is_acronym: bool,
    /// It has several words.
    pub is_phrase: bool,
    /// It ends in "Inc." or the like.
    pub has_legal_form: bool,
    /// Means over the spans.
    pub capital: f32,
    pub types: [f32; TYPES],
    pub usage: Usage,
    /// Longer names of the text that it may be short for.
    pub ties: [Option<Tie>; 2],
    pub hits: Range<usize>,
    /// The likeliest first.
    pub candidates: Range<usize>,
    /// ln Σ exp of the mention model's scores, NIL's 0 among them.
    pub lexical_total: f32,
    /// The first guess's probability of NIL.
    pub nil: f32,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    /// The query that finds it best.
    pub hit: Hit,
    /// ln s_l before it is normalised (Shahbazi et al., eq. 3).
    pub lexical: f32,
    /// Its probability for a longer name that this one is tied to.
    pub inherited: f32,
    pub vector: Vector,
    /// The cosine with the passage's other words.
    pub topic: f32,
    /// The first guess's probability.
    pub guess: f32,
}

#[derive(Default)]
pub struct Candidates {
    /// For each span.
    pub group_of: Vec<usize>,
    pub groups: Vec<Group>,
    pub hits: Vec<Hit>,
    pub all: Vec<Candidate>,
    by_spelling: FxHashMap<(u64, bool, Option<u32>), usize>,
    /// Scratch: each entity's best hit, that hit's score, and the sum over its queries.
    scored: Vec<(usize, f32, f32)>,
    key: String,
    themes: foreign::Themes,
    renderings: foreign::Renderings,
}

impl Candidate {
    pub fn entity(&self) -> u32 {
        self.hit.posting.entity
    }
}

impl Candidates {
    pub fn of(&self, group: &Group) -> &[Candidate] {
        &self.all[group.candidates.clone()]
    }

    pub(crate) fn find(
        &mut self,
        reading: &Reading,
        spans: &[Span],
        words: &Words,
        antecedents: &mut Antecedents,
        blocked: &[u32],
    ) {
        self.group(reading, spans);
        self.themes.find(reading, spans, &self.groups);
        self.hits.clear();
        self.all.clear();
        self.hits.reserve(6 * self.groups.len());
        self.all.reserve(4 * self.groups.len());
        // Longer names first, so that their short forms can inherit from them.
        for length in [3.., 2.., 0..] {
            for index in 0..self.groups.len() {
                let span = &spans[self.groups[index].first];
                if self.groups[index].lexical_total.is_nan()
                    && length.contains(&antecedents::parts(&reading.document, span))
                {
                    self.groups[index].ties = antecedents.of(&reading.document, span, &self.groups[index]);
                    self.look_up(reading, span, index, words, blocked);
                    self.guess(reading, span, index, words);
                    antecedents.add(
                        &reading.document,
                        span,
                        &self.groups[index],
                        self.of(&self.groups[index]),
                    );
                }
            }
        }
    }

    fn group(&mut self, reading: &Reading, spans: &[Span]) {
        self.group_of.clear();
        self.groups.clear();
        self.by_spelling.clear();
        self.by_spelling.reserve(spans.len());
        self.groups.reserve(spans.len());
        for (first, span) in spans.iter().enumerate() {
            let index = *self
                .by_spelling
                .entry((span.hash, span.is_name, span.favourite))
                .or_insert(self.groups.len());
            if index == self.groups.len() {
                let sentence = &reading.document.sentences[span.sentence];
                self.groups.push(Group {
                    first,
                    size: 0.0,
                    is_name: span.is_name,
                    is_context: span.is_context(),
                    is_acronym: sentence.casing != Casing::Upper
                        && reading.document.word(span.tokens.start).shape == Shape::Upper
                        && span.tokens.len() == 1,
                    has_legal_form: span.tokens.len() > 1
                        && is_company_suffix(reading.document.key(span.tokens.end - 1)),
                    is_phrase: span.tokens.len() > 1,
                    capital: 0.0,
                    types: [0.0; TYPES],
                    usage: span.entry.map(|(_, usage)| usage).unwrap_or_default(),
                    ties: [None; 2],
                    hits: 0..0,
                    candidates: 0..0,
                    lexical_total: f32::NAN,
                    nil: 1.0,
                });
            }
            let group = &mut self.groups[index];
            group.size += 1.0;
            group.capital += (span.capital - group.capital) / group.size;
            group
                .types
                .iter_mut()
                .zip(span.types)
                .for_each(|(mean, share)| *mean += (share - *mean) / group.size);
            self.group_of.push(index);
        }
    }

    fn look_up(&mut self, reading: &Reading, span: &Span, index: usize, words: &Words, blocked: &[u32]) {
        let Self { groups, hits, key, themes, renderings, .. } = self;
        let (group, start) = (&groups[index], hits.len());
        let linker = reading.linker;
        let visit: &mut queries::Visit = &mut |query, lexicon, entry: EntryId, admits| {
            let postings = lexicon.postings(entry);
            linker.entities.prepare(postings.clone().map(|posting| posting.entity));
            let total: f32 = postings.clone().map(|posting| group.links(&posting)).sum();
            for posting in
                postings.filter(|posting| blocked.binary_search(&posting.entity).is_err() && admits(posting))
            {
                let Some(facts) = linker.entities.facts(posting.entity) else { continue };
                let fits = if group.is_name {
                    !group.is_taken_by_unknown(&facts)
                } else {
                    may_be_common_noun(span, &posting, &facts)
                };
                if fits {
                    hits.push(Hit { query, posting, facts, prior: ln(group.links(&posting) / total) });
                }
            }
        };
        queries::each(reading, span, group, words, key, renderings, visit);
        foreign::glossed(reading, span, key, visit);
        if themes.each(reading, span, key, visit) {
            foreign::prefer_themed(&mut hits[start..]);
        }
        let inherited =
            group.ties.iter().flatten().flat_map(|tie| {
                tie.guesses.map(|(entity, guess)| (Query::Expanded(tie.kind), entity, guess))
            });
        let own = linker.custom.named(span.hash).iter().map(|&entity| (Query::Own, entity, 1.0));
        let pinned = span.favourite.map(|entity| (Query::Pinned, entity, 1.0));
        for (query, entity, guess) in
            inherited.chain(own).chain(pinned).filter(|&(_, entity, _)| entity != NIL)
        {
            let facts = linker.entities.facts(entity).unwrap_or_else(|| linker.custom.facts(entity));
            hits.push(Hit {
                query,
                posting: Posting { entity, ..Posting::default() },
                facts,
                prior: ln(guess),
            });
        }
        linker
            .entity_vectors
            .prepare(hits[start..].iter().take(MOST_CANDIDATES).map(|hit| hit.posting.entity));
        groups[index].hits = start..hits.len();
    }

    /// Marginalises the mention model over the queries, and keeps the candidates that suit the passage.
    fn guess(&mut self, reading: &Reading, span: &Span, index: usize, words: &Words) {
        let Self { groups, hits, all, scored, .. } = self;
        let (group, linker) = (&mut groups[index], reading.linker);
        scored.clear();
        for place in group.hits.clone() {
            let score = hits[place].score(group, &linker.weights.lexical);
            match scored.iter_mut().find(|known| hits[known.0].posting.entity == hits[place].posting.entity) {
                Some(known) => {
                    let best = if score > known.1 { (place, score) } else { (known.0, known.1) };
                    *known = (best.0, best.1, log_sum_exp([known.2, score].into_iter()));
                }
                None => scored.push((place, score, score)),
            }
        }
        group.lexical_total = log_sum_exp(scored.iter().map(|known| known.2).chain([0.0]));
        let own = linker.custom.named(span.hash);
        let is_users = |entity: u32| span.favourite == Some(entity) || own.contains(&entity);
        let kept = shortlist(
            scored,
            (MOST_CANDIDATES, LEXICAL_BEAM),
            |known| known.2,
            |known| is_users(hits[known.0].posting.entity),
        );

        let start = all.len();
        let topic = if scored.is_empty() {
            Vector::ZERO
        } else {
            words.passage_without(&reading.document, span.tokens.clone())
        };
        for &(place, _, lexical) in &scored[..kept] {
            let entity = hits[place].posting.entity;
            let vector = linker.custom.vector(entity).unwrap_or_else(|| linker.entity_vectors.get(entity));
            let guesses = group.ties.iter().flatten().flat_map(|tie| tie.guesses);
            let inherited =
                guesses.filter(|guess| guess.0 == entity).fold(0.0, |best, guess| guess.1.max(best));
            let topic = vector.cosine(&topic);
            let guess = lexical + TOPIC_WEIGHT * words.strength * (topic - TYPICAL_TOPIC);
            all.push(Candidate { hit: hits[place], lexical, inherited, vector, topic, guess });
        }
        let finalists = shortlist(
            &mut all[start..],
            (MOST_FINALISTS, FINAL_BEAM),
            |candidate| candidate.guess,
            |candidate| is_users(candidate.entity()),
        );
        all.truncate(start + finalists);
        let total = log_sum_exp(all[start..].iter().map(|candidate| candidate.guess).chain([0.0]));
        for candidate in &mut all[start..] {
            candidate.guess = span
                .favourite
                .map_or(exp(candidate.guess - total), |pinned| f32::from(pinned == candidate.entity()));
        }
        if span.favourite.is_some() {
            sort_by_falling(&mut all[start..], |candidate| candidate.guess);
        }
        group.nil = span.favourite.map_or(exp(-total), |pinned| f32::from(pinned == NIL));
        group.candidates = start..all.len();
    }
}

/// Moves to the front the `most` best within `beam` of the best, then any other that the user pinned or
/// listed, and tells how many that makes.
fn shortlist<T>(
    items: &mut [T],
    (most, beam): (usize, f32),
    score: impl Fn(&T) -> f32,
    is_users: impl Fn(&T) -> bool,
) -> usize {
    sort_by_falling(items, &score);
    let best = items.iter().take(most).take_while(|item| score(item) > score(&items[0]) - beam).count();
    let mut kept = best;
    for place in best..items.len() {
        if is_users(&items[place]) {
            items.swap(kept, place);
            kept += 1;
        }
    }
    kept
}

/// An insertion sort: the lists are short and nearly in order, and it is stable.
pub(crate) fn sort_by_falling<T>(items: &mut [T], score: impl Fn(&T) -> f32) {
    for end in 1..items.len() {
        let place = items[..end]
            .iter()
            .rposition(|item| score(item) >= score(&items[end]))
            .map_or(0, |place| place + 1);
        if place < end {
            items[place..=end].rotate_right(1);
        }
    }
}

/// A common noun never names a song or a person. A given span may be a name that lacks its capitals.
fn may_be_common_noun(span: &Span, posting: &Posting, facts: &Facts) -> bool {
    let is_common = match facts.class {
        _ if facts.traits & trait_of::WORK != 0 => false,
        Class::Concept => true,
        Class::Unknown | Class::Misc => posting.lower_links.0 > 0 || posting.origins & origin::TITLE != 0,
        _ => posting.lower_links > posting.capital_links,
    };
    is_common
        || span.requested
            && (span.capital > 0.1 || span.tokens.len() > 1 || facts.traits & trait_of::WORK == 0)
}

impl Group {
    /// After an unknown person's full name, the surname is that person, however famous a namesake may be.
    fn is_taken_by_unknown(&self, namesake: &Facts) -> bool {
        let is_unknown = |tie: &Tie| tie.kind == TieKind::Surname && tie.nil > 0.5;
        self.ties[0].as_ref().is_some_and(is_unknown)
            && (namesake.class == Class::Per || self.types[Class::Per as usize] > 0.5)
    }

    /// A posting's links, smoothed, with those in the mention's own case counting most.
    fn links(&self, posting: &Posting) -> f32 {
        let (capital, lower) = (posting.capital_links.count(), posting.lower_links.count());
        0.3 + capital * (0.05 + self.capital) + lower * (1.05 - self.capital)
    }

    /// The tagger's probability that the mention is of an entity's class.
    pub fn type_agreement(&self, types: &[f32; TYPES], class: Class) -> f32 {
        match class {
            _ if !self.is_name => f32::from(class == Class::Concept),
            Class::Concept => types[Class::Misc as usize],
            Class::Unknown => 0.3,
            Class::Gpe | Class::Loc | Class::Fac => {
                0.5 * (types[class as usize] + types[2..5].iter().sum::<f32>())
            }
            _ => types[class as usize],
        }
    }
}
