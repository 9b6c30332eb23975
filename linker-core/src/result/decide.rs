//! Solves a passage's program, and rates each link.

use rustc_hash::FxHashMap;

use super::{Articles, Draft, bare};
use crate::bundle::Class;
use crate::candidates::{Candidate, TieKind};
use crate::clusters::Referent;
use crate::ilp::{NIL, Program, solve};
use crate::linker::{Passage, Reading};
use crate::math::{exp, log_sum_exp, logit, sigmoid};
use crate::mentions::{Span, Spans};
use crate::model::Setting;
use crate::vector::Vector;
use crate::{EntityType, Kind, Mention, Options};

/// NIL must be this many nats likelier than the best article to be chosen. Between there and the
/// threshold, a name has a best guess that a lower threshold or a given span shows.
const NIL_HANDICAP: f32 = 4.0;
/// Calibrate a name's probability, which was learned on text that is easier than users'. Tuned on the
/// development sets that mark every name.
const SLOPE: f32 = 0.63;
const OFFSET: f32 = -0.12;
const CEILING: f32 = 0.96;
/// A surname that this many articles have weighs as much against a bare title as one link does for it.
const ARTICLES_PER_NAMESAKE: f32 = 25.0;
const LEAST_UNIQUENESS: f32 = 0.36;
/// What a pin adds to the same choice for mentions that are spelt alike.
const PIN_BONUS: f32 = 20.0;

pub(crate) struct Decisions<'a> {
    pub(super) reading: &'a Reading<'a>,
    pub(super) options: &'a Options,
    /// The caller's, or 0 for given spans.
    pub(super) threshold: f32,
    pub(super) spans: &'a Spans,
    pub(super) setting: &'a Setting,
    pub(super) articles: Articles<'a>,
    /// One for each span.
    pub(super) drafts: Vec<Draft>,
    program: Program,
    /// By its hash, the first span of a name that has no article, which later passages join.
    nil_names: FxHashMap<u64, u32>,
}

/// The members of one of the ILP's clusters, which stand or fall together.
#[derive(Clone, Copy, Default)]
struct Cluster {
    /// Its first span of the greatest length, which says most about it.
    longest: Option<usize>,
    /// Sums over the spans of that length.
    probability: f32,
    worth: f32,
    count: f32,
    types: [f32; EntityType::ALL.len()],
}

impl<'a> Decisions<'a> {
    pub fn new(reading: &'a Reading, options: &'a Options, spans: &'a Spans) -> Self {
        Self {
            reading,
            options,
            threshold: if options.spans.is_some() { 0.0 } else { options.threshold },
            spans,
            setting: reading.linker.weights.setting(options.model),
            articles: Articles::new(reading, options.candidates > 0),
            drafts: Vec::with_capacity(spans.all.len()),
            program: Program::default(),
            nil_names: FxHashMap::default(),
        }
    }

