//! The SQL dumps `page`, `page_props`, `redirect` and `langlinks`, joined by page id.

mod rows;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rows::Table;

use super::title;

const ARTICLE_NAMESPACE: &str = "0";

/// What a dump says of a title in the article namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact<'a> {
    /// It has a page that is no redirect.
    Exists,
    /// Its Wikidata item: 90 for `Q90`.
    Qid(u32),
    Description(&'a str),
    Disambiguation,
    RedirectsTo(&'a str),
    /// The same subject has this title in another language's Wikipedia.
    Translation {
        language: &'a str,
        title: &'a str,
    },
}

/// Whether the file is named as SQL dumps are: `….sql`, perhaps compressed.
pub fn is_sql(path: &Path) -> bool {
    super::source(path).name.rsplit('.').take(2).any(|extension| extension == "sql")
}

/// The language of the wiki that a dump's name starts with: `es` for `eswiki-20261101-page.sql.gz`.
pub fn language(path: &Path) -> Result<String> {
    let name = super::source(path).name;
    let (language, _) = name.split_once("wiki-").with_context(|| {
        format!(
            "cannot tell the wiki of {}: keep its name, such as enwiki-20261101-page.sql.gz",
            path.display()
        )
    })?;
    Ok(language.to_owned())
}

/// Checks from their headers that these are one wiki's dumps, as [`read_facts`] needs them.
pub fn check(paths: &[PathBuf]) -> Result<()> {
    open(paths).map(drop)
}

/// Calls `visit` with each title and fact in one wiki's dumps. They may come in any order, and `page`
/// must be among them; its facts come first.
pub fn read_facts(paths: &[PathBuf], mut visit: impl FnMut(&str, Fact) -> Result<()>) -> Result<()> {
    let (pages, others) = open(paths)?;
    let Some(pages) = pages else { return Ok(()) };
    let titles = read_pages(pages, &mut visit)?;
    others.into_iter().try_for_each(|(table, read)| {
        read(table, &mut |id, fact| titles.get(page_id(id)?).map_or(Ok(()), |title| visit(title, fact)))
    })
}

type WithReader = (Table, fn(Table, VisitById) -> Result<()>);

/// The `page` table, and the others with their readers.
fn open(paths: &[PathBuf]) -> Result<(Option<Table>, Vec<WithReader>)> {
    let (mut pages, mut others) = (None, Vec::<WithReader>::new());
    for path in paths {
        let (table, path) = (Table::open(path)?, path.display());
        let name = table.name.clone();
        let is_second =
            pages.iter().chain(others.iter().map(|other| &other.0)).any(|other| other.name == name);
        match name.as_str() {
            _ if is_second => bail!("{path} is a second `{name}` dump of its wiki: give one"),
            "page" => pages = Some(table),
            "page_props" => others.push((table, read_properties)),
            "redirect" => others.push((table, read_redirects)),
            "langlinks" => others.push((table, read_translations)),
            _ => bail!(
                "{path} holds the table `{name}`; only page, page_props, redirect and langlinks are read"
            ),
        }
    }
    if let (None, Some(path)) = (&pages, paths.first()) {
        bail!("{} names pages by number: give the wiki's page.sql.gz of the same date too", path.display());
    }
    Ok((pages, others))
}

/// Titles by page id, in one string: English has some twenty million with its redirects.
#[derive(Default)]
struct Titles {
    text: String,
    /// Each page's id, and the length and start of its title. Sorted.
    index: Vec<(u32, u8, usize)>,
}

impl Titles {
    fn get(&self, id: u32) -> Option<&str> {
        let (_, length, start) = self.index[self.index.binary_search_by_key(&id, |entry| entry.0).ok()?];
        Some(&self.text[start..][..length.into()])
    }
}

fn page_id(value: &str) -> Result<u32> {
    value.parse().with_context(|| format!("{value:?} is no page id"))
}

fn read_pages(table: Table, visit: &mut impl FnMut(&str, Fact) -> Result<()>) -> Result<Titles> {
    let mut titles = Titles::default();
    let columns = ["page_id", "page_namespace", "page_title", "page_is_redirect"];
    table.read(columns, |[id, namespace, name, is_redirect]| {
        let Some(title) = article(namespace, name) else { return Ok(()) };
        titles.index.push((page_id(id)?, title.len().try_into()?, titles.text.len()));
        titles.text.push_str(&title);
        if is_redirect == "0" { visit(&title, Fact::Exists) } else { Ok(()) }
    })?;
    titles.index.sort_unstable();
    Ok(titles)
}

fn article(namespace: &str, name: &str) -> Option<String> {
    (namespace == ARTICLE_NAMESPACE).then(|| title::normalise(name))?
}

/// Takes a page id and a fact.
type VisitById<'a> = &'a mut dyn FnMut(&str, Fact) -> Result<()>;

fn read_properties(table: Table, visit: VisitById) -> Result<()> {
    table.read(["pp_page", "pp_propname", "pp_value"], |[id, property, value]| {
        let fact = match property {
            "wikibase_item" => value.trim_start_matches(['Q', 'q']).parse().ok().map(Fact::Qid),
            "wikibase-shortdesc" if !value.is_empty() => Some(Fact::Description(value)),
            "disambiguation" => Some(Fact::Disambiguation),
            _ => None,
        };
        fact.map_or(Ok(()), |fact| visit(id, fact))
    })
}

fn read_redirects(table: Table, visit: VisitById) -> Result<()> {
    table.read(
        ["rd_from", "rd_namespace", "rd_title", "rd_interwiki"],
        |[id, namespace, name, other_wiki]| {
            let target = article(namespace, name).filter(|_| other_wiki.is_empty());
            target.map_or(Ok(()), |target| visit(id, Fact::RedirectsTo(&target)))
        },
    )
}

fn read_translations(table: Table, visit: VisitById) -> Result<()> {
    table.read(["ll_from", "ll_lang", "ll_title"], |[id, language, name]| {
        // A link to a section leads to a part of some other subject.
        let title = title::normalise(name).filter(|_| !name.contains('#'));
        title.map_or(Ok(()), |title| visit(id, Fact::Translation { language, title: &title }))
    })
}
