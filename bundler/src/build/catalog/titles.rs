//! Numbers titles, at about sixteen bytes each beyond their text. English has some twenty million.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::RowId;

#[derive(Default)]
pub(super) struct Titles {
    list: List,
    index: HashTable<RowId>,
}

/// Strings end to end.
#[derive(Default, Serialize, Deserialize)]
struct List {
    text: String,
    ends: Vec<usize>,
}

impl List {
    fn get(&self, id: RowId) -> &str {
        let start = id.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start..self.ends[id as usize]]
    }
}

impl Titles {
    pub fn get(&self, id: RowId) -> &str {
        self.list.get(id)
    }

    pub fn find(&self, title: &str) -> Option<RowId> {
        self.index.find(FxBuildHasher.hash_one(title), |&id| self.get(id) == title).copied()
    }

    /// Gives a new title the next number.
    pub fn push(&mut self, title: &str) -> RowId {
        let id = self.list.ends.len() as RowId;
        self.list.text.push_str(title);
        self.list.ends.push(self.list.text.len());
        self.enter(id);
        id
    }

    fn enter(&mut self, id: RowId) {
        let hash = |&id: &RowId| FxBuildHasher.hash_one(self.list.get(id));
        self.index.insert_unique(hash(&id), id, hash);
    }
}

impl Serialize for Titles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.list.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Titles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let list = List::deserialize(deserializer)?;
        let count = list.ends.len();
        let mut titles = Self { list, index: HashTable::with_capacity(count) };
        (0..count as RowId).for_each(|id| titles.enter(id));
        Ok(titles)
    }
}
