//! The rule-based agglomerative merge across documents (Shahbazi et al., section 5.2).

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::features::initials;
use crate::bundle::{Lexicon, origin};
use crate::text::{Document, Shape, hash};
use crate::{EntityType, Kind, Linked, Linker, Mention};

/// The paper's h: the share of matching pairs of names above which two clusters merge.
const THRESHOLD: f32 = 0.45;
/// Blocking: a sign leads to this many of the latest clusters that have it.
const MOST_IN_BLOCK: usize = 6;
const MOST_FORMS: usize = 12;

/// The clusters of the documents seen so far. See [`Linker::cluster_across`].
pub struct Collection {
    threshold: f32,
    clusters: Vec<Cluster>,
    by_article: FxHashMap<u32, u32>,
    blocks: FxHashMap<Sign, Vec<u32>>,
    documents: u64,
}

#[derive(Default)]
struct Cluster {
    article: Option<u32>,
    /// Each with the number of documents that have it.
    forms: Vec<(Form, u32)>,
    /// The latest document that has it, from 1.
    document: u64,
}

/// What the rules compare of a name.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Form([Option<Sign>; 5]);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sign {
    Spelling(u64),
    /// It is written in capitals.
    Acronym(u64),
    Initials(u64),
    DemonymOf(u32),
    NameOf(u32),
}

impl Sign {
    /// The sign of another name with which a rule holds: ExactStringMatch, IsAcronym or IsDemonym.
    fn partner(self) -> Self {
        match self {
            Self::Spelling(_) => self,
            Self::Acronym(letters) => Self::Initials(letters),
            Self::Initials(letters) => Self::Acronym(letters),
            Self::DemonymOf(place) => Self::NameOf(place),
            Self::NameOf(place) => Self::DemonymOf(place),
        }
    }
}

impl Form {
    /// A person's initials are left out: they would match far more acronyms than they mean.
    fn new(
        name: &Document,
        key: &str,
        article: Option<u32>,
        is_person: bool,
        lexicon: Option<&Lexicon>,
    ) -> Self {
        let entity_by = |wanted: u8| {
            let mut postings = lexicon?.postings(lexicon?.get(key)?);
            postings.find(|posting| posting.origins & wanted != 0).map(|posting| posting.entity)
        };
        let is_acronym = name.tokens.len() == 1 && name.word(0).shape == Shape::Upper;
        Self([
            Some(Sign::Spelling(hash(key))),
            is_acronym.then(|| Sign::Acronym(name.word(0).hash)),
            initials(name, 0..name.tokens.len()).filter(|_| !is_person).map(Sign::Initials),
            entity_by(origin::DEMONYM).map(Sign::DemonymOf),
            article.or_else(|| entity_by(origin::TITLE)).map(Sign::NameOf),
        ])
    }

    fn signs(&self) -> impl Iterator<Item = Sign> {
        self.0.iter().flatten().copied()
    }

    fn matches(&self, other: &Self) -> bool {
        self.signs().any(|sign| other.0.contains(&Some(sign.partner())))
    }
}

impl Cluster {
    /// One document's cluster. A name that is part of a longer one is left out: two families' "Lind"s are
    /// no evidence, however often each text repeats them.
    fn new(text: &str, mentions: &[&Mention], lexicon: Option<&Lexicon>) -> Self {
        let article = mentions.iter().find_map(|mention| Some(mention.article.as_ref()?.id));
        let is_person = mentions.iter().any(|mention| mention.entity_type == Some(EntityType::Per));
        let mut spellings: Vec<&str> = Vec::new();
        let names = mentions.iter().filter(|mention| mention.kind == Kind::Name);
        for spelling in names.filter_map(|mention| text.get(mention.span.clone())) {
            if spellings.len() < MOST_FORMS && !spellings.contains(&spelling) {
                spellings.push(spelling);
            }
        }
        let read = |spelling| {
            let (name, mut key) = (Document::new(spelling, None), String::new());
            name.write_phrase_key(0..name.tokens.len(), &mut key);
            (name, key)
        };
        let names: Vec<(Document, String)> =
            spellings.into_iter().map(read).filter(|n| !n.1.is_empty()).collect();
        let is_part = |part: &Document, whole: &Document| {
            part.tokens.len() < whole.tokens.len()
                && part.words.iter().all(|word| whole.words.iter().any(|other| other.hash == word.hash))
        };
        let whole = names.iter().filter(|(name, _)| !names.iter().any(|(other, _)| is_part(name, other)));
        let forms = whole.map(|(name, key)| (Form::new(name, key, article, is_person, lexicon), 1)).collect();
        Self { article, forms, document: 0 }
    }

