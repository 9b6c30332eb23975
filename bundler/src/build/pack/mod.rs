//! Builds a language pack: Spanish or Chinese names and words, over an English bundle's entities.

mod abbreviations;
mod alignment;
mod chinese_names;
mod glossary;
mod institutions;
mod interest;
mod names;
mod namesakes;
mod segmenter;
mod sources;
mod spanish_names;
mod transliteration;
mod usage;
mod vectors;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use linker_core::bundle::{Lexicon, RawSection, Strings};
use linker_core::language::{
    Chinese, ENGLISH_TITLE, GLOSSARY_SECTION, LOCAL_TITLES_SECTION, Pack, READINGS_SECTION, Rewrites,
    SEGMENTER_SECTION, TRANSLITERATIONS_SECTION,
};
use linker_core::tags::TAGGER_SECTION;
use linker_core::{Language, Manifest};

use self::sources::Sources;
use super::cache::Key;
use super::inputs::Inputs;
use super::lexicon::Selection;
use super::{Build, output, sizing};
use crate::store;
use crate::train::tagger;

/// The most bytes that a pack may take to download.
const BUDGET: usize = 8_000_000;

/// Set aside for the tagger and the manifest, with 100 KB to spare.
fn tagger_room(language: Language) -> usize {
    if language == Language::Zh { 630_000 } else { 730_000 }
}

/// The languages that the inputs link to English.
pub fn languages(inputs: &Inputs) -> Result<Vec<Language>> {
    let mut languages = Vec::new();
    for language in [Language::Es, Language::Zh] {
        let mut is_linked = false;
        inputs.langlinks(language, |_, _| is_linked = true)?;
        ensure!(
            is_linked || inputs.corpora(language).next().is_none(),
            "the {language}wiki dump needs links to English: give its page and langlinks SQL dumps too"
        );
        languages.extend(is_linked.then_some(language));
    }
    Ok(languages)
}

/// A pack's sections; `None` if it can have no tagger.
/// `english` is the largest bundle's lexicon.
pub fn sections(
    build: &Build,
    language: Language,
    english: (&Lexicon, Key),
) -> Result<Option<Vec<RawSection>>> {
    let inputs = &build.inputs;
    let trains =
        [&inputs.treebanks, &inputs.annotated].iter().all(|folder| !folder.files(language).is_empty());
    let borrowed = if trains { None } else { borrow_tagger(inputs, language)? };
    if !trains && borrowed.is_none() {
        eprintln!(
            "no {language} pack: --models has no {language} tagger, and --treebanks and --annotated cannot train one"
        );
        return Ok(None);
    }
    let (mut sections, key) = large_sections(build, language, english)?;
    let tagger = borrowed.map_or_else(|| train_tagger(inputs, language, &sections, key), Ok)?;
    sections.push((TAGGER_SECTION.into(), tagger));
    Ok(Some(sections))
}

/// Writes a pack to a folder of its language's name in `out`.
pub fn write(build: &Build, language: Language, sections: &[RawSection], out: &Path) -> Result<()> {
    let manifest = Manifest {
        name: language.to_string(),
        build: build.key()?.to_string(),
        sources: build.inputs.sources(language),
        ..output::blank_manifest(language)
    };
    let folder = out.join(language.name());
    let bytes: usize =
        output::write(&folder, manifest, sections)?.sections.iter().map(|section| section.packed).sum();
    eprintln!("{}: {:.2} MB", folder.display(), bytes as f64 / 1e6);
    let room = tagger_room(language);
    ensure!(bytes <= BUDGET, "the {language} tagger takes more than the {room} bytes set aside for it");
    Ok(())
}

fn borrow_tagger(inputs: &Inputs, language: Language) -> Result<Option<Vec<u8>>> {
    let packs = store::packs(&inputs.models, store::bundle(&inputs.models)?.manifest())?;
    let pack = packs.iter().find(|pack| pack.manifest().language == language);
    pack.map(|pack| Ok(pack.section(TAGGER_SECTION)?.to_vec())).transpose()
}

