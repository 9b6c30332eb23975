//! Decides which titles are one entity, from sources of different years that disagree.

use anyhow::Result;
use linker_core::bundle::Class;
use rustc_hash::FxHashMap;

use super::{Catalog, Role, Row, RowId, disambiguations, unseen};
use crate::build::inputs::Inputs;

const LONGEST_CHAIN: usize = 16;

/// `edges` are the dumps' own redirects.
pub(super) fn resolve(catalog: &mut Catalog, edges: Vec<(RowId, RowId)>, inputs: &Inputs) -> Result<()> {
    let mut next: FxHashMap<RowId, RowId> = FxHashMap::default();
    for (from, to) in edges {
        // A title that was an article later than its target has since become one, or is the newer name.
        if catalog.row(from).year <= catalog.row(to).year || !catalog.row(from).is_described() {
            next.insert(from, to);
        }
    }

    inputs.tables.read("en-redirects", ["from", "to", "source"], |[from, to, source]| {
        let to = catalog.intern(to);
        catalog.rows[to as usize].names += 1;

        if !source.starts_with("folded")
            && let Some(from) = catalog.titles.find(from)
        {
            next.insert(from, to);
        }
        Ok(())
    })?;
    unseen::join(catalog, inputs, &mut next)?;
    join_equal_ids(catalog, &mut next);

    let mut redirects: Vec<_> = next.keys().map(|&from| (from, end_of_chain(catalog, &next, from))).collect();
    redirects.sort_unstable();
    prefer_seen_titles(catalog, &mut redirects);
    for &(from, to) in redirects.iter().filter(|(from, to)| from != to) {
        let old = std::mem::take(&mut catalog.rows[from as usize]);
        catalog.rows[to as usize].absorb(old);
        catalog.rows[from as usize].role = Role::Redirect(to);
    }
    disambiguations::mark(catalog);
    for (from, to) in redirects {
        if catalog.row(to).role == Role::Disambiguation {
            catalog.rows[from as usize].role = Role::Disambiguation;
        }
    }
    Ok(())
}

fn recency(catalog: &Catalog, id: RowId) -> (u16, u32, RowId) {
    (catalog.row(id).year, catalog.row(id).table_links, id)
}

fn join_equal_ids(catalog: &Catalog, next: &mut FxHashMap<RowId, RowId>) {
    let mut newest: FxHashMap<u32, RowId> = FxHashMap::default();
    for (id, _, row) in catalog.rows() {
        let Some(qid) = row.qid.filter(|_| !next.contains_key(&id)) else { continue };
        let other = newest.entry(qid).or_insert(id);
        let (old, new) =
            if recency(catalog, *other) < recency(catalog, id) { (*other, id) } else { (id, *other) };
        *other = new;
        if old != new {
            next.insert(old, new);
        }
    }
}

/// Where a chain ends at a title that was never seen as an article, one of its redirects that was takes its place.
fn prefer_seen_titles(catalog: &Catalog, redirects: &mut Vec<(RowId, RowId)>) {
    let mut seen: FxHashMap<RowId, RowId> = FxHashMap::default();
    let is_article = |id| catalog.row(id).year > 0 && catalog.row(id).role == Role::Entity;
    for &(from, to) in redirects.iter().filter(|&&(from, to)| is_article(from) && catalog.row(to).year == 0) {
        let best = seen.entry(to).or_insert(from);
        *best = std::cmp::max_by_key(*best, from, |&id| (catalog.row(id).editions, recency(catalog, id)));
    }
    redirects.iter_mut().for_each(|(_, to)| *to = seen.get(to).copied().unwrap_or(*to));
    redirects.extend(seen);
    redirects.sort_unstable();
    redirects.dedup();
}

/// A cycle ends at its newest title.
fn end_of_chain(catalog: &Catalog, next: &FxHashMap<RowId, RowId>, from: RowId) -> RowId {
    let chain: Vec<RowId> =
        std::iter::successors(Some(from), |id| next.get(id).copied()).take(2 * LONGEST_CHAIN).collect();
    let ends =
        if chain.len() == 2 * LONGEST_CHAIN { &chain[LONGEST_CHAIN..] } else { &chain[chain.len() - 1..] };
    ends.iter().copied().max_by_key(|&id| recency(catalog, id)).unwrap_or(from)
}

impl Row {
    fn absorb(&mut self, redirect: Row) {
        self.links += redirect.links;
        self.news += redirect.news;
        self.lower_links += redirect.lower_links;
        self.capital_links += redirect.capital_links;
        self.names += redirect.names + u32::from(redirect.year == 0 && redirect.table_links == 0);
        self.table_links += redirect.table_links;
        self.editions = self.editions.max(redirect.editions);
        self.views = self.views.max(redirect.views);
        self.has_page |= redirect.has_page;
        self.qid = self.qid.or(redirect.qid);
        if self.class == Class::Unknown {
            self.class = redirect.class;
        }
        if self.description.is_empty() {
            self.description = redirect.description;
        }
        if self.clues.is_empty() {
            self.clues = redirect.clues;
        }
    }
}