    pub fn decide(&mut self, passage: &Passage) {
        let (spans, problem) = (passage.spans, &passage.features.problem);
        self.setting.ground(problem, &mut self.program, |mention, choice| {
            let span = &spans[mention];
            let bonus = PIN_BONUS * f32::from(span.favourite == Some(choice.concept))
                - NIL_HANDICAP * f32::from(choice.concept == NIL);
            // A pinned entity is always among the candidates.
            span.pin.is_none_or(|pin| pin == choice.concept).then_some(bonus)
        });
        let solution = solve(&self.program);

        let mut clusters = vec![Cluster::default(); spans.len()];
        let mut chosen = Vec::with_capacity(spans.len());
        for mention in 0..spans.len() {
            let (choices, scope) =
                (&problem.choices[problem.choices_of(mention)], solution.scope[mention] as usize);
            let concept = self.program.choices[solution.choice[mention] as usize].concept;
            let rank = choices.iter().position(|choice| choice.concept == concept).unwrap_or(0);
            let total = log_sum_exp(choices.iter().map(|choice| self.setting.score(choice, scope)));
            let cluster = &mut clusters[solution.cluster[mention] as usize];
            cluster.add(spans, mention, exp(self.setting.score(&choices[rank], scope) - total));
            chosen.push((rank, concept));
        }

        let offset = self.drafts.len();
        for (mention, (span, (rank, concept))) in spans.iter().zip(chosen).enumerate() {
            let cluster = &clusters[solution.cluster[mention] as usize];
            let group = &passage.candidates.groups[passage.candidates.group_of[mention]];
            let candidate = passage.candidates.of(group).get(rank);
            let class = candidate.map_or(Class::Unknown, |candidate| candidate.hit.facts.class);
            let longest = cluster.longest.unwrap_or(mention);
            let confidence = match span.favourite {
                _ if concept == NIL => 0.0,
                Some(pin) if pin == concept => 1.0,
                _ => {
                    cluster.confidence(span)
                        * candidate.map_or(1.0, |candidate| self.uniqueness(&spans[longest], candidate))
                }
            };
            // Where case says nothing, a given span is what its article is.
            let is_name = span.is_name
                || (span.capital > 0.0 && span.requested || span.may_be_name())
                    && class.entity_type().is_some();
            let kind = if is_name { Kind::Name } else { Kind::Concept };
            let is_linked = confidence >= self.threshold;
            let entity_type = is_name
                .then(|| class.entity_type().filter(|_| is_linked).unwrap_or_else(|| cluster.entity_type()));

            let mut id = (offset + longest) as u32;
            if is_name && (concept == NIL || !is_linked) {
                let tie = passage.candidates.groups[passage.candidates.group_of[longest]].ties[0];
                let full_name = tie
                    .filter(|tie| matches!(tie.kind, TieKind::Surname | TieKind::Trimmed | TieKind::Acronym));
                id = *self
                    .nil_names
                    .entry(full_name.map_or(spans[longest].hash, |tie| tie.name))
                    .or_insert(id);
            }
            let mut result =
                Mention { confidence, scope: solution.scope[mention], ..bare(span.bytes.clone(), kind, id) };
            self.add_details(passage, mention, rank, &mut result);
            let entity = (concept != NIL).then_some(concept);
            let referent = Referent { tokens: span.tokens.clone(), kind, entity_type, entity, cluster: id };
            self.drafts.push(Draft { referent, mention: result });
        }
    }

    /// The chance that a person's name is no one else's. Nothing in the text can confirm an entity that has no
    /// vector, and an obscure one with a common surname has many namesakes outside Wikipedia.
    fn uniqueness(&self, name: &Span, candidate: &Candidate) -> f32 {
        let is_bare = candidate.hit.facts.class == Class::Per && candidate.vector == Vector::ZERO;
        let surname = name.tokens.end - 1..name.tokens.end;
        let usage =
            (is_bare && name.tokens.len() <= 2).then(|| self.reading.phrases.usage(surname)).flatten();
        let namesakes = usage.map_or(0.0, |surname| surname.articles.count() / ARTICLES_PER_NAMESAKE);
        let links = 1.0 + candidate.hit.facts.links.count();
        (links / (links + namesakes)).max(LEAST_UNIQUENESS)
    }
}

impl Cluster {
    fn add(&mut self, spans: &[Span], mention: usize, probability: f32) {
        let span = &spans[mention];
        self.types.iter_mut().zip(span.types).for_each(|(sum, share)| *sum += share);
        let longest = self.longest.map_or(0, |longest| spans[longest].tokens.len());
        if span.tokens.len() > longest {
            *self = Self { longest: Some(mention), types: self.types, ..Self::default() };
        }
        if span.tokens.len() >= longest {
            self.probability += probability;
            self.worth += span.worth;
            self.count += 1.0;
        }
    }

    /// The probability that the span should be linked, and to this article.
    fn confidence(&self, span: &Span) -> f32 {
        let probability = self.probability / self.count;
        let right = CEILING * sigmoid(SLOPE * logit(probability) + OFFSET);
        let worth = span.worth.max(0.5 * (span.worth + self.worth / self.count));
        match span.is_name {
            _ if span.requested => right,
            true => right * worth,
            false => probability * span.worth,
        }
    }

    fn entity_type(&self) -> EntityType {
        let likeliest = (0..self.types.len()).rev().max_by(|&a, &b| self.types[a].total_cmp(&self.types[b]));
        EntityType::ALL[likeliest.filter(|&best| self.types[best] > 0.0).unwrap_or(EntityType::Misc as usize)]
    }
}
