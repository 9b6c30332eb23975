//! Runs the stages in order.

use crate::bundle::{ENTITY_VECTORS_SECTION, Entities, Lexicon, Vectors, Vocabulary};
use crate::candidates::{Antecedents, Candidates};
use crate::clusters::Coreference;
use crate::features::{Features, Words};
use crate::language::{self, Pack};
use crate::mentions::{self, Spans};
use crate::model::Weights;
use crate::own::Custom;
use crate::phrases::Phrases;
use crate::result::Decisions;
use crate::tags::{Tagger, Tags};
use crate::text::{Document, Segmenter};
use crate::{Bundle, Error, Kind, Language, Linked, MAX_TEXT_BYTES, Options, OwnEntity};

/// Links texts with one bundle and any language packs. It is `Sync`, and no call changes a later one.
pub struct Linker {
    build: String,
    pub(crate) entities: Entities,
    pub(crate) entity_vectors: Vectors,
    pub(crate) weights: Weights,
    pub(crate) coreference: Coreference,
    pub(crate) custom: Custom,
    /// English first.
    pub(crate) languages: Vec<Tables>,
    default_language: Language,
}

/// What is needed to read one language.
pub(crate) struct Tables {
    pub language: Language,
    pub lexicon: Lexicon,
    pub vocabulary: Vocabulary,
    pub tagger: Tagger,
    pub pack: Option<Pack>,
}

impl Tables {
    fn open(bundle: &Bundle) -> Result<Self, Error> {
        let language = bundle.manifest().language;
        Ok(Self {
            language,
            lexicon: Lexicon::open(bundle)?,
            vocabulary: Vocabulary::open(bundle)?,
            tagger: Tagger::open(bundle)?,
            pack: (language != Language::En).then(|| Pack::open(bundle)).transpose()?,
        })
    }

    pub fn segmenter(&self) -> Option<&dyn Segmenter> {
        self.pack.as_ref().and_then(Pack::segmenter)
    }
}

/// A tagged text, and the tables to link it with.
pub(crate) struct Reading<'a> {
    pub linker: &'a Linker,
    pub tables: &'a Tables,
    pub document: Document<'a>,
    pub phrases: Phrases,
    pub tags: Tags,
}

/// A stretch of the text with all its features, as training sees it.
pub struct Passage<'a> {
    pub spans: &'a [mentions::Span],
    pub candidates: &'a Candidates,
    pub features: &'a Features,
}

impl Linker {
    pub fn new(bundle: Bundle) -> Result<Self, Error> {
        let manifest = bundle.manifest();
        if manifest.language != Language::En {
            return Err(Error::option(
                "bundle",
                format!("this is the `{}` language pack, not a bundle", manifest.language),
            ));
        }
        Ok(Self {
            build: manifest.build.clone(),
            entities: Entities::open(&bundle)?,
            entity_vectors: Vectors::open(&bundle, ENTITY_VECTORS_SECTION)?,
            weights: Weights::open(&bundle)?,
            coreference: Coreference::open(&bundle)?,
            custom: Custom::default(),
            languages: vec![Tables::open(&bundle)?],
            default_language: Language::En,
        })
    }

    /// Sets the language that is taken, if it is loaded, for text too short or odd to tell. It starts as English.
    pub fn set_default_language(&mut self, language: Language) {
        self.default_language = language;
    }

    /// Adds a language.
    pub fn add_pack(&mut self, pack: Bundle) -> Result<(), Error> {
        let language = pack.manifest().language;
        if pack.manifest().build != self.build || language == Language::En {
            return Err(Error::ForeignPack(language.to_string()));
        }
        let tables = Tables::open(&pack)?;
        self.languages.retain(|tables| tables.language != language);
        self.languages.push(tables);
        Ok(())
    }

    /// Adds the user's own entities, and removes the articles with the `blocked` titles. Call it after
    /// [`Linker::add_pack`]; it replaces what an earlier call set.
    pub fn customise(&mut self, entities: Vec<OwnEntity>, blocked: &[String]) -> Result<(), Error> {
        self.custom = Custom::new(self, entities, blocked);
        Ok(())
    }