    /// The share of pairs of names for which a rule holds.
    fn similarity(&self, other: &Self) -> f32 {
        let (mut matching, mut all) = (0.0, 0.0);
        for ((one, count), (two, other_count)) in
            self.forms.iter().flat_map(|one| other.forms.iter().map(move |two| (one, two)))
        {
            let pairs = *count as f32 * *other_count as f32;
            matching += if one.matches(two) { pairs } else { 0.0 };
            all += pairs;
        }
        matching / all
    }
}

impl Default for Collection {
    fn default() -> Self {
        Self::with_threshold(THRESHOLD)
    }
}

impl Collection {
    pub fn with_threshold(threshold: f32) -> Self {
        Self {
            threshold,
            clusters: Vec::new(),
            by_article: <_>::default(),
            blocks: <_>::default(),
            documents: 0,
        }
    }

    /// [`Linker::cluster_across`], with the lexicon of the text's language.
    pub(super) fn add(&mut self, text: &str, mentions: &mut [Mention], lexicon: Option<&Lexicon>) {
        self.documents += 1;
        let mut order: Vec<usize> = (0..mentions.len()).collect();
        order.sort_by_key(|&index| mentions[index].cluster);
        let mut ids = vec![0; mentions.len()];
        let mut members = Vec::new();
        for indices in order.chunk_by(|&one, &other| mentions[one].cluster == mentions[other].cluster) {
            members.clear();
            members.extend(indices.iter().map(|&index| &mentions[index]));
            let id = self.merge(Cluster::new(text, &members, lexicon));
            indices.iter().for_each(|&index| ids[index] = id);
        }
        mentions.iter_mut().zip(ids).for_each(|(mention, id)| mention.cluster = id);
    }

    fn merge(&mut self, new: Cluster) -> u32 {
        // WikiTitleMatch holds for every pair, so nothing can score higher.
        let same_title = new.article.and_then(|article| self.by_article.get(&article).copied());
        let id = same_title.or_else(|| self.most_similar(&new)).unwrap_or_else(|| {
            self.clusters.push(Cluster::default());
            self.clusters.len() as u32 - 1
        });
        let cluster = &mut self.clusters[id as usize];
        cluster.document = self.documents;
        if let (None, Some(article)) = (cluster.article, new.article) {
            cluster.article = Some(article);
            self.by_article.insert(article, id);
        }
        for (form, count) in new.forms {
            if let Some(known) = cluster.forms.iter_mut().find(|known| known.0 == form) {
                known.1 = known.1.saturating_add(count);
            } else if cluster.forms.len() < MOST_FORMS {
                cluster.forms.reserve_exact(1);
                cluster.forms.push((form, count));
                for sign in form.signs() {
                    let block = self.blocks.entry(sign).or_default();
                    block.retain(|&other| other != id);
                    block.truncate(MOST_IN_BLOCK - 1);
                    block.insert(0, id);
                }
            }
        }
        id
    }

    /// Among the clusters of other documents that have no other article.
    fn most_similar(&self, new: &Cluster) -> Option<u32> {
        let signs = new.forms.iter().flat_map(|(form, _)| form.signs());
        let neighbours = signs.filter_map(|sign| self.blocks.get(&sign.partner())).flatten();
        let rated = neighbours.filter_map(|&id| {
            let old = &self.clusters[id as usize];
            let may_merge =
                old.document != self.documents && (old.article.is_none() || new.article.is_none());
            let similarity =
                may_merge.then(|| old.similarity(new)).filter(|&share| share > self.threshold)?;
            // Positive floats are ordered like their bits.
            Some((similarity.to_bits(), Reverse(id)))
        });
        rated.max().map(|(_, Reverse(id))| id)
    }
}

impl Linker {
    /// Rewrites the cluster ids of one more linked text so that they hold across the collection.
    ///
    /// Ids are final at once: each of the text's clusters joins the most similar one of the earlier texts, or
    /// gets the next number. Mentions of one article share an id in any language, and two articles never do.
    pub fn cluster_across(&self, collection: &mut Collection, text: &str, linked: &mut Linked) {
        let lexicon = self.tables_of(linked.lang).map(|tables| &tables.lexicon);
        collection.add(text, &mut linked.mentions, lexicon);
    }
}
