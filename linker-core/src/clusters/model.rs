//! The "coreference" section: two LambdaMART rankers, and what single words say about being new.

use serde::{Deserialize, Serialize};

use super::{FEATURES, Features};
use crate::Error;

pub const COREFERENCE_SECTION: &str = "coreference";
/// Every tree is complete, so a row takes the same few steps through each.
pub const LEAVES: usize = 16;
const MOST_TREES: usize = 2000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rankers {
    pub cues: Cues,
    /// F_prune, which sees only the cheap features.
    pub prune: Ranker,
    /// F_score, which sees them all.
    pub score: Ranker,
    /// The paper's b: how many actions F_prune keeps.
    pub beam: u8,
}

/// For the hashes of words in or around a mention, in rising order: how often it has an antecedent.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cues(pub Vec<(u32, u8)>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ranker(pub Vec<Tree>);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tree {
    /// Level by level.
    pub splits: [Split; LEAVES - 1],
    pub leaves: [i16; LEAVES],
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Split {
    pub feature: u8,
    /// Higher values go to the right.
    pub threshold: u8,
}

impl Rankers {
    pub(super) fn checked(self) -> Result<Self, Error> {
        let is_sound = self.beam > 0 && self.prune.0.len().max(self.score.0.len()) <= MOST_TREES;
        if is_sound {
            Ok(self)
        } else {
            Err(Error::damaged(COREFERENCE_SECTION, "a ranker has the wrong size"))
        }
    }
}

impl Cues {
    /// From 1 to 255, or 0 for a word that was too rare to tell.
    pub(super) fn get(&self, cue: u32) -> u8 {
        self.0.binary_search_by_key(&cue, |entry| entry.0).map_or(0, |index| self.0[index].1)
    }
}

impl Ranker {
    /// A score of one nat.
    pub const UNIT: i32 = 1024;

    pub fn score(&self, features: &Features) -> i32 {
        self.0.iter().map(|tree| i32::from(tree.leaves[tree.leaf(features)])).sum()
    }
}

impl Tree {
    #[inline]
    pub fn leaf(&self, features: &Features) -> usize {
        let mut node = 0;
        for _ in 0..LEAVES.ilog2() {
            node = 2 * node + 1 + usize::from(self.splits[node].goes_right(features));
        }
        node + 1 - LEAVES
    }
}

impl Split {
    #[inline]
    pub fn goes_right(self, features: &Features) -> bool {
        features[usize::from(self.feature) % FEATURES] > self.threshold
    }
}
