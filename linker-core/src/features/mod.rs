//! The features of a passage's mentions, candidates and pairs.

mod attention;
mod coherence;
mod inputs;
mod own;
mod pairs;
mod scope;
mod words;

pub use attention::ATTENDED;
pub use pairs::{CLUSTER_FEATURES, ClusterFeatures, ScopeTie};
pub use scope::SCOPE_FEATURES;
pub(crate) use words::Words;

use self::attention::Attention;
use self::coherence::Coherence;
use self::inputs::{CandidateContext, LocalContext};
use crate::bundle::origin;
use crate::candidates::Candidates;
use crate::ilp::NIL;
use crate::linker::Reading;
use crate::math::log_sum_exp;
use crate::mentions::Span;
use crate::model::{MentionInputs, SharedInputs};

/// The predicates of template f9. Those of NIL come last.
pub const CHOICE_FEATURES: [&str; 16] = [
    "learned score",
    "mention model",
    "context model",
    "context model, K = 1",
    "prior",
    "popularity",
    "title match",
    "sentence similarity",
    "document similarity",
    "relatedness",
    "type agreement",
    "qualifier in text",
    "no article",
    "no article: best mention score",
    "no article: best context score",
    "no article: person",
];

const SENTENCE_SIMILARITY: usize = 7;
const DOCUMENT_SIMILARITY: usize = 8;

/// The place of a feature in [`CHOICE_FEATURES`].
pub fn choice_feature(name: &str) -> usize {
    CHOICE_FEATURES.iter().position(|feature| *feature == name).expect("callers name a listed feature")
}

/// Cosines span too little to be soft-maxed as they are.
const CONTEXT_TEMPERATURE: f32 = 10.0;

/// A concept, or NIL, for one mention.
#[derive(Clone, Debug)]
pub struct Choice {
    pub concept: u32,
    pub features: [f32; CHOICE_FEATURES.len()],
}

impl Choice {
    /// How much better the concept suits its sentence than its passage.
    pub fn leaning(&self) -> f32 {
        self.features[SENTENCE_SIMILARITY] - self.features[DOCUMENT_SIMILARITY]
    }
}

/// The observed predicates of one passage.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// Mention `m` has the choices `firsts[m]..firsts[m + 1]`: its group's candidates in order, then NIL.
    pub firsts: Vec<u32>,
    pub choices: Vec<Choice>,
    pub scopes: Vec<[f32; SCOPE_FEATURES]>,
    pub cluster_pairs: Vec<ClusterFeatures>,
    pub scope_ties: Vec<ScopeTie>,
}

impl Problem {
    pub fn choices_of(&self, mention: usize) -> std::ops::Range<usize> {
        self.firsts[mention] as usize..self.firsts[mention + 1] as usize
    }
}

#[derive(Default)]
pub struct Features {
    pub problem: Problem,
    /// The network's inputs, for each candidate and for each choice.
    pub shared_inputs: Vec<SharedInputs>,
    pub mention_inputs: Vec<MentionInputs>,
    pub(crate) attention: Attention,
    coherence: Coherence,
    contexts: Vec<CandidateContext>,
    hidden: Vec<crate::model::Hidden>,
}

impl Features {
    pub(crate) fn compute(
        &mut self,
        reading: &Reading,
        spans: &[Span],
        words: &Words,
        candidates: &Candidates,
    ) {
        self.attention.compute(reading, spans, words, candidates);
        self.coherence.compute(&reading.linker.entities, candidates);
        self.score_groups(reading, spans, words, candidates);
        self.problem.firsts.clear();
        self.problem.choices.clear();
        self.mention_inputs.clear();
        let choices =
            candidates.group_of.iter().map(|&group| candidates.groups[group].candidates.len() + 1).sum();
        self.problem.choices.reserve(choices);
        self.mention_inputs.reserve(choices);
        for mention in 0..spans.len() {
            self.problem.firsts.push(self.problem.choices.len() as u32);
            self.score_mention(reading, spans, mention, words, candidates);
        }
        self.problem.firsts.push(self.problem.choices.len() as u32);
        self.problem.scopes.clear();
        for (span, &first) in spans.iter().zip(&self.problem.firsts) {
            let leaning = self.problem.choices[first as usize].leaning();
            self.problem.scopes.push(scope::features(reading, span, words, leaning));
        }
        pairs::clusters(spans, candidates, &mut self.problem.cluster_pairs);
        pairs::scopes(reading, spans, &mut self.problem.scope_ties);
    }

