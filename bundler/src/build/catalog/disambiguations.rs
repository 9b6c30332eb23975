//! Tells disambiguation pages from articles, where a partial dump leaves most unmarked and marks some wrongly.

use linker_core::bundle::Class;
use rustc_hash::FxHashMap;

use super::title_parts::{split_brackets, split_qualifier};
use super::{Catalog, Role, Row, RowId};

const DESCRIPTIONS: [&str; 5] =
    ["Topics referred to by the same term", "may refer to", "Name list", "Surname list", "Family name"];

/// The titles that add a qualifier to a bare one.
#[derive(Clone, Copy, Default)]
struct Namesakes {
    links: u32,
    year: u16,
}

pub(super) fn mark(catalog: &mut Catalog) {
    let mut namesakes: FxHashMap<RowId, Namesakes> = FxHashMap::default();
    for (_, title, row) in catalog.rows().filter(|(_, _, row)| row.role == Role::Entity) {
        let (base, qualifier) = split_qualifier(title);
        if !qualifier.is_empty()
            && let Some(bare) = catalog.titles.find(base)
        {
            let others = namesakes.entry(bare).or_default();
            *others = Namesakes { links: others.links + row.links, year: others.year.max(row.year) };
        }
    }
    for (row, id) in catalog.rows.iter_mut().zip(0..) {
        let (title, others) = (catalog.titles.get(id), namesakes.get(&id).copied().unwrap_or_default());
        row.role = match row.role {
            Role::Redirect(_) => continue,
            _ if says_so(title, row) => Role::Disambiguation,
            Role::Entity if is_outlinked(row, others) => Role::Disambiguation,
            Role::Disambiguation if is_article_now(row, others) => Role::Entity,
            role => role,
        }
    }
}

fn says_so(title: &str, row: &Row) -> bool {
    let is_all_it_says = |text: &&str| row.description.starts_with(text) && !row.has_page;
    matches!(split_brackets(title).1, "disambiguation" | "surname" | "given name" | "name")
        || row.description.contains("disambiguation page")
        || title != "Surname" && DESCRIPTIONS.iter().any(is_all_it_says)
}

/// A bare title of which nothing is known, beside namesakes that get the links.
fn is_outlinked(row: &Row, others: Namesakes) -> bool {
    let unknown =
        !row.is_described() && !row.has_page && matches!(row.class, Class::Unknown | Class::Concept);
    let is_in_use = row.links >= 8 && row.year + 1 >= others.year && row.year > 0;
    unknown && !is_in_use && others.links > 3 * row.links + 3
}

/// The title table's marks are of mixed years. Editors mend links to a disambiguation page, so it has few.
fn is_article_now(row: &Row, others: Namesakes) -> bool {
    let is_primary =
        row.links >= 15 && row.links > 2 * others.links && (row.editions >= 10 || row.year >= 2024);
    row.table_links > 0 && (row.has_page || is_primary)
}
