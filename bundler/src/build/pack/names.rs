//! A pack's lexicon. Where the language has few links of its own, it borrows counts from English, so that
//! one set of weights serves every language.

use anyhow::Result;
use linker_core::Language;
use linker_core::bundle::{Class, origin, trait_of};
use linker_core::language::{Cost, Pack, spell, spelling_limit};
use linker_core::text::phrase_key;
use rustc_hash::FxHashSet;

use super::chinese_names::Shortener;
use super::namesakes::{self, Namesakes};
use super::sources::Sources;
use super::{institutions, interest, spanish_names, usage};
use crate::build::catalog::title_parts::{split_brackets, split_qualifier};
use crate::build::catalog::{Case, is_lower_case};
use crate::build::lexicon::{Entry, Names};
use crate::dump::title::normalise;

/// A dump of this many articles has enough links of its own.
const AMPLE_ARTICLES: f32 = 100_000.0;
/// The share of an entity's links that a name of each origin is credited with.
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
/// An entity's links, for each unit of [`Sources::fame`].
const LINKS_PER_FAME: f32 = 0.7;
/// The share of an English phrase's links that its translation takes.
const TRANSLATION_SHARE: f32 = 0.4;
/// In nats.
const SURE_TRANSLATION: f32 = 2.5;

/// What says that a name and an English phrase are the same.
enum Source {
    Sound,
    /// With the phrase's case, and its share among the name's translations.
    Dictionary(Case, f32),
}

struct Collector<'a> {
    sources: &'a Sources<'a>,
    names: Names<'a>,
    /// From 1, without a dump, to 0.
    borrowing: f32,
    /// For Chinese.
    shortener: Option<Shortener<'a>>,
    namesakes: Option<Namesakes<'a>>,
}

pub fn lexicon(sources: &Sources, pack: &Pack, spellings: &[(String, String)]) -> Result<Vec<Entry>> {
    let names = Names::new(sources.inputs, sources.language, sources.segmenter());
    let borrowing = (1.0 - sources.articles as f32 / AMPLE_ARTICLES).max(0.0);
    let shortener = (sources.language == Language::Zh).then(|| Shortener::new(sources));
    let namesakes = shortener.is_some().then(|| Namesakes::new(sources));
    let mut collector = Collector { sources, names, borrowing, shortener, namesakes };
    collector.add_links()?;
    sources
        .names
        .iter()
        .try_for_each(|(title, entity, origins)| collector.add_title(title, *entity, *origins))?;
    collector.add_dictionary()?;
    if sources.language == Language::Zh {
        collector.add_transliterations(pack, spellings)?;
        collector.add_translations(pack)?;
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
        interest::reprice(entry, sources);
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

    fn add_title(&mut self, title: &str, entity: u32, origins: u8) -> Result<()> {
        let (name, bracketless) = (split_qualifier(title).0, split_brackets(title).0);
        let mut forms = match &self.shortener {
            _ if origins == origin::DEMONYM => Vec::new(),
            Some(shortener) => shortener.short_forms(name, entity),
            None => spanish_names::short_forms(name, self.sources.knowledge.row(entity)),
        };
        let origins = if name != title && origins == origin::TITLE { origin::BASE_TITLE } else { origins };
        forms.extend((name != bracketless).then(|| (bracketless.to_owned(), origins)));
        forms.push((name.to_owned(), origins));
        forms.iter().try_for_each(|(form, origins)| self.add_name(form, entity, *origins))
    }

    /// Bodies that have no language link, but that the word list spells out, with their short forms.
    fn add_translations(&mut self, pack: &Pack) -> Result<()> {
        let (sources, english) = (self.sources, self.sources.english);
        let bodies = sources.words.iter().filter(|(word, uses)| uses.tag == "nt" && word.chars().count() > 3);
        let rendered = bodies.filter_map(|(word, _)| {
            let best = pack.render(word, english).into_iter().next()?;
            (best.cost <= SURE_TRANSLATION).then_some((word, best.entry))
        });
        let listed = sources.dictionary.iter().filter(|(word, _)| word.chars().count() > 3).flat_map(
            |(word, forms)| {
                let names = forms.iter().filter(|form| !is_lower_case(form) && form.contains(' '));
                names.filter_map(move |form| Some((word, english.get(&phrase_key(form, None))?)))
            },
        );
        for (word, entry) in rendered.chain(listed) {
            let Some(top) = english.postings(entry).next() else { continue };
            let is_body = matches!(sources.knowledge.row(top.entity).class, Class::Org | Class::Unknown);
            let is_home = sources.interest[top.entity as usize] >= interest::AT_HOME;
            if is_body && is_home && top.origins & (origin::TITLE | origin::REDIRECT) != 0 {
                self.add_title(word, top.entity, origin::ALIAS)?;
            }
        }
        Ok(())
    }

    /// The table's spellings, and the model's for the foreign names in the word list. The linker then has
    /// few left to spell itself.
    fn add_transliterations(&mut self, pack: &Pack, spellings: &[(String, String)]) -> Result<()> {
        let sources = self.sources;
        spellings.iter().try_for_each(|(name, latin)| self.borrow_entry(name, latin, Source::Sound))?;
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
                    self.borrow_entry(word, std::str::from_utf8(&spelling.text)?, Source::Sound)?;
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
        let links = self.sources.fame(entity) * LINKS_PER_FAME * share * self.borrowing;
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
            let share = if titles.contains(word) { BESIDE_TITLE } else { 1.0 } / forms.len() as f32;
            for form in forms {
                let case = if is_lower_case(form) { Case::Lower } else { Case::Capital };
                if case == Case::Capital || sources.count(word) >= least_uses {
                    self.borrow_entry(word, &phrase_key(form, None), Source::Dictionary(case, share))?;
                }
            }
        }
        Ok(())
    }

    /// Gives `name` the entities that English writes as `key`, with a share of their links.
    fn borrow_entry(&mut self, name: &str, key: &str, source: Source) -> Result<()> {
        let (case, share, is_spelt) = match source {
            Source::Sound => (Case::Capital, TRANSLATION_SHARE, true),
            Source::Dictionary(case, share) => (case, TRANSLATION_SHARE * share, false),
        };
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
            let namesakes = self.namesakes.as_ref().filter(|_| case != Case::Lower);
            let agreement = namesakes.map_or(1.0, |namesakes| namesakes.agreement(name, posting.entity));
            // A dictionary's first sense stands. Other entities must bear the name, and not just go by it.
            if agreement < 1.0 && (rank > 0 || is_spelt) && !namesakes::bears(sources, posting.entity, key) {
                continue;
            }
            let origins =
                if is_spelt && agreement == namesakes::OTHER_THING { origin::PART } else { origins };
            let links = (links.count() * share * agreement * self.borrowing).round() as u32;
            self.names.add_links(name, posting.entity, origins, case, links)?;
        }
        Ok(())
    }
}
