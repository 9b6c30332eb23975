//! The candidates and the explanation of a mention, where the caller asks for them.

use super::Decisions;
use crate::candidates::sort_by_falling;
use crate::features::CHOICE_FEATURES;
use crate::ilp::NIL;
use crate::linker::Passage;
use crate::math::softmax;
use crate::{Candidate, Explanation, Mention};

impl Decisions<'_> {
    /// `rank` is the place of the chosen one among the mention's choices.
    pub(super) fn add_details(
        &mut self,
        passage: &Passage,
        mention: usize,
        rank: usize,
        result: &mut Mention,
    ) {
        let count = self.options.candidates;
        if count == 0 && !self.options.explain {
            return;
        }
        let (problem, scope) = (&passage.features.problem, result.scope as usize);
        let choices = &problem.choices[problem.choices_of(mention)];
        let mut probabilities: Vec<f32> =
            choices.iter().map(|choice| self.setting.score(choice, scope)).collect();
        softmax(&mut probabilities);
        let mut ranked: Vec<_> =
            choices.iter().zip(probabilities).filter(|(choice, _)| choice.concept != NIL).collect();
        sort_by_falling(&mut ranked, |&(_, probability)| probability);
        let candidate = |(choice, probability): (&crate::features::Choice, f32)| Candidate {
            article: self.articles.get(choice.concept),
            probability: probability.min(1.0),
        };
        result.candidates = ranked.into_iter().take(count).map(candidate).collect();
        if !self.options.explain {
            return;
        }

        let (candidates, group) = (passage.candidates, passage.candidates.group_of[mention]);
        let mut query = String::new();
        self.reading.document.write_phrase_key(passage.spans[mention].tokens.clone(), &mut query);
        let how = candidates
            .of(&candidates.groups[group])
            .get(rank)
            .map_or("", |candidate| candidate.hit.query.description());
        if !how.is_empty() {
            query.extend([" (", how, ")"]);
        }
        let terms =
            CHOICE_FEATURES.into_iter().zip(choices[rank].features.iter().zip(self.setting.choice[scope]));
        let attended = passage.features.attention.weights[group]
            .iter()
            .filter(|&&(other, weight)| other != group && weight > 0.0);
        result.explanation = Some(Box::new(Explanation {
            query,
            contributions: terms
                .map(|(name, (value, weight))| (name, value * weight))
                .filter(|term| term.1 != 0.0)
                .collect(),
            attended: attended
                .map(|&(other, weight)| (passage.spans[candidates.groups[other].first].bytes.clone(), weight))
                .collect(),
        }));
    }
}
