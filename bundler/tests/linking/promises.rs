//! What holds of every result.

use std::collections::HashMap;
use std::sync::LazyLock;

use fastrand::Rng;
use linker_core::bundle::Entities;
use linker_core::{Kind, Language, Linker, Mention, Options, OwnEntity, Pin};
use scopelink::store;
use unicode_normalization::UnicodeNormalization;

use crate::{BUNDLES, fuzz, input};

static LINKER: LazyLock<Linker> = LazyLock::new(|| {
    let mut linker = store::assemble(BUNDLES[0].clone(), BUNDLES[1..].to_vec()).unwrap();
    linker.customise(own_entities(), &["Zürich".into()]).unwrap();
    linker
});

const NAMES_WITH_STOPS: [&str; 4] =
    ["Yahoo! Japan", "St. Jude Inc. Europe", "Vantrigg Inc. The Works", "Who? What? when"];

pub fn own_entities() -> Vec<OwnEntity> {
    let aliases = ["@acme", "", "!", "该公司"].map(String::from).into();
    let named = |name: &str| OwnEntity { name: name.into(), ..OwnEntity::default() };
    let with_stops = NAMES_WITH_STOPS.map(named);
    [OwnEntity { aliases, ..named("Acme Cloud") }].into_iter().chain(with_stops).collect()
}

fn link(text: &str, options: &Options) -> Vec<Mention> {
    LINKER.link(text, options).unwrap().mentions
}

fn title(mention: &Mention) -> Option<&str> {
    mention.article.as_ref().map(|article| &*article.title)
}

/// What holds whatever the bundle's bytes are.
pub fn assert_well_formed(text: &str, options: &Options, mentions: &[Mention]) {
    let case = || format!("{text:?} {options:?}");
    let spans = mentions.iter().map(|mention| &mention.span);
    assert!(
        spans.clone().all(|span| text.get(span.clone()).is_some_and(|text| !text.is_empty())),
        "{}",
        case()
    );
    match &options.spans {
        Some(given) => assert!(spans.eq(given), "{}", case()),
        None => assert!(mentions.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start), "{}", case()),
    }
    let mut clusters = 0;
    for mention in mentions {
        assert!(mention.cluster <= clusters, "{}", case());
        clusters = clusters.max(mention.cluster + 1);
        assert_eq!(mention.entity_type.is_none(), mention.kind == Kind::Concept, "{}", case());
    }
}

#[test]
fn any_text_and_options_give_a_sound_result() {
    let entities = Entities::open(&BUNDLES[0]).unwrap();
    fuzz(1000, |random| {
        let text = input::text(random);
        let options = input::any_options(&text, random);
        let mentions = link(&text, &options);
        assert_well_formed(&text, &options, &mentions);
        let (mut cluster_of, mut article_of) = (HashMap::new(), HashMap::new());
        for mention in &mentions {
            let case = || format!("{mention:?} in {text:?} {options:?}");
            let is_found = options.spans.is_none();
            assert!(!is_found || options.kinds.contains(&mention.kind), "{}", case());
            let Some(article) = &mention.article else {
                assert!(
                    mention.confidence == 0.0 && !(is_found && mention.kind == Kind::Concept),
                    "{}",
                    case()
                );
                continue;
            };
            let least = if is_found && mention.kind != Kind::Nominal { options.threshold } else { 0.0 };
            assert!((least..=1.0).contains(&mention.confidence), "{}", case());
            assert!(!["", "Zürich"].contains(&&*article.title), "{}", case());
            assert_eq!(
                *cluster_of.entry(article.id).or_insert(mention.cluster),
                mention.cluster,
                "{}",
                case()
            );
            assert_eq!(*article_of.entry(mention.cluster).or_insert(article.id), article.id, "{}", case());
            let known_type = entities.facts(article.id).and_then(|facts| facts.class.entity_type());
            if mention.kind == Kind::Name && known_type.is_some() {
                assert_eq!(mention.entity_type, known_type, "{}", case());
            }
        }
    });
}

#[test]
fn normal_forms_and_line_ends_change_nothing() {
    let check = |random: &mut Rng| {
        let (text, options) = (input::text(random), input::plain_options(random));
        let links = |text: String| -> Vec<_> {
            let link_of = |mention: Mention| {
                let words: String = text[mention.span].replace('\r', "").nfc().collect();
                (words, mention.kind, mention.entity_type, mention.article, mention.cluster)
            };
            link(&text, &options).into_iter().map(link_of).collect()
        };
        assert_eq!(
            links(text.nfc().collect()),
            links(text.replace('\n', "\r\n").nfd().collect()),
            "{text:?}"
        );
    };
    fuzz(300, check);
}

