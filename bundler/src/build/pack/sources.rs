//! What the inputs say of one language: its titles, its dictionary and how often it uses each word.

use std::collections::BTreeMap;

use anyhow::Result;
use linker_core::Language;
use linker_core::bundle::{Lexicon, origin};
use linker_core::language::Chinese;
use linker_core::text::{Document, Segmenter, hash, phrase_key};
use rustc_hash::FxHashMap;

use super::{interest, segmenter};
use crate::build::catalog::ranking::{Knowledge, popularity};
use crate::build::inputs::Inputs;
use crate::dump::{Page, PageKind, sql::Fact};

const LONGEST_REDIRECT_CHAIN: usize = 4;

/// Whether a word is kept out of training, to measure with.
pub fn is_held_out(word: &str, one_in: u64) -> bool {
    hash(word).is_multiple_of(one_in)
}

#[derive(Clone, Default)]
pub struct WordUse {
    pub count: u64,
    /// The part of speech in the Chinese word list.
    pub tag: String,
}

pub struct Sources<'a> {
    pub language: Language,
    pub inputs: &'a Inputs,
    pub knowledge: &'a Knowledge,
    /// The largest bundle's lexicon.
    pub english: &'a Lexicon,
    /// For Chinese, a segmenter that does not know the lexicon's names yet.
    pub chinese: Option<Chinese>,
    /// Each local title's English one.
    pub titles: BTreeMap<String, String>,
    pub redirects: BTreeMap<String, String>,
    /// Titles, redirects and aliases, each with its entity and its origin.
    pub names: Vec<(String, u32, u8)>,
    /// Each word's key, with its translations as they are written.
    pub dictionary: BTreeMap<String, Vec<String>>,
    pub words: BTreeMap<String, WordUse>,
    /// How many articles the dumps hold.
    pub articles: usize,
    /// By entity: how much more the language writes about it than English does.
    pub interest: Vec<f32>,
}

impl<'a> Sources<'a> {
    pub fn read(
        language: Language,
        inputs: &'a Inputs,
        knowledge: &'a Knowledge,
        english: &'a Lexicon,
    ) -> Result<Self> {
        let (titles, redirects, names, dictionary, words) = Default::default();
        let mut sources = Self {
            language,
            inputs,
            knowledge,
            english,
            chinese: None,
            titles,
            redirects,
            names,
            dictionary,
            words,
            articles: 0,
            interest: Vec::new(),
        };
        sources.read_titles()?;
        sources.names = sources.read_names()?;
        sources.interest = interest::estimate(&sources);
        if language == Language::Zh {
            sources.chinese = Some(Chinese::open(&segmenter::write(&sources, &[])?)?);
            sources.read_word_list()?;
            sources.chinese = Some(Chinese::open(&segmenter::write(&sources, &[])?)?);
        }
        sources.count_words()?;
        inputs.tables.read(&sources.table("dictionary"), ["word", "english"], |[word, english]| {
            let key = sources.key(word);
            sources.dictionary.entry(key).or_default().push(english.to_owned());
            Ok(())
        })?;
        Ok(sources)
    }

    pub fn table(&self, name: &str) -> String {
        format!("{}-{name}", self.language)
    }

    pub fn segmenter(&self) -> Option<&(dyn Segmenter + Sync)> {
        self.chinese.as_ref().map(|chinese| chinese as _)
    }

