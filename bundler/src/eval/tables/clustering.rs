//! Clusters within documents and across them.

use std::hash::Hash;
use std::ops::Range;

use anyhow::Result;
use linker_core::{Collection, Kind};

use crate::documents::Annotation;
use crate::eval::clusters::Overlaps;
use crate::eval::counts::Counts;
use crate::eval::markdown::Table;
use crate::eval::{Evaluation, Outcome, Spans};

/// A share of pairs is never above 1, so the last one merges by article alone.
const THRESHOLDS: [f32; 7] = [0.0, 0.25, 0.45, 0.6, 0.75, 0.9, 1.0];

impl Outcome<'_> {
    /// An annotation without a cluster is alone in its own.
    fn overlaps<C: Eq + Hash>(&self, made: impl Iterator<Item = (Range<usize>, C)>) -> Overlaps {
        let label = |(index, gold): (usize, &Annotation)| (gold.span(), gold.cluster.clone().ok_or(index));
        Overlaps::new(self.gold.mentions.iter().enumerate().map(label), made)
    }

    fn cluster_overlaps(&self) -> Overlaps {
        self.overlaps(self.assessed().map(|made| (made.span.clone(), made.cluster)))
    }

    fn string_overlaps(&self) -> Overlaps {
        self.overlaps(self.gold.mentions.iter().map(|gold| (gold.span(), &self.gold.text[gold.span()])))
    }
}

impl Evaluation {
    pub(super) fn clusters(&self) -> Result<Table> {
        let mut table = Table::new(["set, spans", "B³ P", "B³ R", "B³ F1", "CEAF-m F1", "CEAF-e F1"]);
        for set in self.sets.iter().filter(|set| set.annotations().any(|gold| gold.cluster.is_some())) {
            let given = self.run(set, Spans::Given, &self.options)?;
            let found = self.discover(set, self.options.model)?;
            let rows: [(&str, Vec<Overlaps>); 3] = [
                ("given: exact string match", given.iter().map(Outcome::string_overlaps).collect()),
                ("given", given.iter().map(Outcome::cluster_overlaps).collect()),
                ("found", found.iter().map(Outcome::cluster_overlaps).collect()),
            ];
            for (label, overlaps) in rows {
                let b_cubed: Counts = overlaps.iter().map(Overlaps::b_cubed).sum();
                let by_mention: Counts = overlaps.iter().map(Overlaps::mention_ceaf).sum::<Result<_>>()?;
                let by_entity: Counts = overlaps.iter().map(Overlaps::entity_ceaf).sum::<Result<_>>()?;
                let row = table.row(format!("{}, {label}", set.name));
                row.percents(b_cubed.figures()).percents([by_mention.f1(), by_entity.f1()]);
            }
        }
        Ok(table)
    }

    /// The annotated titles say which names are of one entity. NIL names have no such label across documents,
    /// so the second measure hides every link from the merge, which then has only the strings to go by.
    pub(super) fn collection(&self) -> Result<Table> {
        let mut table =
            Table::new(["threshold", "B³ P", "B³ R", "B³ F1", "as NIL: P", "as NIL: R", "as NIL: F1"]);
        let outcomes = self.run_pooled(Spans::Given, &self.options)?;
        let is_scored =
            |gold: &Annotation| gold.is_required() && gold.kind.is_none_or(|kind| kind == Kind::Name);
        for threshold in THRESHOLDS {
            let mut row = table.row(threshold);
            for hides_links in [false, true] {
                let mut collection = Collection::with_threshold(threshold);
                let (mut wanted, mut made) = (Vec::new(), Vec::new());
                for Outcome { gold, linked } in &outcomes {
                    let mut linked = linked.clone();
                    for mention in linked.mentions.iter_mut().filter(|_| hides_links) {
                        mention.article = None;
                    }
                    self.linker.cluster_across(&mut collection, &gold.text, &mut linked);
                    let pairs = gold.mentions.iter().zip(linked.mentions);
                    for (gold, mention) in
                        pairs.filter(|(gold, made)| is_scored(gold) && made.kind == Kind::Name)
                    {
                        wanted.push(gold.link());
                        made.push(mention.cluster);
                    }
                }
                let overlaps = Overlaps::new(wanted.into_iter().enumerate(), made.into_iter().enumerate());
                row = row.percents(overlaps.b_cubed().figures());
            }
        }
        Ok(table)
    }
}
