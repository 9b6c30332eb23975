//! A pack's lexicon. Where the language has few links of its own, it borrows counts from English, so that
//! one set of weights serves every language.

use anyhow::Result;
use linker_core::Language;
use linker_core::bundle::{Class, origin, trait_of};
use linker_core::language::{Cost, Pack, spell, spelling_limit};
use linker_core::text::phrase_key;
use rustc_hash::FxHashSet;

use super::sources::Sources;
use super::{chinese_names, institutions, spanish_names, usage};
use crate::build::catalog::ranking::popularity;
use crate::build::catalog::title_parts::{split_brackets, split_qualifier};
use crate::build::catalog::{Case, is_lower_case};
use crate::build::lexicon::{Entry, Names};
use crate::dump::title::normalise;

/// A dump of this many articles has enough links of its own.
const AMPLE_ARTICLES: f32 = 100_000.0;
/// The share of an entity's English links that a name of each origin is credited with.
const BORROWED_SHARES: [(u8, f32); 6] = [
    (origin::TITLE, 0.5),
    (origin::BASE_TITLE, 0.2),
    (origin::DEMONYM, 0.05),
    (origin::ALIAS, 0.05),
    (origin::REDIRECT, 0.05),
    (origin::PART, 0.01),
];
/// Lists of aliases hold loose synonyms, which must not outweigh a title.
const MOST_ALIAS_LINKS: f32 = 12.0;
/// How many of an English entry's entities a translation of it takes.
const BORROWED_POSTINGS: usize = 7;

/// A word that is a title already takes this much less from the dictionary.
const BESIDE_TITLE: f32 = 0.1;
/// Dictionaries give adjectives with this Chinese particle, which is no part of a name.
const POSSESSIVE: char = '的';
const SPELLINGS_PER_WORD: usize = 3;

struct Collector<'a> {
    sources: &'a Sources<'a>,
    names: Names<'a>,
    /// From 1, without a dump, to 0.
    borrowing: f32,
}

pub fn lexicon(sources: &Sources, pack: &Pack, spellings: &[(String, String)]) -> Result<Vec<Entry>> {
    let names = Names::new(sources.inputs, sources.language, sources.segmenter());
    let borrowing = (1.0 - sources.articles as f32 / AMPLE_ARTICLES).max(0.0);
    let mut collector = Collector { sources, names, borrowing };
    collector.add_links()?;
    collector.add_titles()?;
    collector.add_dictionary()?;
    if sources.language == Language::Zh {
        collector.add_transliterations(pack, spellings)?;
    }
    for (name, entity, links) in institutions::find(sources, pack) {
        collector.names.add_links(
            &name,
            entity,
            origin::PART,
            Case::Capital,
            (links as f32 * borrowing) as u32,
        )?;
    }
    let mut entries = collector.names.finish(sources.knowledge, 0.1)?;
    for entry in &mut entries {
        usage::complete(entry, sources);
        reprice(entry, sources);
    }
    Ok(entries)
}

