//! Every English title that the inputs name, and the entity that each stands for.

mod classes;
mod disambiguations;
mod links;
mod nouns;
pub mod ranking;
mod redirects;
pub mod title_parts;
mod titles;
mod unseen;

use anyhow::Result;
use linker_core::Language;
use linker_core::bundle::{Class, trait_of};
use serde::{Deserialize, Serialize};

use self::links::Links;
use self::titles::Titles;
use super::cache::Key;
use super::inputs::{Genre, Inputs};
use crate::dump::{Page, PageKind, sql::Fact};

/// Indexes the catalog. A bundle's entity ids are other numbers: see [`ranking`].
pub type RowId = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Entity,
    Redirect(RowId),
    Disambiguation,
}

/// What the inputs say of one title. An entity's counts include those of its redirects.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    pub role: Role,
    pub qid: Option<u32>,
    pub class: Class,
    pub traits: u8,
    /// The latest year in which it was seen to be an article, or 0.
    pub year: u16,
    pub has_page: bool,
    pub editions: u16,
    pub views: u32,
    /// Pages that link to it, by the title table, which counts navigation boxes and citations too.
    pub table_links: u32,
    /// Pages whose text or tables link to it.
    pub links: u32,
    pub news: u32,
    /// Links in running text whose anchor is in lower case, and capitalised inside a sentence.
    pub lower_links: u32,
    pub capital_links: u32,
    /// Redirects, aliases and language links.
    pub names: u32,
    pub description: Box<str>,
    /// The infobox and the categories, a line each. Dropped once the class is known.
    clues: Box<str>,
}

impl Row {
    pub fn is_described(&self) -> bool {
        self.qid.is_some() || !self.description.is_empty()
    }

