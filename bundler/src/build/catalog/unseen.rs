//! Link targets that were never seen as articles are mostly redirects that no table lists. This finds their articles.

use anyhow::Result;
use linker_core::Language;
use linker_core::bundle::Class;
use linker_core::candidates::is_company_suffix;
use linker_core::text::{hash, phrase_key};
use rustc_hash::FxHashMap;

use super::{Catalog, Role, Row, RowId};
use crate::build::inputs::Inputs;
use crate::dump::{Page, title::normalise};

fn is_unseen(row: &Row) -> bool {
    row.year == 0 && row.role == Role::Entity && row.qid.is_none()
}

/// Stands for a title apart from case, accents and punctuation. Acronyms stay apart from words.
fn fold(title: &str) -> u64 {
    // Marks make a title of a common word, or are all of it.
    if title.ends_with(['!', '?']) && !title.contains(' ')
        || !title.starts_with(char::is_alphanumeric) && !title.starts_with('"')
    {
        return hash(title);
    }
    hash(&phrase_key(title, None).replace(" 's", "s")) ^ u64::from(!title.contains(char::is_lowercase))
}

/// Adds a redirect to `next` for each unseen title that has an evident article.
pub(super) fn join(catalog: &Catalog, inputs: &Inputs, next: &mut FxHashMap<RowId, RowId>) -> Result<()> {
    let unseen: Vec<_> =
        catalog.rows().filter(|(id, _, row)| is_unseen(row) && !next.contains_key(id)).collect();
    // By folded title: the surest claim to it, the most linked among equals.
    let mut claims: FxHashMap<u64, Option<(u8, u32, RowId)>> =
        unseen.iter().map(|(_, title, _)| (fold(title), None)).collect();
    let mut claim = |name: &str, sureness: u8, target: Option<RowId>| {
        if let Some(target) = target
            && let Some(best) = claims.get_mut(&fold(name))
        {
            *best = (*best).max(Some((
                sureness,
                catalog.row(target).links + catalog.row(target).table_links,
                target,
            )));
        }
        Ok(())
    };
    const SURE: u8 = 2;
    for (id, title, _) in catalog.rows().filter(|(_, _, row)| row.year > 0 && row.role == Role::Entity) {
        claim(title, SURE + 1, Some(id))?;
    }
    inputs.tables.read("en-redirects", ["from", "to", "source"], |[from, to, source]| {
        claim(from, if source == "folded-guess" { SURE - 1 } else { SURE }, catalog.titles.find(to))
    })?;
    inputs.tables.read("en-aliases", ["alias", "title"], |[alias, title]| {
        claim(alias, 0, catalog.titles.find(title))
    })?;

    inputs.tables.read("en-derivations", ["word", "derived", "derived_pos"], |[noun, derived, pos]| {
        let noun = normalise(noun).and_then(|noun| catalog.titles.find(&noun));
        claim(derived, 0, noun.filter(|&noun| pos == "adj" && catalog.row(noun).year > 0))
    })?;

    let piped = piped_targets(catalog, inputs)?;
    for (id, title, row) in unseen {
        let claim = claims[&fold(title)].filter(|&(_, _, target)| target != id);
        let sure = claim.filter(|claim| claim.0 >= SURE).map(|claim| claim.2);
        let likely = || {
            let guesses = [piped.get(&id).copied(), claim.map(|claim| claim.2)].into_iter().flatten();
            let is_likely = |&target: &RowId| {
                let (other, other_title) = (catalog.row(target), catalog.title(target));
                // A common noun is not the album that is named after it, nor a list that has it as a heading.
                let is_alike = row.lower_links <= row.capital_links
                    || 2 * other.lower_links >= other.capital_links.max(1);
                is_alike
                    && (!other_title.starts_with("List of") || title.contains(' '))
                    && row.description.is_empty()
                    && 3 * (other.links + other.table_links) >= row.links
            };
            guesses.chain(respelt(catalog, title, next)).find(is_likely)
        };
        let target = sure.or_else(likely);
        next.extend(target.map(|target| (id, target)));
    }
    Ok(())
}

/// Where other editors use an unseen title as an anchor, the one article that they mostly pipe it to.
fn piped_targets(catalog: &Catalog, inputs: &Inputs) -> Result<FxHashMap<RowId, RowId>> {
    let pair = |anchor: &str, target: &str| {
        let from = catalog.titles.find(&normalise(anchor)?).filter(|&from| is_unseen(catalog.row(from)))?;
        Some((from, catalog.titles.find(target).filter(|&to| catalog.row(to).year > 0)?))
    };
    let mut counts: FxHashMap<(RowId, RowId), u32> = FxHashMap::default();
    let in_page = |page: &Page| {
        page.links
            .iter()
            .filter_map(|link| pair(&page.text[link.span.clone()], &link.target))
            .collect::<Vec<_>>()
    };
    inputs.scan(
        Language::En,
        |pages, _| pages.iter().flat_map(in_page).collect::<Vec<_>>(),
        |pairs| {
            pairs.into_iter().for_each(|pair| *counts.entry(pair).or_default() += 1);
            Ok(())
        },
    )?;
    inputs.tables.read("en-anchors", ["anchor", "target", "count"], |[anchor, target, count]| {
        if let Some(pair) = pair(anchor, target) {
            *counts.entry(pair).or_default() += count.parse::<u32>()?;
        }
        Ok(())
    })?;
    let mut totals: FxHashMap<RowId, u32> = FxHashMap::default();
    counts.iter().for_each(|(&(from, _), count)| *totals.entry(from).or_default() += count);
    let is_usual = |&((from, _), count): &((RowId, RowId), u32)| {
        count >= 2 && 3 * count > 2 * totals[&from] && 3 * count >= catalog.row(from).links
    };
    Ok(counts.into_iter().filter(is_usual).map(|(pair, _)| pair).collect())
}

/// The article whose title differs by a plural, a "The", a legal form or its own region.
fn respelt(catalog: &Catalog, title: &str, next: &FxHashMap<RowId, RowId>) -> Option<RowId> {
    let article = |title: &str| {
        catalog
            .titles
            .find(title)
            .map(|id| next.get(&id).copied().unwrap_or(id))
            .filter(|&id| catalog.row(id).year > 0 && catalog.row(id).role == Role::Entity)
    };

    let (start, last) = title.rsplit_once(' ').unwrap_or(("", title));
    let is_common = |&id: &RowId| catalog.row(id).lower_links > catalog.row(id).capital_links;
    let singular = title.strip_suffix('s').and_then(article).filter(is_common);
    let with_article = || {
        title
            .strip_prefix("The ")
            .map_or_else(|| article(&format!("The {title}")), article)
            .filter(|_| start.contains(' '))
    };
    let company = || {
        is_company_suffix(&phrase_key(last, None))
            .then(|| article(start.trim_end_matches(',')))
            .flatten()
            .filter(|&id| {
                catalog.row(id).class == Class::Org
                    || start.contains([' ', '&']) && catalog.row(id).class == Class::Unknown
            })
    };
    let place = || {
        title.split_once(", ").and_then(|(town, region)| {
            article(town).filter(|&id| catalog.row(id).description.contains(region))
        })
    };
    singular.or_else(with_article).or_else(company).or_else(place)
}
