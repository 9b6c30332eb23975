use std::sync::Arc;

use fastrand::Rng;

use super::*;
use crate::bundle::{FORMAT_VERSION, Lexicon, Section, WORD_VECTORS_SECTION};
use crate::tags::{Pos, Relations};
use crate::{Article, Language, Manifest, Mention, Scope};

fn bundle(sections: Vec<(String, Vec<u8>)>) -> Bundle {
    let listed = |name| Section { name, file: String::new(), packed: 0, size: 0, hash: String::new() };
    let (sections, bytes) = sections.into_iter().map(|(name, bytes)| (listed(name), bytes.into())).unzip();
    let [name, build, licence] = <_>::default();
    let (format, language, sources) = (FORMAT_VERSION, Language::En, Vec::new());
    Bundle::already_verified(
        Manifest { format, name, language, build, entities: 0, licence, sources, sections },
        bytes,
    )
    .unwrap()
}

/// Resolves with no vectors, and with every word a noun.
fn resolve(rankers: Option<Rankers>, text: &str, referents: &mut [Referent]) {
    let no_words = fst::MapBuilder::memory().into_inner().unwrap();
    let sections = [("words", no_words), ("word-facts", vec![]), (WORD_VECTORS_SECTION, vec![0, 0])];
    let vocabulary =
        Vocabulary::open(&bundle(sections.map(|(name, bytes)| (name.into(), bytes)).into())).unwrap();
    let (document, mut tags) = (Document::new(text, None), Tags::default());
    tags.pos = vec![Pos::Noun; document.tokens.len()];
    tags.relations = vec![Relations::default(); document.tokens.len()];
    let evidence = Evidence {
        document: &document,
        tags: &tags,
        vocabulary: &vocabulary,
        entity_vectors: &vocabulary.vectors,
        entities: None,
    };
    Coreference { rankers }.resolve(&evidence, referents);
}

fn random_rankers(rng: &mut Rng) -> Rankers {
    let mut tree = |_| Tree {
        splits: std::array::from_fn(|_| Split { feature: rng.u8(..), threshold: rng.u8(..4) }),
        leaves: std::array::from_fn(|_| rng.i16(..)),
    };
    let [prune, score] = [(); 2].map(|()| Ranker((0..5).map(&mut tree).collect()));
    Rankers { cues: Cues::default(), prune, score, beam: rng.u8(1..6) }
}

fn random_referents(rng: &mut Rng, tokens: usize) -> Vec<Referent> {
    let referent = |start: usize| {
        let (kind, cluster) = (Kind::ALL[rng.usize(..3)], rng.u32(..12));
        // The ILP gives a cluster one concept.
        let entity = (kind != Kind::Nominal && cluster < 6).then_some(cluster % 4);
        let entity_type = (kind != Kind::Concept).then(|| EntityType::ALL[rng.usize(..6)]);
        Referent { tokens: start..tokens.min(start + rng.usize(..12)), kind, entity_type, entity, cluster }
    };
    (0..tokens).map(referent).collect()
}

#[test]
fn whatever_the_rankers_say_links_and_the_ilps_clusters_hold() {
    let mut inherited = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let words: Vec<_> =
            (0..seed % 40).map(|_| ["Ada", "Lind", "AL", "firm", "."][rng.usize(..5)]).collect();
        let text = words.join(" ");
        let before = random_referents(rng, Document::new(&text, None).tokens.len());
        let mut after = before.clone();
        resolve(Some(random_rankers(rng)), &text, &mut after);
        let mut count = 0;
        for (one, was) in after.iter().zip(&before) {
            assert!(one.cluster <= count, "numbered by first appearance");
            count = count.max(one.cluster + 1);
            assert!(one.kind == Kind::Nominal || one.entity == was.entity);
            inherited += u32::from(one.entity != was.entity);
            for (other, other_was) in after.iter().zip(&before) {
                let were_tied =
                    was.cluster == other_was.cluster && ![one.kind, other.kind].contains(&Kind::Nominal);
                if one.cluster == other.cluster {
                    assert_eq!(one.entity, other.entity, "seed {seed}");
                } else {
                    assert!(
                        !were_tied && (one.entity.is_none() || one.entity != other.entity),
                        "seed {seed}"
                    );
                }
            }
        }
    }
    assert!(inherited > 100);
}

#[test]
fn without_rankers_only_links_and_the_ilp_join_mentions() {
    let referent = |(token, (kind, entity, cluster))| Referent {
        tokens: token..token + 1,
        kind,
        entity_type: Some(EntityType::Org),
        entity,
        cluster,
    };
    let (name, nominal) = (Kind::Name, Kind::Nominal);
    let mentions =
        [(name, Some(9), 4), (name, None, 2), (nominal, None, 4), (name, Some(9), 3), (name, None, 2)];
    let mut referents: Vec<_> = mentions.into_iter().enumerate().map(referent).collect();
    resolve(None, "a b c d e", &mut referents);
    assert_eq!(referents.iter().map(|referent| referent.cluster).collect::<Vec<_>>(), [0, 1, 2, 0, 1]);
}