    /// One person, and not a people.
    pub fn is_person(&self) -> bool {
        self.class == Class::Per && self.traits & trait_of::CULTURE == 0
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Catalog {
    titles: Titles,
    rows: Vec<Row>,
}

impl Catalog {
    pub fn key(inputs: &Inputs) -> Result<Key> {
        let code = code!(
            "mod.rs",
            "classes.rs",
            "disambiguations.rs",
            "links.rs",
            "nouns.rs",
            "redirects.rs",
            "title_parts.rs",
            "titles.rs",
            "unseen.rs"
        );
        Key::of(&(code, inputs.key(Language::En)?))
    }

    pub fn build(inputs: &Inputs) -> Result<Self> {
        let build = || {
            let mut catalog = Self::default();
            catalog.read_tables(inputs)?;
            let mut edges = Vec::new();
            catalog.read_sql(inputs, &mut edges)?;
            let mut links = Links::new(inputs)?;
            for &(ref corpus, genre) in inputs.corpora(Language::En) {
                corpus.scan(std::convert::identity, |pages| {
                    for page in pages {
                        if !inputs.is_held_out(&page, genre, Language::En) {
                            links.count(&page, genre)?;
                        }
                        if genre == Genre::Article {
                            catalog.add_page(page, &mut edges);
                        }
                    }
                    Ok(())
                })?;
            }
            links.add_to(&mut catalog, inputs.sql.has(Language::En))?;
            redirects::resolve(&mut catalog, edges, inputs)?;
            classes::assign(&mut catalog);
            Ok(catalog)
        };
        Ok(inputs.cache.stage("catalog", &Self::key(inputs)?, build)?.0)
    }

    fn intern(&mut self, title: &str) -> RowId {
        self.titles.find(title).unwrap_or_else(|| {
            self.rows.push(Row::default());
            self.titles.push(title)
        })
    }

    fn row_mut(&mut self, title: &str) -> &mut Row {
        let id = self.intern(title);
        &mut self.rows[id as usize]
    }

    fn read_tables(&mut self, inputs: &Inputs) -> Result<()> {
        let columns = ["title", "qid", "wikis", "views", "class", "disambiguation", "links", "year"];
        inputs.tables.read(
            "en-titles",
            columns,
            |[title, qid, wikis, views, class, disambiguation, links, year]| {
                *self.row_mut(title) = Row {
                    role: if disambiguation == "1" { Role::Disambiguation } else { Role::Entity },
                    qid: qid.trim_start_matches('Q').parse().ok(),
                    class: if class == "CONCEPT" {
                        Class::Concept
                    } else {
                        class.parse().map_or(Class::Unknown, linker_core::EntityType::into)
                    },
                    year: year.parse().unwrap_or(0),
                    editions: wikis.parse().unwrap_or(0),
                    views: views.parse().unwrap_or(0),
                    table_links: links.parse().unwrap_or(0),
                    ..Row::default()
                };
                Ok(())
            },
        )?;
        inputs.tables.read("en-descriptions", ["title", "description"], |[title, description]| {
            self.row_mut(title).description = description.into();
            Ok(())
        })?;
        inputs.tables.read("en-aliases", ["title"], |[title]| {
            self.row_mut(title).names += 1;
            Ok(())
        })
    }

    fn read_sql(&mut self, inputs: &Inputs, edges: &mut Vec<(RowId, RowId)>) -> Result<()> {
        let (year, mut translations) = (inputs.sql.year(Language::En), Vec::<u16>::new());
        inputs.sql.read(Language::En, |title, fact| {
            let id = self.intern(title);
            let row = &mut self.rows[id as usize];
            match fact {
                Fact::Exists => row.year = row.year.max(year.unwrap_or(1)),
                Fact::Qid(qid) => row.qid = Some(qid),
                Fact::Description(description) => row.description = description.into(),
                Fact::Disambiguation => row.role = Role::Disambiguation,
                Fact::RedirectsTo(target) => edges.push((id, self.intern(target))),
                Fact::Translation { .. } => {
                    translations.resize(translations.len().max(id as usize + 1), 0);
                    let count = &mut translations[id as usize];
                    *count = count.saturating_add(1);
                    row.editions = row.editions.max(count.saturating_add(1));
                }
            }
            Ok(())
        })
    }

    fn add_page(&mut self, page: Page, edges: &mut Vec<(RowId, RowId)>) {
        let id = self.intern(&page.title);
        match page.kind {
            PageKind::Redirect(target) => edges.push((id, self.intern(&target))),
            PageKind::Disambiguation => {
                // Titles change their meaning: an old disambiguation page may be an article now.
                let row = &mut self.rows[id as usize];
                if row.class == Class::Unknown || row.qid.is_none() && row.description.is_empty() {
                    row.role = Role::Disambiguation;
                }
            }
            PageKind::Article if page.title_guessed => {}
            PageKind::Article => {
                let row = &mut self.rows[id as usize];
                row.has_page = true;
                row.year = row.year.max(page.year.unwrap_or(1));
                row.clues = classes::clues(&page).into();
                if let Some(description) = page.description {
                    row.description = description.into();
                }
            }
        }
    }

    pub fn title(&self, id: RowId) -> &str {
        self.titles.get(id)
    }

    pub fn row(&self, id: RowId) -> &Row {
        &self.rows[id as usize]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = (RowId, &str, &Row)> {
        (0..self.rows.len() as RowId).map(|id| (id, self.title(id), self.row(id)))
    }

    /// The entity that a title stands for; `None` for an unknown title or a disambiguation page.
    pub fn resolve(&self, title: &str) -> Option<RowId> {
        let id = self.titles.find(title)?;
        match self.row(id).role {
            Role::Entity => Some(id),
            Role::Redirect(target) => Some(target),
            Role::Disambiguation => None,
        }
    }

    /// The entity that a page is about, if it is about one.
    pub fn subject(&self, page: &Page, genre: Genre) -> Option<RowId> {
        self.resolve(&page.title).filter(|_| genre == Genre::Article && !page.title_guessed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Capital,
    Lower,
    /// Only the first letter is a capital, and the place calls for one.
    Unknown,
}

pub fn is_lower_case(anchor: &str) -> bool {
    anchor.contains(char::is_lowercase) && !anchor.contains(char::is_uppercase)
}

impl Case {
    /// The case of a title, a table cell or the first words of a sentence.
    pub fn at_start(name: &str) -> Self {
        match name {
            _ if is_lower_case(name) => Self::Lower,
            _ if name.chars().skip(1).any(char::is_uppercase) => Self::Capital,
            _ => Self::Unknown,
        }
    }
}

pub fn anchor_case(page: &Page, span: std::ops::Range<usize>) -> Case {
    let before = page.text[..span.start].trim_end_matches(' ');
    match Case::at_start(&page.text[span]) {
        Case::Unknown if !before.is_empty() && !before.ends_with(['.', '\n']) => Case::Capital,
        case => case,
    }
}
