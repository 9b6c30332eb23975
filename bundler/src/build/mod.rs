//! Builds bundles from dumps, in cached stages:
//!
//! `dumps → corpus → catalog → ranking → lexicon, embeddings → sizing → models → output`

/// The source of a stage, for its cache key: a changed stage runs again.
macro_rules! code {
    ($($file:literal),+) => { [$(include_str!($file)),+].as_slice() };
}

pub mod cache;
pub mod catalog;
pub mod corpus;
pub mod embeddings;
pub mod inputs;
pub mod lexicon;
pub mod models;
pub mod output;
pub mod pack;
pub mod parallel;
pub mod progress;
pub mod propagation;
pub mod sizing;
pub mod spill;
pub mod sql_dumps;
pub mod targets;
pub mod topic;

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use linker_core::bundle::{Lexicon, RawSection};
use linker_core::{Language, Manifest};

use self::cache::Key;
use self::catalog::Catalog;
use self::catalog::ranking::{Knowledge, Ranking, Reach, merit};
use self::embeddings::Space;
use self::inputs::Inputs;
pub use self::targets::Target;
use self::topic::Topic;

/// A bundle's number of entities, and its large sections.
type Fitted = (u32, Vec<RawSection>);
type Pack = (Language, Vec<RawSection>);

/// A build's inputs, and the stages that several later ones need, each loaded only if one of those must run.
pub struct Build {
    pub inputs: Inputs,
    pub targets: Vec<Target>,
    knowledge: OnceLock<Knowledge>,
}

impl Build {
    pub fn new(inputs: Inputs, targets: Vec<Target>) -> Self {
        Self { inputs, targets, knowledge: OnceLock::new() }
    }

    fn reaches(&self) -> Vec<Reach> {
        self.targets.iter().map(|target| sizing::reach(target.budget, self.inputs.topic.is_some())).collect()
    }

    /// Stands for the entity ids and the vector space.
    pub fn key(&self) -> Result<Key> {
        let topic = self.inputs.topic.as_ref().map(Topic::key).transpose()?;
        Key::of(&(code!("catalog/ranking.rs"), Space::key(&self.inputs)?, self.reaches(), topic))
    }

    pub fn knowledge(&self) -> Result<&Knowledge> {
        if let Some(knowledge) = self.knowledge.get() {
            return Ok(knowledge);
        }
        let catalog = Catalog::build(&self.inputs)?;
        let ranking = match &self.inputs.topic {
            Some(topic) => topic.rank(&self.inputs, &catalog, &self.reaches())?,
            None => Ranking::new(&catalog, &self.reaches(), |id, row| merit(catalog.title(id), row)),
        };
        Ok(self.knowledge.get_or_init(|| Knowledge::new(catalog, ranking)))
    }

    /// For each target.
    fn large_sections(&self) -> Result<(Vec<Fitted>, Key)> {
        let (inputs, cache) = (&self.inputs, &self.inputs.cache);
        let lexicon_key = (
            code!(
                "lexicon/mod.rs",
                "lexicon/selection.rs",
                "lexicon/english.rs",
                "lexicon/derived.rs",
                "lexicon/usage.rs"
            ),
            self.key()?,
        );
        let budgets: Vec<usize> = self.targets.iter().map(|target| target.budget).collect();
        let code =
            code!("sizing.rs", "embeddings/entities.rs", "embeddings/quantise.rs", "embeddings/words.rs");
        cache.stage("sections", &(code, lexicon_key, &budgets), || {
            let knowledge = self.knowledge()?;
            let (mut entries, _) =
                cache.stage("lexicon", &lexicon_key, || lexicon::english(inputs, knowledge))?;
            if let Some(topic) = &inputs.topic {
                topic.reprice(&mut entries, inputs, knowledge)?;
            }
            let Space { terms, model } = Space::train(inputs, &knowledge.catalog)?;
            let term_vectors = model.vectors(&terms.counts);
            let entity_vectors = embeddings::entities::compose(inputs, knowledge, &terms, &term_vectors)?;
            let parts = sizing::Parts {
                inputs,
                knowledge,
                entries: &entries,
                terms: &terms,
                term_vectors: &term_vectors,
                entity_vectors: &entity_vectors,
            };
            budgets.iter().map(|&budget| parts.fit(budget)).collect()
        })
    }

    /// `key` stands for `sized`.
    fn packs(&self, languages: Vec<Language>, sized: &[Fitted], key: Key) -> Result<Vec<Pack>> {
        let largest = sized.iter().max_by_key(|(entities, _)| entities).filter(|_| !languages.is_empty());
        let Some((_, sections)) = largest else { return Ok(Vec::new()) };
        let english = Lexicon::open(&output::in_memory(Language::En, sections.clone())?)?;
        let pack = |language| {
            Ok(pack::sections(self, language, (&english, key))?.map(|sections| (language, sections)))
        };
        languages.into_iter().map(pack).filter_map(Result::transpose).collect()
    }

    /// Writes the targets, and the language packs inside `out`.
    pub fn run(&self, out: &Path) -> Result<()> {
        // A topic's bundle is meant to be small, and a pack is not.
        let languages = if self.inputs.topic.is_none() { pack::languages(&self.inputs)? } else { Vec::new() };
        let (mut sized, key) = self.large_sections()?;
        if let Some(topic) = &self.inputs.topic {
            let given = topic.entities(&self.knowledge()?.catalog).len();
            let fits = sized.iter().all(|&(entities, _)| entities as usize >= given);
            ensure!(fits, "the budget is too small for the {given} articles to keep: raise it");
        }
        let packs = self.packs(languages, &sized, key)?;
        let models = models::sections(self, &sized, &packs, key)?;
        sized.iter_mut().for_each(|(_, sections)| sections.extend(models.iter().cloned()));
        let build = self.key()?.to_string();
        for (target, (entities, sections)) in self.targets.iter().zip(sized) {
            let (name, sources) = (target.name.clone(), self.inputs.sources(Language::En));
            let manifest = Manifest {
                name,
                build: build.clone(),
                entities,
                sources,
                ..output::blank_manifest(Language::En)
            };
            let manifest = output::write(&target.folder, manifest, &sections)?;
            let bytes: usize = manifest.sections.iter().map(|section| section.packed).sum();
            eprintln!("{}: {entities} entities in {:.2} MB", target.folder.display(), bytes as f64 / 1e6);
        }
        packs.iter().try_for_each(|(language, sections)| pack::write(self, *language, sections, out))
    }
}