    /// Does the work that the mentions of a group share.
    fn score_groups(&mut self, reading: &Reading, spans: &[Span], words: &Words, candidates: &Candidates) {
        self.contexts.resize(candidates.all.len(), CandidateContext::default());
        self.shared_inputs.resize(candidates.all.len(), [0.0; _]);
        for (index, group) in
            candidates.groups.iter().enumerate().filter(|(_, group)| !group.candidates.is_empty())
        {
            let contexts = &mut self.contexts[group.candidates.clone()];
            let others = self.coherence.others(index);
            for (context, candidate) in contexts.iter_mut().zip(candidates.of(group)) {
                let (mention, attended) = self.attention.scores(index, &candidate.vector);
                let related = self.coherence.relatedness(&others, index, candidate);
                let qualifier = candidate.hit.facts.qualifier;
                *context = CandidateContext {
                    mention,
                    attended,
                    related,
                    qualified: words.has_qualifier(qualifier)
                        || qualifier != 0 && self.coherence.places.contains(&qualifier),
                };
            }
            let passage = (words, &self.coherence, &others);
            let span = &spans[group.first];
            inputs::shared(
                span,
                group,
                candidates.of(group),
                contexts,
                passage,
                &mut self.shared_inputs[group.candidates.clone()],
            );
        }
        self.hidden.clear();
        self.hidden
            .extend(self.shared_inputs.iter().map(|inputs| reading.linker.weights.network.share(inputs)));
    }

    fn score_mention(
        &mut self,
        reading: &Reading,
        spans: &[Span],
        mention: usize,
        words: &Words,
        candidates: &Candidates,
    ) {
        let (span, group) = (&spans[mention], &candidates.groups[candidates.group_of[mention]]);
        let contexts = &self.contexts[group.candidates.clone()];
        let total = |score: fn(&CandidateContext) -> f32| {
            log_sum_exp(contexts.iter().map(|context| CONTEXT_TEMPERATURE * score(context)))
        };
        let (attended_total, mention_total) =
            (total(|context| context.attended), total(|context| context.mention));
        let first = self.problem.choices.len();
        if !contexts.is_empty() {
            let local = LocalContext::new(reading, spans, mention, words, candidates, &self.coherence);
            for (place, context) in group.candidates.clone().zip(contexts) {
                let (candidate, hit) = (&candidates.all[place], &candidates.all[place].hit);
                let inputs = local.inputs(span, group, candidate);
                let features = [
                    reading.linker.weights.network.score(&self.hidden[place], &inputs),
                    candidate.lexical - group.lexical_total,
                    CONTEXT_TEMPERATURE * context.attended - attended_total,
                    CONTEXT_TEMPERATURE * context.mention - mention_total,
                    hit.prior,
                    hit.facts.links.ln() / 4.0,
                    hit.comes_from(origin::TITLE | origin::BASE_TITLE),
                    inputs[0],
                    inputs::COSINE_SCALE * candidate.topic,
                    inputs::COSINE_SCALE * context.related.overall,
                    group.type_agreement(&span.types, hit.facts.class),
                    f32::from(context.qualified),
                    0.0,
                    0.0,
                    0.0,
                    0.0,
                ];
                self.problem.choices.push(Choice { concept: candidate.entity(), features });
                self.mention_inputs.push(inputs);
            }
        }
        own::score(&mut self.problem.choices[first..], candidates.of(group));

        let mut features = [0.0; CHOICE_FEATURES.len()];
        let best = |scores: &mut dyn Iterator<Item = f32>| scores.reduce(f32::max).unwrap_or(0.0);
        features[1] = -group.lexical_total;
        // NIL has no vector, so it gets an even share of the context model's probability.
        features[2..4].fill(-crate::math::ln(contexts.len().max(1) as f32));
        features[12..].copy_from_slice(&[
            1.0,
            best(&mut candidates.of(group).iter().map(|candidate| candidate.lexical)) / 4.0,
            best(&mut contexts.iter().map(|context| context.attended)),
            span.types[0],
        ]);
        self.problem.choices.push(Choice { concept: NIL, features });
        self.mention_inputs.push([0.0; _]);
    }
}
