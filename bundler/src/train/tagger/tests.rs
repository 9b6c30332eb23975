use std::fs;
use std::sync::LazyLock;

use bytes::Bytes;
use linker_core::bundle::LexiconWriter;
use linker_core::tags::{Modifier, ModifierKind, Pos, Relation, Tagger};
use linker_core::{EntityType, Language};
use serde_json::json;

use super::*;
use crate::build::output::in_memory;

/// Form, tag, head and relation, for "P's dog chased the red N of L."
const SENTENCE: [(&str, &str, usize, &str); 11] = [
    ("P", "PROPN", 4, "nmod:poss"),
    ("P", "PROPN", 1, "flat"),
    ("'s", "PART", 1, "case"),
    ("dog", "NOUN", 5, "nsubj"),
    ("chased", "VERB", 0, "root"),
    ("the", "DET", 8, "det"),
    ("red", "ADJ", 8, "amod"),
    ("mayor", "NOUN", 5, "obj"),
    ("of", "ADP", 10, "case"),
    ("L", "PROPN", 8, "nmod"),
    (".", "PUNCT", 5, "punct"),
];

fn invent(random: &mut Rng) -> String {
    (0..6).map(|at| if at == 0 { random.uppercase() } else { random.lowercase() }).collect()
}

fn empty_lexicon() -> Lexicon {
    Lexicon::open(&in_memory(Language::En, LexiconWriter::default().finish().unwrap()).unwrap()).unwrap()
}

fn train_on(treebank: &str, annotated: &str) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let paths = ["trees.conllu", "names.jsonl"].map(|name| folder.path().join(name));
    fs::write(&paths[0], treebank)?;
    fs::write(&paths[1], annotated)?;
    let lexicons = [&empty_lexicon()];
    train(&Sources {
        treebanks: &paths[..1],
        annotated: &paths[1..],
        linked: &[],
        lexicons: &lexicons,
        segmenter: None,
    })
}

fn train_on_invented_names() -> Vec<u8> {
    let (mut random, mut treebank, mut annotated) = (Rng::with_seed(5), String::new(), String::new());
    for _ in 0..40 {
        let forms =
            SENTENCE.map(|(form, ..)| if "PL".contains(form) { invent(&mut random) } else { form.into() });
        for (id, (form, (_, tag, head, relation))) in (1..).zip(forms.iter().zip(SENTENCE)) {
            let misc = if [2, 10].contains(&id) { "SpaceAfter=No" } else { "_" };
            treebank += &format!("{id}\t{form}\t{form}\t{tag}\t_\t_\t{head}\t{relation}\t_\t{misc}\r\n");
        }
        treebank += "\r\n";
        let text = format!("{} {}'s dog chased the red mayor of {}.", forms[0], forms[1], forms[9]);
        let mentions = json!([
            {"start": 0, "end": 13, "kind": "name", "type": "PER"},
            {"start": 35, "end": 40, "kind": "nominal", "type": "PER"},
            {"start": 44, "end": 50, "kind": "name", "type": "GPE"},
        ]);
        annotated += &format!("{}\n", json!({"text": text, "mentions": mentions}));
    }
    train_on(&treebank, &annotated).unwrap()
}

static SECTION: LazyLock<Bytes> = LazyLock::new(|| train_on_invented_names().into());

#[test]
fn learns_every_task_and_carries_it_over_to_new_names_in_any_case() {
    let (tagger, lexicon) = (Tagger::from_section(&SECTION).unwrap(), empty_lexicon());
    let measure = Measure { tagger: &tagger, lexicon: &lexicon, segmenter: None };
    let text = "Ottilie Wren's dog chased the red mayor of Zennor.";
    for text in [text.to_owned(), text.to_lowercase(), text.to_uppercase()] {
        let (_, tags) = measure.tag(&text);
        let names: Vec<_> = tags.names.iter().map(|name| (name.tokens.clone(), name.entity_type)).collect();
        assert_eq!(names, [(0..2, EntityType::Per), (9..10, EntityType::Gpe)], "{text}");
        assert_eq!(tags.nominals.iter().map(|nominal| nominal.token).collect::<Vec<_>>(), [7]);
        assert_eq!(tags.pos[3..8], [Pos::Noun, Pos::Verb, Pos::Determiner, Pos::Adjective, Pos::Noun]);
        assert!(tags.relations[3].has(Relation::Subject) && !tags.relations[7].has(Relation::Subject));
        assert!(
            tags.relations[7].has(Relation::Premodified) && !tags.relations[3].has(Relation::Premodified)
        );
        let genitive = Modifier { head: 3, modifier: 1, kind: ModifierKind::Genitive };
        assert_eq!(
            tags.modifiers,
            [genitive, Modifier { head: 7, modifier: 9, kind: ModifierKind::Prepositional }]
        );
    }
}

#[test]
fn training_twice_gives_the_same_bytes() {
    assert!(train_on_invented_names() == *SECTION);
}

#[test]
fn faulty_sources_are_refused_with_the_cause() {
    let error = |treebank| format!("{:#}", train_on(treebank, "").unwrap_err());
    assert!(error("").contains("no text"));
    assert!(error("1\tdog\tdog\n").contains("ten fields"));
    assert!(error("1\tdog\tdog\tNOUN\t_\t_\t7\tobj\t_\t_\n").contains("outside the sentence"));
}

#[test]
fn a_damaged_section_is_refused_or_still_gives_well_formed_tags() {
    let (mut random, lexicon, mut opened) = (Rng::with_seed(6), empty_lexicon(), 0);
    let words = ["Ottilie", "WREN", "'s", "of", "the", "mayor", ".", "\n\n", "中", "🙂", "#", "-", "1"];
    for round in 0..300 {
        let mut bytes = SECTION.to_vec();
        for _ in 0..round * 10 {
            // The top bit stays, so that most damage leaves the lengths of numbers as they were.
            let at = random.usize(..bytes.len());
            bytes[at] ^= random.u8(..128);
        }
        if round % 10 == 9 {
            bytes.truncate(random.usize(..bytes.len()));
        }
        let Ok(tagger) = Tagger::from_section(&bytes.into()) else { continue };
        opened += 1;
        let text: Vec<&str> = (0..random.usize(..400)).map(|_| words[random.usize(..words.len())]).collect();
        let text = text.join(" ");
        let (document, tags) = Measure { tagger: &tagger, lexicon: &lexicon, segmenter: None }.tag(&text);
        assert!(tags.names.windows(2).all(|pair| pair[0].tokens.end <= pair[1].tokens.start));
        for name in tags.names.iter().chain(&tags.other_names) {
            assert!(!name.tokens.is_empty() && (0.0..=1.0).contains(&name.confidence));
            assert_eq!(document.sentence_of(name.tokens.start), document.sentence_of(name.tokens.end - 1));
        }
        assert!(
            tags.nominals.iter().all(|noun| !tags.names.iter().any(|name| name.tokens.contains(&noun.token)))
        );
    }
    assert!((100..300).contains(&opened), "{opened}");
}