#[test]
fn two_people_who_share_one_name_stay_apart() {
    let mut shortened = 0;
    for seed in 0..100 {
        let (kind, entity_type) = (Kind::Name, Some(EntityType::Per));
        let person = |(tokens, cluster)| Referent { tokens, kind, entity_type, entity: None, cluster };
        let mut people = [(0..2, 0), (2..4, 1), (4..6, 2), (6..7, 3)].map(person);
        resolve(
            Some(random_rankers(&mut Rng::with_seed(seed))),
            "Ada Lind Eva Lind Ada Berg Berg",
            &mut people,
        );
        assert_eq!([0, 1, 2].map(|index| people[index].cluster), [0, 1, 2]);
        shortened += u32::from(people[3].cluster == 2);
    }
    assert!(shortened > 0);
}

#[test]
fn a_damaged_section_is_refused() {
    let no_beam = vec![0; 4];
    for bytes in [no_beam, vec![9]] {
        let opened = Coreference::open(&bundle(vec![(COREFERENCE_SECTION.into(), bytes)]));
        assert!(matches!(opened, Err(Error::DamagedSection { .. })));
    }
}

/// Each text is a list of clusters, as `name/name=article` and separated by commas. Gives each cluster's id.
fn across(texts: &[&str], lexicon: Option<&Lexicon>) -> Vec<Vec<u32>> {
    let mut collection = Collection::default();
    let ids = |text: &&str| {
        let mut mentions = Vec::new();
        for (cluster, number) in text.split(", ").zip(0..) {
            let (names, id) = cluster.split_once('=').map_or((cluster, None), |(n, id)| (n, id.parse().ok()));
            let [title, url] = <_>::default();
            let article = id.map(|id| {
                Arc::new(Article { id, title, url, qid: None, local_title: None, description: None })
            });
            for name in names.split('/') {
                let start = name.as_ptr().addr() - text.as_ptr().addr();
                mentions.push(Mention {
                    span: start..start + name.len(),
                    kind: Kind::Name,
                    entity_type: None,
                    article: article.clone(),
                    confidence: 0.0,
                    scope: Scope::Local,
                    cluster: number,
                    candidates: Vec::new(),
                    explanation: None,
                });
            }
        }
        let local: Vec<u32> = mentions.iter().map(|mention| mention.cluster).collect();
        collection.add(text, &mut mentions, lexicon);
        let mut ids: Vec<_> = local.into_iter().zip(mentions.iter().map(|mention| mention.cluster)).collect();
        ids.dedup();
        ids.into_iter().map(|(_, id)| id).collect()
    };
    texts.iter().map(ids).collect()
}

#[test]
fn strings_and_acronyms_join_names_that_have_no_article() {
    let texts = ["Ysolde Marrow, Tarn Valley Choir", "TVC, YSOLDE MARROW/Marrow", "Tvc Bakery, Pell Oakes"];
    assert_eq!(across(&texts, None), [[0, 1], [1, 0], [2, 3]]);
}

#[test]
fn an_article_joins_any_spellings_and_two_articles_never_join() {
    let texts = ["Germany=1, Georgia=2", "德国=1, Georgia=3", "Georgia=2, Alemania=1"];
    assert_eq!(across(&texts, None), [[0, 1], [0, 2], [1, 0]]);
}

#[test]
fn a_nil_cluster_that_gains_an_article_takes_no_second_one() {
    assert_eq!(across(&["Tarn", "Tarn=1", "Tarn=2", "Tarn=1"], None), [[0], [0], [1], [0]]);
}

#[test]
fn a_shared_surname_joins_nobody() {
    let texts = ["Ysolde Marrow/Marrow/Marrow/Marrow", "Pell Marrow/Marrow/Marrow/Marrow=7", "Marrow"];
    assert_eq!(across(&texts, None), [[0], [1], [2]]);
}

#[test]
fn clusters_that_one_document_keeps_apart_stay_apart() {
    assert_eq!(across(&["Tarn, Tarn", "Tarn, Tarn, Tarn"], None), [vec![0, 1], vec![0, 1, 2]]);
}

#[test]
#[cfg(feature = "write")]
fn a_demonym_joins_its_place() {
    use crate::bundle::{LexiconWriter, Posting, Usage, origin};
    let mut writer = LexiconWriter::default();
    for (key, origins) in
        [("ruritania", origin::TITLE), ("ruritanian", origin::DEMONYM), ("strelsau", origin::ALIAS)]
    {
        writer.push(key, Usage::default(), &[Posting { entity: 5, origins, ..Posting::default() }]).unwrap();
    }
    let lexicon = Lexicon::open(&bundle(writer.finish().unwrap().into())).unwrap();
    assert_eq!(across(&["Ruritania", "Ruritanian", "Strelsau"], Some(&lexicon)), [[0], [0], [1]]);
}