    pub fn document<'t>(&self, text: &'t str) -> Document<'t> {
        Document::new(text, self.chinese.as_ref().map(|chinese| chinese as _))
    }

    pub fn key(&self, name: &str) -> String {
        phrase_key(name, self.chinese.as_ref().map(|chinese| chinese as _))
    }

    pub fn count(&self, key: &str) -> u64 {
        self.words.get(key).map_or(0, |word| word.count)
    }

    /// An entity's popularity among the language's readers.
    pub fn fame(&self, entity: u32) -> f32 {
        popularity(self.knowledge.row(entity)) * self.interest[entity as usize]
    }

    /// The entity of a local title or redirect.
    pub fn entity<'t>(&'t self, mut title: &'t str) -> Option<u32> {
        for _ in 0..LONGEST_REDIRECT_CHAIN {
            if let Some(english) = self.titles.get(title) {
                return self.english_entity(english);
            }
            title = self.redirects.get(title)?;
        }
        None
    }

    /// Tables keep titles that have since been renamed; the lexicon may still know those as names.
    fn english_entity(&self, title: &str) -> Option<u32> {
        if self.knowledge.catalog.resolve(title).is_some() || !title.contains(' ') || title.contains('(') {
            return self.knowledge.id(title);
        }
        let mut postings = self.english.postings(self.english.get(&phrase_key(title, None))?);
        postings
            .next()
            .filter(|only| postings.len() == 0 && only.origins != origin::PART)
            .map(|only| only.entity)
    }

    fn read_names(&self) -> Result<Vec<(String, u32, u8)>> {
        let titles = self.titles.keys().map(|title| (title, origin::TITLE));
        let titles = titles.chain(self.redirects.keys().map(|title| (title, origin::REDIRECT)));
        let mut names: Vec<_> = titles
            .filter_map(|(title, origins)| Some((title.clone(), self.entity(title)?, origins)))
            .collect();
        self.inputs.tables.read(
            &self.table("aliases"),
            ["alias", "en_title", "source"],
            |[alias, title, source]| {
                let origins = match source {
                    // Its publisher states no licence.
                    "abbreviation" => return Ok(()),
                    "demonym" => origin::DEMONYM,
                    "country" | "cldr" | "regional" | "pinyin" => origin::BASE_TITLE,
                    _ => origin::ALIAS,
                };
                names.extend(self.english_entity(title).map(|entity| (alias.to_owned(), entity, origins)));
                Ok(())
            },
        )?;
        Ok(names)
    }

    /// The local titles whose entity has an id.
    pub fn titled_entities(&self) -> impl Iterator<Item = (&str, u32)> {
        self.titles.iter().filter_map(|(title, english)| Some((title.as_str(), self.knowledge.id(english)?)))
    }

    pub fn english_title(&self, entity: u32) -> &str {
        self.knowledge.catalog.title(self.knowledge.ranking.rows[entity as usize])
    }

    fn read_titles(&mut self) -> Result<()> {
        let inputs = self.inputs;
        inputs.langlinks(self.language, |title, english| {
            drop(self.titles.insert(title.into(), english.into()))
        })?;
        inputs.sql.read(self.language, |title, fact| {
            if let Fact::RedirectsTo(target) = fact {
                self.redirects.insert(title.into(), target.into());
            }
            Ok(())
        })?;
        inputs.corpora(self.language).try_for_each(|(corpus, _)| {
            corpus.scan(std::convert::identity, |pages| {
                for page in pages {
                    match page.kind {
                        PageKind::Redirect(target) => drop(self.redirects.insert(page.title, target)),
                        PageKind::Article => self.articles += 1,
                        PageKind::Disambiguation => {}
                    }
                }
                Ok(())
            })
        })
    }

    fn read_word_list(&mut self) -> Result<()> {
        self.inputs.tables.read("zh-words", ["word", "count", "pos"], |[word, count, tag]| {
            let (key, count) = (self.key(word), count.parse::<u64>()?);
            let known = self.words.entry(key).or_default();
            if count > known.count {
                tag.clone_into(&mut known.tag);
            }
            known.count += count;
            Ok(())
        })
    }

    fn count_words(&mut self) -> Result<()> {
        let mut words = std::mem::take(&mut self.words);
        let map = |pages: Vec<Page>, _| {
            let mut counts: FxHashMap<String, u64> = FxHashMap::default();
            for page in &pages {
                let document = self.document(&page.text);
                let mut uses = vec![0; document.words.len()];
                document.tokens.iter().for_each(|token| uses[token.word as usize] += 1);
                for (word, uses) in
                    document.words.iter().zip(uses).filter(|(word, _)| word.shape.is_alphabetic())
                {
                    *counts.entry(document.word_key(word).to_owned()).or_default() += uses;
                }
            }
            counts
        };
        self.inputs.scan(self.language, map, |counts| {
            counts.into_iter().for_each(|(key, count)| words.entry(key).or_default().count += count);
            Ok(())
        })?;
        self.words = words;
        Ok(())
    }
}

/// The keys of a document's words, without punctuation.
pub fn word_keys<'d>(document: &'d Document) -> impl Iterator<Item = &'d str> {
    let is_word = |&token: &usize| document.word(token).shape != linker_core::text::Shape::Punctuation;
    (0..document.tokens.len()).filter(is_word).map(|token| document.key(token))
}
