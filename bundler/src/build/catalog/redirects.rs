//! Decides which titles are one entity, from sources of different years that disagree.

use anyhow::Result;
use linker_core::bundle::Class;
use rustc_hash::FxHashMap;

use super::title_parts::{split_brackets, split_qualifier};
use super::{Catalog, Role, Row, RowId, unseen};
use crate::build::inputs::Inputs;

const LONGEST_CHAIN: usize = 16;

/// `edges` are the dumps' own redirects.
pub(super) fn resolve(catalog: &mut Catalog, edges: Vec<(RowId, RowId)>, inputs: &Inputs) -> Result<()> {
    let mut next: FxHashMap<RowId, RowId> = FxHashMap::default();
    for (from, to) in edges {
        // A title that was an article later than its target has since become one, or is the newer name.
        if catalog.row(from).year <= catalog.row(to).year || !is_described(catalog.row(from)) {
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
    for &(from, to) in redirects.iter().filter(|(from, to)| from != to) {
        let old = std::mem::take(&mut catalog.rows[from as usize]);
        catalog.rows[to as usize].absorb(old);
        catalog.rows[from as usize].role = Role::Redirect(to);
    }
    mark_disambiguations(catalog);
    for (from, to) in redirects {
        if catalog.row(to).role == Role::Disambiguation {
            catalog.rows[from as usize].role = Role::Disambiguation;
        }
    }
    Ok(())
}

fn is_described(row: &Row) -> bool {
    row.qid.is_some() || !row.description.is_empty()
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

/// A cycle ends at its newest title.
fn end_of_chain(catalog: &Catalog, next: &FxHashMap<RowId, RowId>, from: RowId) -> RowId {
    let chain: Vec<RowId> =
        std::iter::successors(Some(from), |id| next.get(id).copied()).take(2 * LONGEST_CHAIN).collect();
    let ends =
        if chain.len() == 2 * LONGEST_CHAIN { &chain[LONGEST_CHAIN..] } else { &chain[chain.len() - 1..] };
    ends.iter().copied().max_by_key(|&id| recency(catalog, id)).unwrap_or(from)
}

/// Most disambiguation pages are unmarked. They show as a bare title of which nothing is known,
/// beside a qualified namesake that gets the links.
fn mark_disambiguations(catalog: &mut Catalog) {
    const DESCRIPTIONS: [&str; 6] = [
        "Topics referred to by the same term",
        "disambiguation page",
        "may refer to",
        "Name list",
        "Surname list",
        "Family name",
    ];
    let mut namesake_links: FxHashMap<RowId, u32> = FxHashMap::default();
    for (_, title, row) in catalog.rows().filter(|(_, _, row)| row.role == Role::Entity) {
        let (base, qualifier) = split_qualifier(title);
        if !qualifier.is_empty()
            && let Some(bare) = catalog.titles.find(base)
        {
            *namesake_links.entry(bare).or_default() += row.links;
        }
    }
    for (row, id) in catalog.rows.iter_mut().zip(0..).filter(|(row, _)| row.role == Role::Entity) {
        let title = catalog.titles.get(id);
        let unknown =
            !is_described(row) && !row.has_page && matches!(row.class, Class::Unknown | Class::Concept);
        let outlinked = namesake_links.get(&id).is_some_and(|&links| links > 3 * row.links + 3);
        if unknown && outlinked
            || matches!(split_brackets(title).1, "disambiguation" | "surname" | "given name" | "name")
            || title != "Surname" && DESCRIPTIONS.iter().any(|text| row.description.contains(text))
        {
            row.role = Role::Disambiguation;
        }
    }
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