impl Collector<'_> {
    fn add_links(&mut self) -> Result<()> {
        let sources = self.sources;
        self.names.add_corpus(|title| sources.entity(title))?;
        let columns = ["anchor", "target", "count"];
        sources.inputs.tables.read(&sources.table("anchors"), columns, |[anchor, target, count]| {
            let Some(entity) = normalise(target).and_then(|target| sources.entity(&target)) else {
                return Ok(());
            };
            let anchor = if anchor.is_empty() { split_brackets(target).0 } else { anchor };
            self.names.add_links(anchor, entity, 0, Case::at_start(anchor), count.parse()?)
        })
    }

    fn add_titles(&mut self) -> Result<()> {
        let sources = self.sources;
        let abbreviations = chinese_names::Abbreviations::new(sources);
        let places = chinese_names::places(sources);
        for &(ref title, entity, origins) in &sources.names {
            let (name, row) = (split_qualifier(title).0, sources.knowledge.row(entity));
            let mut forms = match sources.language {
                _ if origins == origin::DEMONYM => Vec::new(),
                Language::Zh => chinese_names::short_forms(name, row, sources, &places, &abbreviations),
                _ => spanish_names::short_forms(name, row),
            };
            let origins =
                if name != title && origins == origin::TITLE { origin::BASE_TITLE } else { origins };
            forms.extend(
                (name != split_brackets(title).0).then(|| (split_brackets(title).0.to_owned(), origins)),
            );
            forms.push((name.to_owned(), origins));
            forms.iter().try_for_each(|(form, origins)| self.add_name(form, entity, *origins))?;
        }
        Ok(())
    }

    /// The table's spellings, and the model's for the foreign names in the word list. The linker then has
    /// few left to spell itself.
    fn add_transliterations(&mut self, pack: &Pack, spellings: &[(String, String)]) -> Result<()> {
        let sources = self.sources;
        spellings.iter().try_for_each(|(name, latin)| self.borrow_entry(name, latin, Case::Capital, 0.5))?;
        let Some(chinese) = &sources.chinese else { return Ok(()) };
        let is_foreign =
            |word: &str| word.chars().all(|character| chinese.name_costs(character).foreign < Cost::nats(8));
        for (word, _) in sources.words.iter().filter(|(word, uses)| uses.count >= 5 && is_foreign(word)) {
            let is_common = sources
                .dictionary
                .get(word)
                .is_some_and(|forms| forms.iter().any(|form| is_lower_case(form)));
            if !is_common && word.chars().nth(1).is_some() {
                let mut found =
                    spell(pack.transliterations(), word, sources.english, spelling_limit(word) * 2 / 3);
                found.retain(|spelling| {
                    spelling.text.len() > 3 && sources.english.entry_at(spelling.cursor).is_some()
                });
                for spelling in found
                    .iter()
                    .take(SPELLINGS_PER_WORD)
                    .filter(|spelling| spelling.cost <= found[0].cost + Cost::nats(2).wide())
                {
                    self.borrow_entry(word, std::str::from_utf8(&spelling.text)?, Case::Capital, 0.2)?;
                }
            }
        }
        Ok(())
    }

    fn add_name(&mut self, name: &str, entity: u32, origins: u8) -> Result<()> {
        if name.ends_with(POSSESSIVE) && origins != origin::TITLE {
            return Ok(());
        }
        let share = BORROWED_SHARES.iter().find(|(flag, _)| origins & flag != 0).map_or(0.0, |row| row.1);
        let links = self.sources.knowledge.row(entity).links as f32 * share * self.borrowing;
        let links = if origins & (origin::TITLE | origin::BASE_TITLE) == 0 {
            links.min(MOST_ALIAS_LINKS)
        } else {
            links
        };
        self.names.add_links(name, entity, origins, Case::Unknown, links as u32)
    }

    fn add_dictionary(&mut self) -> Result<()> {
        let sources = self.sources;
        let least_uses = if sources.language == Language::Zh { 20 } else { 2 };
        let titles: FxHashSet<String> =
            sources.titled_entities().map(|(title, _)| sources.key(title)).collect();
        for (word, forms) in sources.dictionary.iter().filter(|(word, _)| !word.ends_with(POSSESSIVE)) {
            let share = 0.4 / forms.len() as f32 * if titles.contains(word) { BESIDE_TITLE } else { 1.0 };
            for form in forms {
                let case = if is_lower_case(form) { Case::Lower } else { Case::Capital };
                if case == Case::Capital || sources.count(word) >= least_uses {
                    self.borrow_entry(word, &phrase_key(form, None), case, share)?;
                }
            }
        }
        Ok(())
    }

    /// Gives `name` the entities that English writes as `key` in that case, with a share of their links.
    fn borrow_entry(&mut self, name: &str, key: &str, case: Case, share: f32) -> Result<()> {
        let (sources, english) = (self.sources, self.sources.english);
        let Some(entry) = english.get(key) else { return Ok(()) };
        let most = if case == Case::Lower { 1 } else { BORROWED_POSTINGS };
        let postings = english.postings(entry).filter(|posting| {
            let row = sources.knowledge.row(posting.entity);
            // Chinese says "team" where it means one.
            let is_unnamed_team = sources.language == Language::Zh
                && row.traits & trait_of::TEAM != 0
                && sources.english_title(posting.entity).contains(" national ");
            (row.class == Class::Concept) == (case == Case::Lower) && !is_unnamed_team
        });
        for (rank, posting) in postings.take(most).enumerate() {
            let (links, origins) = match case {
                Case::Lower if posting.origins & (origin::TITLE | origin::SENSE) == 0 => continue,
                Case::Lower => (posting.lower_links, origin::SENSE),
                _ if rank == 0 && posting.origins & origin::PART == 0 => {
                    (posting.capital_links, origin::ALIAS)
                }
                _ => (posting.capital_links, origin::PART),
            };
            let links = (links.count() * share * self.borrowing).round() as u32;
            self.names.add_links(name, posting.entity, origins, case, links)?;
        }
        Ok(())
    }
}

/// A pack cannot hold every title. A phrase is worth more if the language uses it, and less if the English
/// lexicon gives its entity as well.
fn reprice(entry: &mut Entry, sources: &Sources) {
    let english = sources.english;
    let in_english = english.get(&entry.key).and_then(|entry| english.postings(entry).next());
    let is_redundant =
        entry.postings.len() == 1 && in_english.is_some_and(|top| top.entity == entry.postings[0].0.entity);
    let uses = (sources.count(&entry.key) as f32).min(400.0);
    for (posting, worth) in &mut entry.postings {
        let row = sources.knowledge.row(posting.entity);
        if worth.is_infinite() {
            *worth = popularity(row) + posting.capital_links.count() + posting.lower_links.count();
        }
        *worth *= if is_redundant { 0.1 } else { 1.0 + 2.0 * uses.sqrt() };
    }
}