fn train_tagger(inputs: &Inputs, language: Language, sections: &[RawSection], key: Key) -> Result<Vec<u8>> {
    let (treebanks, annotated) = (inputs.treebanks.files(language), inputs.annotated.files(language));
    let key = (tagger::VERSION, key, inputs.treebanks.key(language)?, inputs.annotated.key(language)?);
    let train = || {
        let bundle = output::in_memory(language, sections.to_vec())?;
        let (lexicon, pack) = (Lexicon::open(&bundle)?, Pack::open(&bundle)?);
        let (treebanks, annotated, segmenter) = (&treebanks[..], &annotated[..], pack.segmenter());
        tagger::train(&tagger::Sources {
            treebanks,
            annotated,
            linked: &[],
            lexicons: &[&lexicon],
            segmenter,
        })
    };
    Ok(inputs.cache.stage(&format!("{language} tagger"), &key, train)?.0)
}

/// A pack's sections other than its tagger.
fn large_sections(
    build: &Build,
    language: Language,
    english: (&Lexicon, Key),
) -> Result<(Vec<RawSection>, Key)> {
    let inputs = &build.inputs;
    let spelling_code = code!("sources.rs", "glossary.rs", "alignment.rs", "transliteration.rs");
    let spelling_key = (spelling_code, inputs.key(language)?);
    let code = code!(
        "mod.rs",
        "names.rs",
        "chinese_names.rs",
        "abbreviations.rs",
        "interest.rs",
        "namesakes.rs",
        "institutions.rs",
        "spanish_names.rs",
        "usage.rs",
        "segmenter.rs",
        "vectors.rs"
    );
    inputs.cache.stage(&format!("{language} pack"), &(code, spelling_key, english.1), || {
        let english = english.0;
        let mut sources = Sources::read(language, inputs, build.knowledge()?, english)?;
        let aligned = glossary::align_titles(&sources);
        let spellings = transliteration::pairs(&sources, &aligned)?;
        let learn = || Ok(Rewrites::write(transliteration::train(&spellings, language)));
        let (rules, _) = inputs.cache.stage(&format!("{language} spelling"), &spelling_key, learn)?;
        let opened = Rewrites::open(TRANSLITERATIONS_SECTION, &rules.clone().into())?;
        eprintln!("{language} {}", transliteration::measure(&spellings, &opened, english));
        let mut sections = vec![
            (TRANSLITERATIONS_SECTION.into(), rules),
            (READINGS_SECTION.into(), Rewrites::write(transliteration::readings(&sources)?)),
            (GLOSSARY_SECTION.into(), Rewrites::write(glossary::rules(&sources, &aligned))),
            (LOCAL_TITLES_SECTION.into(), local_titles(&sources)),
        ];

        let mut with_segmenter = sections.clone();
        if language == Language::Zh {
            with_segmenter.push((SEGMENTER_SECTION.into(), segmenter::write(&sources, &[])?));
        }
        let pack = Pack::open(&output::in_memory(language, with_segmenter)?)?;
        let entries = names::lexicon(&sources, &pack, &spellings)?;
        if language == Language::Zh {
            let section = segmenter::write(&sources, &entries)?;
            sources.chinese = Some(Chinese::open(&section)?);
            sections.push((SEGMENTER_SECTION.into(), section));
        }
        let (vocabulary, report) = vectors::train(&sources, &aligned, &entries)?;
        eprintln!("{language} {report}");
        sections.extend(vocabulary);

        let room = BUDGET.saturating_sub(tagger_room(language) + sizing::packed_size(&sections)?);
        let lexicon = sizing::fit_lexicon(&entries, Selection::ALL, room)?;
        sections
            .extend(lexicon.with_context(|| format!("the {language} pack does not fit in {BUDGET} bytes"))?);
        Ok(sections)
    })
}

fn local_titles(sources: &Sources) -> Vec<u8> {
    let mut titles = vec![""; sources.knowledge.ranking.rows.len()];
    for (title, entity) in sources.titled_entities() {
        let (known, english) = (&mut titles[entity as usize], sources.english_title(entity));
        // A title that is linked to a redirect may be that of a narrower article.
        if known.is_empty() || sources.titles[title] == english {
            *known = if title == english { ENGLISH_TITLE } else { title };
        }
    }
    Strings::write(titles)
}
