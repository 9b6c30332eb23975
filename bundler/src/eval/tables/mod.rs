//! The tables that `scopelink eval` prints.

mod clustering;
mod confidence;
mod fahrni;
mod overview;
mod shahbazi;

use anyhow::Result;

use super::Evaluation;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum TableName {
    /// Accuracy on given spans, its upper bound, and end-to-end F1
    Summary,
    /// Errors by cause
    Causes,
    /// Fahrni & Strube's Table 4: each setting on NILs and non-NILs, with a paired t-test
    Settings,
    /// Fahrni & Strube's Table 5: accuracy by induced scope
    Scopes,
    /// Fahrni & Strube's Table 6: bag-of-concepts F1
    Concepts,
    /// Shahbazi et al.'s Table 1: neleval's measures
    Discovery,
    /// Shahbazi et al.'s Table 2: the mention model and the context model
    Context,
    /// Shahbazi et al.'s Table 3: the rank of the right candidate
    Ranks,
    /// Names and nominals found, with and without their types
    Mentions,
    /// B³ and CEAF within documents
    Clusters,
    /// B³ across documents, by the threshold of the merge
    Collection,
    /// Expected calibration error
    Calibration,
    /// End-to-end F1 by threshold
    Thresholds,
}

impl TableName {
    pub fn title(self) -> String {
        let value = clap::ValueEnum::to_possible_value(&self).expect("no table is hidden");
        format!("{}: {}", value.get_name(), value.get_help().expect("each table has a comment"))
    }
}

impl Evaluation {
    /// As Markdown.
    pub fn table(&self, name: TableName) -> Result<String> {
        let table = match name {
            TableName::Summary => self.summary(),
            TableName::Causes => self.causes(),
            TableName::Settings => self.settings(),
            TableName::Scopes => self.scopes(),
            TableName::Concepts => self.concepts(),
            TableName::Discovery => self.discovery(),
            TableName::Context => self.context(),
            TableName::Ranks => self.ranks(),
            TableName::Mentions => self.mentions(),
            TableName::Clusters => self.clusters(),
            TableName::Collection => self.collection(),
            TableName::Calibration => self.calibration(),
            TableName::Thresholds => self.thresholds(),
        };
        Ok(table?.to_string())
    }
}