    pub fn link(&self, text: &str, options: &Options) -> Result<Linked, Error> {
        let tables = match self.tables_for(text, options)? {
            Ok(tables) => tables,
            Err(lang) => return Ok(crate::result::unread(lang, options)),
        };
        let reading = self.read(text, tables, options);
        let spans = Spans::find(&reading, options)?;
        let mut decisions = Decisions::new(&reading, options, &spans);
        reading.each_passage(&spans, self.custom.blocked(), |passage| decisions.decide(passage));
        Ok(Linked { lang: tables.language.name(), mentions: decisions.into_mentions() })
    }

    /// Shows training the features that [`Linker::link`] computes, as if the `hidden` entities did not exist.
    #[cfg(feature = "write")]
    pub fn analyse(
        &self,
        text: &str,
        options: &Options,
        hidden: &[u32],
        visit: impl FnMut(&Passage),
    ) -> Result<(), Error> {
        if let Ok(tables) = self.tables_for(text, options)? {
            let reading = self.read(text, tables, options);
            reading.each_passage(&Spans::find(&reading, options)?, hidden, visit);
        }
        Ok(())
    }

    pub(crate) fn tables_of(&self, lang: &str) -> Option<&Tables> {
        self.languages.iter().find(|tables| tables.language.name() == lang)
    }

    /// The tables for the text's language, or that language's code if it is not loaded.
    fn tables_for(&self, text: &str, options: &Options) -> Result<Result<&Tables, &'static str>, Error> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Error::TextTooLong { limit: MAX_TEXT_BYTES, found: text.len() });
        }
        options.check(text)?;
        if let Some(lang) = options.lang {
            let missing = || Error::option("lang", format!("the `{lang}` language pack is not loaded"));
            return self.tables_of(lang.name()).map(Ok).ok_or_else(missing);
        }
        let loaded: Vec<Language> = self.languages.iter().map(|tables| tables.language).collect();
        Ok(match language::detect(text, &loaded) {
            language::UNDETERMINED => {
                Ok(self.tables_of(self.default_language.name()).unwrap_or(&self.languages[0]))
            }
            lang => self.tables_of(lang).ok_or(lang),
        })
    }

    fn read<'a>(&'a self, text: &'a str, tables: &'a Tables, options: &Options) -> Reading<'a> {
        let requested = options.spans.iter().flatten().chain(options.pins.iter().map(|pin| &pin.span));
        let mut cuts: Vec<usize> = requested.flat_map(|span| [span.start, span.end]).collect();
        cuts.sort_unstable();
        let document = Document::with_cuts(text, tables.segmenter(), &cuts);
        let phrases = Phrases::find(&document, &tables.lexicon);
        let mut tags = tables.tagger.tag(&document, &phrases);
        if tables.language == Language::Zh {
            let is_wanted = options.spans.is_some() || options.kinds.contains(&Kind::Nominal);
            tags.nominals = if is_wanted { language::chinese_nominals(&document) } else { Vec::new() };
            tags.nominals.iter().for_each(|nominal| tags.noun_types[nominal.token] = nominal.entity_type);
        }
        Reading { linker: self, tables, document, phrases, tags }
    }
}

impl Reading<'_> {
    pub fn is_chinese(&self) -> bool {
        self.tables.language == Language::Zh
    }

    /// Passages are scored one by one, so that time and memory grow linearly. Only names carry over.
    fn each_passage(&self, spans: &Spans, blocked: &[u32], mut visit: impl FnMut(&Passage)) {
        let mut words = Words::new(&self.document, &self.tables.vocabulary);
        let mut antecedents = Antecedents::default();
        let (mut candidates, mut features) = (Candidates::default(), Features::default());
        for (sentences, spans) in spans.by_passage(&self.document) {
            words.enter(&self.document, sentences);
            candidates.find(self, spans, &words, &mut antecedents, blocked);
            features.compute(self, spans, &words, &candidates);
            visit(&Passage { spans, candidates: &candidates, features: &features });
        }
    }
}
