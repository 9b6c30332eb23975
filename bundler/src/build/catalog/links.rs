//! Counts the links to each title. Most distinct targets of a whole dump are red links, so the counts spill to disk.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::{Case, Catalog, Row, anchor_case, is_lower_case};
use crate::build::inputs::{Genre, Inputs};
use crate::build::spill::{Counter, most_frequent};
use crate::dump::{Page, PageKind, title::normalise};

/// The most targets kept that no input shows to exist. In a partial dump, most are articles.
const MOST_UNSEEN: usize = 2_000_000;

/// All links; those in the news; those in lower case; those with a capital.
type Counts = [u32; 4];

pub(super) struct Links(Counter<4>);

impl Links {
    /// Starts with the anchor table.
    pub fn new(inputs: &Inputs) -> Result<Self> {
        let mut counter = inputs.counter();
        inputs.tables.read("en-anchors", ["anchor", "target", "count"], |[anchor, target, count]| {
            let count: u32 = count.parse()?;
            let counts = [count, 0, count * u32::from(is_lower_case(anchor)), 0];
            normalise(target).map_or(Ok(()), |target| counter.add(target.as_bytes(), counts))
        })?;
        Ok(Self(counter))
    }

    /// Counts each of the page's targets once.
    pub fn count(&mut self, page: &Page, genre: Genre) -> Result<()> {
        let mut seen = FxHashSet::default();
        let mut firsts =
            page.links.iter().filter(|link| page.kind == PageKind::Article && seen.insert(&link.target));
        firsts.try_for_each(|link| {
            let case = anchor_case(page, link.span.clone());
            let counts = [true, genre == Genre::News, case == Case::Lower, case == Case::Capital];
            self.0.add(link.target.as_bytes(), counts.map(u32::from))
        })
    }

    /// If the catalog `is_complete`, a target that it lacks is a red link.
    pub fn add_to(self, catalog: &mut Catalog, is_complete: bool) -> Result<()> {
        let mut add_if_known = |(title, counts): (Vec<u8>, Counts)| {
            let title = String::from_utf8(title)?;
            let Some(id) = catalog.titles.find(&title) else { return Ok(Some((counts[0], (title, counts)))) };
            catalog.rows[id as usize].set_links(counts);
            Ok(None)
        };
        let unseen = self.0.finish()?.filter_map(|counted| counted.and_then(&mut add_if_known).transpose());
        for (_, (title, counts)) in most_frequent(unseen, if is_complete { 0 } else { MOST_UNSEEN })? {
            catalog.row_mut(&title).set_links(counts);
        }
        Ok(())
    }
}

impl Row {
    fn set_links(&mut self, counts: Counts) {
        [self.links, self.news, self.lower_links, self.capital_links] = counts;
    }
}
