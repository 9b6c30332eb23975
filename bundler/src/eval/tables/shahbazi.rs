//! Shahbazi et al.'s Tables 1 to 3. The paper's figures are from TAC 2016; in Table 1, its last run's.

use std::ops::Range;

use anyhow::Result;
use linker_core::{Kind, Model, Options};

use crate::eval::counts::{Counts, share};
use crate::eval::discovery::{Measure, Subset};
use crate::eval::markdown::Table;
use crate::eval::{Evaluation, Outcome, Set, Spans};

const fn measure(subset: Subset, is_typed: bool, compares_links: bool) -> Option<Measure> {
    Some(Measure { subset, is_typed, compares_links })
}

/// With the paper's P, R and F. `None` is the measure without spans.
const MEASURES: [(&str, Option<Measure>, [f64; 3]); 10] = [
    ("strong typed link match", measure(Subset::Linked, true, true), [56.9, 46.0, 50.8]),
    ("strong link match", measure(Subset::Linked, false, true), [59.4, 48.0, 53.0]),
    ("strong typed nil match", measure(Subset::Nil, true, false), [4.5, 1.3, 2.1]),
    ("strong typed all match", measure(Subset::All, true, true), [51.4, 36.7, 42.9]),
    ("strong linked mention match", measure(Subset::Linked, false, false), [70.6, 57.1, 63.1]),
    ("strong typed mention match", measure(Subset::All, true, false), [62.9, 45.0, 52.5]),
    ("strong nil match", measure(Subset::Nil, false, false), [14.2, 5.5, 8.0]),
    ("strong all match", measure(Subset::All, false, true), [50.5, 32.7, 39.7]),
    ("entity match", None, [50.4, 58.5, 54.1]),
    ("strong mention match", measure(Subset::All, false, false), [70.4, 50.3, 58.7]),
];

const MODELS: [(Model, &[f64]); 5] = [
    (Model::MentionOnly, &[51.7, 62.3, 56.5]),
    (Model::ContextOnlyK1, &[50.1, 62.4, 55.6]),
    (Model::ContextOnly, &[52.0, 62.1, 56.6]),
    (Model::Star, &[]),
    (Model::JointClustered, &[]),
];

/// Ranks count from 0, and `usize::MAX - 1` stands for "not a candidate".
const RANKS: [(&str, Range<usize>, Option<f64>); 5] = [
    ("1", 0..1, None),
    ("1-5", 0..5, Some(86.69)),
    ("6-10", 5..10, Some(1.34)),
    ("11-300", 10..300, Some(2.13)),
    ("out of the set", 300..usize::MAX, Some(9.84)),
];

impl Evaluation {
    /// Finds names, and nominals too if the set marks them.
    pub(super) fn discover<'a>(&self, set: &'a Set, model: Model) -> Result<Vec<Outcome<'a>>> {
        let kinds = [Kind::Name].into_iter().chain(set.marks_nominals().then_some(Kind::Nominal)).collect();
        self.run(set, Spans::Found, &Options { kinds, model, ..self.options.clone() })
    }

    fn discover_pooled(&self, model: Model) -> Result<Vec<Outcome<'_>>> {
        let runs: Result<Vec<_>> = self.sets.iter().map(|set| self.discover(set, model)).collect();
        Ok(runs?.into_iter().flatten().collect())
    }

    pub(super) fn discovery(&self) -> Result<Table> {
        let mut table = Table::new(["measure", "P", "R", "F", "paper P", "paper R", "paper F"]);
        let outcomes = self.discover_pooled(self.options.model)?;
        let has_types = self.sets.iter().all(Set::marks_types);
        for (name, measure, paper) in MEASURES {
            if has_types || !measure.is_some_and(|measure| measure.is_typed) {
                let count = |o: &Outcome| measure.map_or_else(|| o.entity_match(), |m| o.strong_match(m));
                table
                    .row(name)
                    .percents(outcomes.iter().map(count).sum::<Counts>().figures())
                    .percents(paper);
            }
        }
        Ok(table)
    }

    pub(super) fn mentions(&self) -> Result<Table> {
        let mut table = Table::new(["set, kind", "P", "R", "F1", "typed P", "typed R", "typed F1"]);
        for set in &self.sets {
            let outcomes = self.discover(set, self.options.model)?;
            for kind in [Kind::Name].into_iter().chain(set.marks_nominals().then_some(Kind::Nominal)) {
                let mut row = table.row(format!("{}, {kind}", set.name));
                for is_typed in [false].into_iter().chain(set.marks_types().then_some(true)) {
                    let measure = Measure { subset: Subset::Of(kind), is_typed, compares_links: false };
                    row = row
                        .percents(outcomes.iter().map(|o| o.strong_match(measure)).sum::<Counts>().figures());
                }
            }
        }
        Ok(table)
    }

    /// Entity match as in the paper, and accuracy on given spans.
    pub(super) fn context(&self) -> Result<Table> {
        let mut table = Table::new(["model", "given", "P", "R", "F", "paper P", "paper R", "paper F"]);
        for (model, paper) in MODELS {
            let given = self.run_pooled(Spans::Given, &self.with_model(model))?;
            let accuracy =
                share(given.iter().flat_map(Outcome::required).map(|(gold, made)| gold.is_linked_by(made)));
            let found: Counts = self.discover_pooled(model)?.iter().map(Outcome::entity_match).sum();
            table.row(model).percents([accuracy]).percents(found.figures()).percents(paper.iter().copied());
        }
        Ok(table)
    }

    /// The paper ranks by the index's own score, as `first-concept` does.
    pub(super) fn ranks(&self) -> Result<Table> {
        let mut table = Table::new(["rank", Model::FirstConcept.name(), self.options.model.name(), "paper"]);
        let ranks = |model| -> Result<Vec<usize>> {
            let outcomes = self.run_pooled(Spans::Given, &Options { model, ..self.with_candidates() })?;
            let linkable =
                outcomes.iter().flat_map(Outcome::required).filter(|p| p.0.kind != Some(Kind::Nominal));
            Ok(linkable.map(|(gold, made)| gold.rank_in(made).unwrap_or(usize::MAX - 1)).collect())
        };
        let columns = [ranks(Model::FirstConcept)?, ranks(self.options.model)?];
        for (name, range, paper) in RANKS {
            let shares = columns.iter().map(|ranks| share(ranks.iter().map(|rank| range.contains(rank))));
            table.row(name).percents(shares).percents([paper]);
        }
        Ok(table)
    }
}
