//! Fahrni & Strube's Tables 4 to 6, on given spans. The paper's figures are from ACE 2005.

use anyhow::Result;
use linker_core::{Model, Scope};

use crate::eval::counts::{Counts, share};
use crate::eval::markdown::Table;
use crate::eval::statistics::paired_t_test;
use crate::eval::{Evaluation, Outcome, Spans};

/// Each setting with the paper's F for non-NILs, F for NILs and accuracy. `None` is the upper bound.
const SETTINGS: [(Option<Model>, [f64; 3]); 7] = [
    (None, [93.3, 83.3, 92.4]),
    (Some(Model::FirstConcept), [69.3, 46.6, 67.9]),
    (Some(Model::ScopeIgnorant), [76.6, 49.0, 74.4]),
    (Some(Model::ScopeIgnorantClustered), [76.9, 50.1, 74.9]),
    (Some(Model::Pipeline), [77.9, 47.0, 74.9]),
    (Some(Model::Joint), [78.3, 47.9, 75.5]),
    (Some(Model::JointClustered), [78.6, 49.3, 76.0]),
];

/// The paper's accuracy without and with scopes, and the scope's share.
const SCOPES: [(Option<Scope>, [f64; 3]); 4] = [
    (Some(Scope::Global), [73.20, 75.99, 8.54]),
    (Some(Scope::Intermediate), [76.34, 76.64, 31.05]),
    (Some(Scope::Local), [75.57, 76.84, 60.40]),
    (None, [75.61, 76.71, 100.0]),
];

/// How one given span went.
#[derive(Clone, Copy)]
struct Verdict {
    is_nil: bool,
    says_nil: bool,
    is_right: bool,
    scope: Scope,
}

impl Evaluation {
    /// Without a model, the right article is taken whenever it is a candidate, and NIL otherwise.
    fn verdicts(&self, model: Option<Model>) -> Result<Vec<Verdict>> {
        let options = model.map_or(self.with_candidates(), |model| self.with_model(model));
        let outcomes = self.run_pooled(Spans::Given, &options)?;
        let verdicts = outcomes.iter().flat_map(Outcome::decided).map(|(gold, made)| {
            let (says_nil, is_right) = match model {
                Some(_) => (made.article.is_none(), gold.is_answered_by(made)),
                None => (!gold.is_reachable_by(made), gold.is_reachable_by(made) || gold.is_nil()),
            };
            Verdict { is_nil: gold.is_nil(), says_nil, is_right, scope: made.scope }
        });
        Ok(verdicts.collect())
    }

    pub(super) fn settings(&self) -> Result<Table> {
        let ours = ["setting", "P", "R", "F", "NIL P", "NIL R", "NIL F", "Acc", "p"];
        let mut table = Table::new(ours.into_iter().chain(["paper F", "paper NIL F", "paper Acc"]));
        let rights =
            |verdicts: &[Verdict]| verdicts.iter().map(|verdict| verdict.is_right).collect::<Vec<_>>();
        let reference = rights(&self.verdicts(Some(Model::JointClustered))?);
        for (model, paper) in SETTINGS {
            let verdicts = self.verdicts(model)?;
            let mut row = table.row(model.map_or("upper-bound", Model::name));
            for nil in [false, true] {
                let count = |test: &dyn Fn(&Verdict) -> bool| verdicts.iter().filter(|v| test(v)).count();
                let right = count(&|verdict| verdict.is_right && verdict.is_nil == nil);
                let [made, wanted] = [count(&|v| v.says_nil == nil), count(&|v| v.is_nil == nil)];
                row = row.percents(Counts::new(right, made - right, wanted - right).figures());
            }
            let significance = match paired_t_test(&rights(&verdicts), &reference) {
                _ if model == Some(Model::JointClustered) => String::new(),
                p if p < 0.001 => "< 0.001".to_owned(),
                p => format!("{p:.3}"),
            };
            row.percents([share(rights(&verdicts))]).cells([significance]).percents(paper);
        }
        Ok(table)
    }

    pub(super) fn scopes(&self) -> Result<Table> {
        let mut table = Table::new([
            "scope",
            "ignorant",
            "joint",
            "share",
            "paper ignorant",
            "paper joint",
            "paper share",
        ]);
        let ignorant = self.verdicts(Some(Model::ScopeIgnorantClustered))?;
        let joint = self.verdicts(Some(Model::JointClustered))?;
        for (scope, paper) in SCOPES {
            let is_induced = |verdict: &Verdict| scope.is_none_or(|scope| verdict.scope == scope);
            let accuracy = |verdicts: &[Verdict]| {
                share(
                    verdicts.iter().zip(&joint).filter(|pair| is_induced(pair.1)).map(|pair| pair.0.is_right),
                )
            };
            let ours = [accuracy(&ignorant), accuracy(&joint), share(joint.iter().map(is_induced))];
            table.row(scope.map_or("total", Scope::name)).percents(ours).percents(paper);
        }
        Ok(table)
    }

    pub(super) fn concepts(&self) -> Result<Table> {
        let mut table =
            Table::new(["setting"].into_iter().chain(self.sets.iter().map(|set| set.name.as_str())));
        for model in [Model::FirstConcept, Model::ScopeIgnorantClustered, Model::JointClustered] {
            let mut row = table.row(model);
            for set in &self.sets {
                let outcomes = self.run(set, Spans::Given, &self.with_model(model))?;
                row = row.percents([outcomes.iter().map(Outcome::bag_of_concepts).sum::<Counts>().f1()]);
            }
        }
        Ok(table)
    }
}