#[test]
fn given_spans_ignore_the_threshold_and_the_kinds() {
    fuzz(300, |random| {
        let text = input::text(random);
        let options = Options { spans: Some(input::spans(&text, random)), ..input::plain_options(random) };
        let others = Options { threshold: 1.0 - options.threshold, kinds: Vec::new(), ..options.clone() };
        assert_eq!(link(&text, &options), link(&text, &others), "{text:?} {options:?}");
    });
}

#[test]
fn every_pin_is_kept() {
    fuzz(300, |random| {
        let text = input::text(random);
        let mut options = Options { kinds: Kind::ALL.into(), ..input::plain_options(random) };
        for mention in link(&text, &options) {
            options.pins.extend(random.bool().then(|| input::pin(mention.span, random)));
        }
        let mentions = link(&text, &options);
        for pin in &options.pins {
            let linked = mentions.iter().find(|mention| mention.span == pin.span).and_then(title);
            let wanted = pin.title.as_ref().map(|title| title.replace("united_", "United "));
            assert_eq!(linked, wanted.as_deref(), "{pin:?} in {text:?} {options:?}");
        }
    });
}

#[test]
fn a_pin_reaches_the_same_name_and_not_the_common_noun() {
    let text = "She joined Apple last year. Then she left Apple and ate an apple.";
    let pins = vec![Pin { span: 11..16, title: Some("Apple Records".into()) }];
    let mentions = link(text, &Options { pins, threshold: 0.0, ..Options::default() });
    let pinned = mentions.iter().filter(|mention| title(mention) == Some("Apple Records"));
    assert_eq!(Vec::from_iter(pinned.map(|mention| &text[mention.span.clone()])), ["Apple", "Apple"]);
}

#[test]
fn an_own_name_may_start_with_a_symbol() {
    let mentions = link("Write to @acme for help.", &Options::default());
    assert!(mentions.iter().any(|mention| mention.span == (9..14) && title(mention) == Some("Acme Cloud")));
}

fn texts_linked_to<'t>(name: &str, text: &'t str, options: &Options) -> Vec<&'t str> {
    let mentions = link(text, options).into_iter().filter(|mention| title(mention) == Some(name));
    mentions.map(|mention| &text[mention.span]).collect()
}

#[test]
fn an_own_name_runs_across_a_sentence_end_only_where_it_has_one() {
    let options = Options { kinds: Kind::ALL.into(), ..Options::default() };
    for name in NAMES_WITH_STOPS {
        for written in [name.to_owned(), name.to_uppercase()] {
            let text = format!("Last year she left {written} for a bank.");
            assert_eq!(texts_linked_to(name, &text, &options), [&written]);
        }
    }
    for text in ["She left Acme. Cloud covered the city.", "She left Yahoo!\n\nJapan was her next stop."] {
        assert!(link(text, &options).iter().all(|mention| !text[mention.span.clone()].contains(['.', '\n'])));
    }
}

#[test]
fn a_span_too_long_for_a_name_stays_whole_and_is_linked_only_by_a_pin() {
    let long = format!("Barack Obama{}in Paris", " , ".repeat(40));
    let (text, span) = (format!("{long} met Obama."), 0..long.len());
    let pins = vec![Pin { span: span.clone(), title: Some("Guitar".into()) }];
    let pinned = Options { lang: Some(Language::En), pins, ..Options::default() };
    assert_eq!(texts_linked_to("Guitar", &text, &pinned), [&long]);
    assert_well_formed(&text, &pinned, &link(&text, &pinned));

    let given = link(&text, &Options { spans: Some(vec![span, 0..12]), pins: Vec::new(), ..pinned });
    assert_eq!(Vec::from_iter(given.iter().map(title)), [None, Some("Barack Obama")]);
}

#[test]
fn every_article_is_found_by_its_title_and_is_a_candidate_for_it() {
    let entities = Entities::open(&BUNDLES[0]).unwrap();
    let (mut random, mut plain, mut offered) = (fastrand::Rng::with_seed(1), 0, 0);
    for entity in (0..2000).map(|_| random.u32(..entities.count())) {
        let title = entities.title(entity).0;
        assert_eq!(entities.find(&title), Some(entity), "{title}");
        let pins = vec![Pin { span: 0..2, title: Some(title.to_uppercase()) }];
        assert!(
            !title.is_ascii() || LINKER.link("it", &Options { pins, ..Options::default() }).is_ok(),
            "{title}"
        );
        if title.contains(' ') && title.chars().all(|letter| letter.is_alphabetic() || letter == ' ') {
            let (spans, lang) = (Some(Vec::from_iter(std::iter::once(0..title.len()))), Some(Language::En));
            let mentions = link(&title, &Options { spans, lang, candidates: 10, ..Options::default() });
            plain += 1;
            offered += usize::from(mentions[0].candidates.iter().any(|known| known.article.id == entity));
        }
    }
    // A famous namesake may crowd one out.
    assert!(plain > 500 && 100 * offered >= 97 * plain, "{offered} of {plain}");
}
