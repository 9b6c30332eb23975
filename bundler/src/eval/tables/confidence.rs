//! Whether confidences mean what they say, and where to cut them.

use anyhow::Result;
use linker_core::Options;

use crate::eval::counts::{Counts, percent, share};
use crate::eval::markdown::Table;
use crate::eval::statistics::calibration_error;
use crate::eval::{Evaluation, Outcome, Spans};

const THRESHOLDS: [f32; 9] = [0.1, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6, 0.7];

impl Evaluation {
    /// Over the links that are made at the threshold, and over all of them.
    pub(super) fn calibration(&self) -> Result<Table> {
        let mut table = Table::new(["set", "links", "confidence", "right", "ECE", "ECE at threshold 0"]);
        let mut add = |name: &str, [shown, all]: &[Vec<(f32, bool)>; 2]| {
            let confidence = percent(shown.iter().map(|link| f64::from(link.0)).sum(), shown.len() as f64);
            let row = table.row(name).cells([shown.len()]);
            let row = row.percents([Some(confidence), share(shown.iter().map(|link| link.1))]);
            row.cells([shown, all].map(|links| format!("{:.3}", calibration_error(links))));
        };
        let mut pooled = [Vec::new(), Vec::new()];
        for set in &self.sets {
            let mut links = [Vec::new(), Vec::new()];
            for (index, threshold) in [self.options.threshold, 0.0].into_iter().enumerate() {
                let outcomes = self.run(set, Spans::Found, &Options { threshold, ..self.options.clone() })?;
                let made = outcomes.iter().flat_map(Outcome::links);
                links[index].extend(made.map(|(made, gold)| (made.confidence, gold.is_some())));
                pooled[index].extend(&links[index]);
            }
            add(&set.name, &links);
        }
        if self.sets.len() > 1 {
            add("pooled", &pooled);
        }
        Ok(table)
    }

    pub(super) fn thresholds(&self) -> Result<Table> {
        let names = self.sets.iter().map(|set| set.name.as_str());
        let mut table = Table::new(["threshold"].into_iter().chain(names).chain(["pooled"]));
        for threshold in THRESHOLDS {
            let options = Options { threshold, ..self.options.clone() };
            let count =
                |set| Ok(self.run(set, Spans::Found, &options)?.iter().map(Outcome::end_to_end).sum());
            let counts: Vec<Counts> = self.sets.iter().map(count).collect::<Result<_>>()?;
            let pooled: Counts = counts.iter().copied().sum();
            table.row(threshold).percents(counts.into_iter().chain([pooled]).map(Counts::f1));
        }
        Ok(table)
    }
}
