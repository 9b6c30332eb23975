//! Annotated documents as the search sees them: the annotated mentions, with the linker's own links and types.

use anyhow::Result;
use indexmap::IndexSet;
use linker_core::bundle::{ENTITY_VECTORS_SECTION, Entities, Lexicon, Vectors, Vocabulary};
use linker_core::clusters::{Action, Cues, Evidence, Features, Referent, Search};
use linker_core::language::Pack;
use linker_core::phrases::Phrases;
use linker_core::tags::{Tagger, Tags};
use linker_core::{Bundle, DEFAULT_THRESHOLD, EntityType, Kind, Language, Linker, Mention, Options, text};
use rayon::prelude::*;

use crate::documents::{AnnotatedType, Annotation, Document};
use crate::store;

/// How many of a cluster's latest mentions are asked whether joining it is right.
const WITNESSES: usize = 5;

pub struct Reader {
    linker: Linker,
    entities: Entities,
    entity_vectors: Vectors,
    languages: Vec<Tables>,
}

struct Tables {
    language: Language,
    lexicon: Lexicon,
    vocabulary: Vocabulary,
    tagger: Tagger,
    pack: Option<Pack>,
}

pub struct Example<'a> {
    document: text::Document<'a>,
    tags: Tags,
    vocabulary: &'a Vocabulary,
    entity_vectors: &'a Vectors,
    entities: Option<&'a Entities>,
    referents: Vec<Referent>,
    /// For each referent, its annotated cluster if it has one.
    clusters: Vec<Option<usize>>,
}

/// One mention's choice.
pub struct Step<'a> {
    pub search: &'a Search<'a>,
    pub actions: &'a mut Vec<Action>,
    /// The antecedents that are right; `None` alone if the mention should start a cluster.
    right: &'a [Option<usize>],
}

impl Reader {
    pub fn open(bundle: &Bundle, packs: &[Bundle]) -> Result<Self> {
        let tables = |bundle: &Bundle| {
            let language = bundle.manifest().language;
            Ok(Tables {
                language,
                lexicon: Lexicon::open(bundle)?,
                vocabulary: Vocabulary::open(bundle)?,
                tagger: Tagger::open(bundle)?,
                pack: (language != Language::En).then(|| Pack::open(bundle)).transpose()?,
            })
        };
        Ok(Self {
            linker: store::assemble(bundle.clone(), packs.to_vec())?,
            entities: Entities::open(bundle)?,
            entity_vectors: Vectors::open(bundle, ENTITY_VECTORS_SECTION)?,
            languages: [bundle].into_iter().chain(packs).map(tables).collect::<Result<_>>()?,
        })
    }

    /// Leaves out the documents of other languages.
    pub fn examples<'a>(&'a self, documents: &'a [Document]) -> Result<Vec<Example<'a>>> {
        let example = |gold: &'a Document| {
            let lang = gold.lang.as_deref().unwrap_or(Language::En.name());
            Some(self.example(gold, self.languages.iter().find(|tables| tables.language.name() == lang)?))
        };
        documents.par_iter().filter_map(example).collect()
    }

    fn example<'a>(&'a self, gold: &'a Document, tables: &'a Tables) -> Result<Example<'a>> {
        let document = text::Document::new(&gold.text, tables.pack.as_ref().and_then(Pack::segmenter));
        let tags = tables.tagger.tag(&document, &Phrases::find(&document, &tables.lexicon));
        let mut annotations: Vec<&Annotation> = gold.mentions.iter().collect();
        annotations
            .retain(|gold| gold.kind != Some(Kind::Concept) && !document.tokens_in(gold.span()).is_empty());
        annotations.sort_by_key(|gold| gold.start);
        let is_nominal = |gold: &Annotation| gold.kind == Some(Kind::Nominal);
        let spans = annotations.iter().filter(|gold| !is_nominal(gold)).map(|gold| gold.span()).collect();
        let options = Options { lang: Some(tables.language), spans: Some(spans), ..Options::default() };
        let mut names = self.linker.link(&gold.text, &options)?.mentions.into_iter();
        let referent = |gold: &&Annotation| {
            let tokens = document.tokens_in(gold.span());
            match if is_nominal(gold) { None } else { names.next() } {
                Some(linked) => name(gold, tokens, linked),
                None => nominal(tokens.end - 1, &tags),
            }
        };
        let referents = annotations.iter().map(referent).collect();
        let mut labels = IndexSet::new();
        let clusters =
            annotations.iter().map(|gold| Some(labels.insert_full(gold.cluster.as_ref()?).0)).collect();
        let (vocabulary, entity_vectors) = (&tables.vocabulary, &self.entity_vectors);
        let entities = tables.pack.is_none().then_some(&self.entities);
        Ok(Example { document, tags, vocabulary, entity_vectors, entities, referents, clusters })
    }
}

/// A doubtful link is dropped, as it is from a name that the linker finds itself.
fn name(gold: &Annotation, tokens: std::ops::Range<usize>, linked: Mention) -> Referent {
    let entity = linked.article.filter(|_| linked.confidence >= DEFAULT_THRESHOLD).map(|article| article.id);
    let entity_type = linked.entity_type.or(annotated_type(gold));
    Referent { tokens, kind: Kind::Name, entity_type, entity, cluster: linked.cluster }
}

fn nominal(head: usize, tags: &Tags) -> Referent {
    Referent {
        tokens: head..head + 1,
        kind: Kind::Nominal,
        entity_type: Some(tags.noun_types[head]),
        entity: None,
        cluster: 0,
    }
}

fn annotated_type(gold: &Annotation) -> Option<EntityType> {
    gold.entity_type.map(|annotated| match annotated {
        AnnotatedType::Exact(exact) => exact,
        AnnotatedType::Place => EntityType::Loc,
    })
}

impl Example<'_> {
    /// Runs the search, always taking a right action, and shows each choice whose answer is annotated.
    pub fn follow(&self, cues: &Cues, mut visit: impl FnMut(&mut Step)) {
        let Self { document, tags, vocabulary, entity_vectors, .. } = self;
        let mut referents = self.referents.clone();
        let mut search = Search::new(
            Evidence { document, tags, vocabulary, entity_vectors, entities: self.entities },
            &mut referents,
        );
        let mut actions = Vec::new();
        while search.advance() {
            let Some(cluster) = self.clusters[search.current()] else { continue };
            search.actions(cues, &mut actions);
            let is_right = |&latest: &usize| {
                search.members(latest).take(WITNESSES).any(|member| self.clusters[member] == Some(cluster))
            };
            let mut right: Vec<_> =
                actions.iter().filter_map(|a| a.antecedent).filter(is_right).map(Some).collect();
            if right.is_empty() {
                right.push(None);
            }
            visit(&mut Step { search: &search, actions: &mut actions, right: &right });
            search.take(right[0]);
        }
    }
}

impl Step<'_> {
    pub fn has_antecedent(&self) -> bool {
        self.right != [None]
    }

    pub fn labelled(&self) -> impl Iterator<Item = (Features, bool)> + Clone {
        self.actions.iter().map(|action| (action.features, self.right.contains(&action.antecedent)))
    }
}
