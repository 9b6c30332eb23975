//! The features of a passage's mentions, candidates and pairs.

mod attention;
mod choice;
mod coherence;
mod inputs;
mod local;
mod own;
mod pairs;
mod scope;
mod words;

pub use attention::ATTENDED;
pub use choice::{CHOICE_FEATURES, Choice, Predicate};
pub use pairs::{CLUSTER_FEATURES, ClusterFeatures, ScopeTie};
pub use scope::SCOPE_FEATURES;
pub(crate) use words::Words;

use self::attention::Attention;
use self::coherence::Coherence;
use self::inputs::CandidateContext;
use self::local::LocalContext;
use crate::bundle::origin;
use crate::candidates::Candidates;
use crate::ilp::NIL;
use crate::linker::Reading;
use crate::math::log_sum_exp;
use crate::mentions::Span;
use crate::model::{MentionInputs, SharedInputs};

/// Cosines span too little to be soft-maxed as they are.
const CONTEXT_TEMPERATURE: f32 = 10.0;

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
                let values = [
                    (Predicate::Learned, reading.linker.weights.network.score(&self.hidden[place], &inputs)),
                    (Predicate::MentionModel, candidate.lexical - group.lexical_total),
                    (Predicate::ContextModel, CONTEXT_TEMPERATURE * context.attended - attended_total),
                    (Predicate::NearestContext, CONTEXT_TEMPERATURE * context.mention - mention_total),
                    (Predicate::Prior, hit.prior),
                    (Predicate::Popularity, hit.facts.links.ln() / 4.0),
                    (Predicate::TitleMatch, hit.comes_from(origin::TITLE | origin::BASE_TITLE)),
                    (Predicate::Sentence, inputs[0]),
                    (Predicate::Document, inputs::COSINE_SCALE * candidate.topic),
                    (Predicate::Relatedness, inputs::COSINE_SCALE * context.related.overall),
                    (Predicate::TypeAgreement, group.type_agreement(&span.types, hit.facts.class)),
                    (Predicate::Qualifier, f32::from(context.qualified)),
                ];
                self.problem.choices.push(Choice::new(candidate.entity(), values));
                self.mention_inputs.push(inputs);
            }
        }
        own::score(&mut self.problem.choices[first..], candidates.of(group));

        let best = |scores: &mut dyn Iterator<Item = f32>| scores.reduce(f32::max).unwrap_or(0.0);
        // NIL has no vector, so it gets an even share of the context model's probability.
        let share = -crate::math::ln(contexts.len().max(1) as f32);
        let values = [
            (Predicate::MentionModel, -group.lexical_total),
            (Predicate::ContextModel, share),
            (Predicate::NearestContext, share),
            (Predicate::Nil, 1.0),
            (
                Predicate::NilMention,
                best(&mut candidates.of(group).iter().map(|candidate| candidate.lexical)) / 4.0,
            ),
            (Predicate::NilContext, best(&mut contexts.iter().map(|context| context.attended))),
            (Predicate::NilPerson, span.types[0]),
        ];
        self.problem.choices.push(Choice::new(NIL, values));
        self.mention_inputs.push([0.0; _]);
    }
}
