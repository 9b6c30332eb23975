//! Learns how the words of names translate, from pairs of titles (IBM Model 1) and the dictionary.

use indexmap::IndexSet;
use linker_core::Language;
use linker_core::bundle::Class;
use linker_core::language::Cost;
use linker_core::text::{Document, is_han, phrase_key};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::sources::{Sources, word_keys};
use crate::build::catalog::ranking::popularity;
use crate::build::catalog::title_parts::split_qualifier;

const ITERATIONS: usize = 5;
const LEAST_PROBABILITY: f64 = 0.06;
const LEAST_ALIGNMENTS: f64 = 1.5;
/// A dictionary's translation is of use in names only if this many English titles have its words.
const LEAST_TITLES: u32 = 15;
const SURE_CHARACTER: f64 = 0.3;
const DICTIONARY_PROBABILITY: f64 = 0.25;
/// Places this popular are named inside other names, so their whole English titles are kept.
const WELL_KNOWN_PLACE: f32 = 60.0;
const ENGLISH_FUNCTION_WORDS: [&str; 8] = ["of", "the", "and", "for", "in", "on", "at", "'s"];

/// Words that English leaves out or words otherwise. An empty form drops the word.
const SPANISH_GRAMMAR: &str = "de= del= la= el= los= las= y= e= en= para= por= a= al= sobre= contra=against";
const CHINESE_GRAMMAR: &str = "的= 和= 与= 及= 之= 省=,province 市=,city 县=county,xian 区=district 州=,prefecture \
    镇=,town 村=,village 岛=island,islands 江=river 河=river 湖=lake 山=mountain,mountains,mount 海=sea 湾=bay \
    桥=bridge 站=station 宫=palace 寺=temple 部=ministry,department 局=bureau,administration 院=institute,court \
    党=party 军=army 报=,daily,news 网= 社= 奖=award,awards,prize 杯=cup 赛= 队=,fc 俱乐部=,fc,club 公司=,company \
    郡=county 谷=valley 城=,city 南=south,southern 北=north,northern 东=east,eastern 西=west,western \
    大=great,grand 新=new 圣=saint,st 集团=,group 有限公司= 股份=";

/// A word or phrase, an English form, and the probability of that form.
pub type Translation = (String, String, f64);

/// Pairs of words that the titles align.
pub fn align_titles(sources: &Sources) -> Vec<Translation> {
    let mut words: IndexSet<String, FxBuildHasher> = IndexSet::from_iter([String::new()]);
    let mut pairs: IndexSet<(usize, usize), FxBuildHasher> = IndexSet::default();
    // For each English word of each title, the pairs that could explain it. Word 0 is no word.
    let mut choices: Vec<Vec<usize>> = Vec::new();
    for (title, english) in sources.titles.iter().filter(|(title, english)| title != english) {
        let mut ids = |document: Document| -> Vec<usize> {
            let keys = word_keys(&document).filter(|key| !ENGLISH_FUNCTION_WORDS.contains(key));
            keys.filter(|key| !key.starts_with(char::is_numeric))
                .map(|key| words.insert_full(key.into()).0)
                .collect()
        };
        let local = ids(sources.document(split_qualifier(title).0));
        for english in ids(Document::new(split_qualifier(english).0, None)) {
            choices
                .push(local.iter().chain(&[0]).map(|&word| pairs.insert_full((word, english)).0).collect());
        }
    }
    let (mut probabilities, mut counts) = (vec![1.0; pairs.len()], Vec::new());
    for _ in 0..ITERATIONS {
        counts = vec![0.0; pairs.len()];
        for choice in &choices {
            let total: f64 = choice.iter().map(|&pair| probabilities[pair]).sum();
            choice.iter().for_each(|&pair| counts[pair] += probabilities[pair] / total);
        }
        let mut totals = vec![0.0; words.len()];
        pairs.iter().zip(&counts).for_each(|(pair, count)| totals[pair.0] += count);
        probabilities =
            pairs.iter().zip(&counts).map(|(pair, count)| count / (totals[pair.0] + 0.5)).collect();
    }
    (pairs.iter().zip(probabilities).zip(counts))
        .filter(|&((pair, probability), count)| {
            pair.0 > 0 && probability >= LEAST_PROBABILITY && count >= LEAST_ALIGNMENTS
        })
        .map(|((pair, probability), _)| (words[pair.0].clone(), words[pair.1].clone(), probability))
        .collect()
}

/// The glossary's rules.
pub fn rules(sources: &Sources, aligned: &[Translation]) -> Vec<(String, Cost, String)> {
    let mut in_titles: FxHashMap<String, u32> = FxHashMap::default();
    for (title, _) in sources.knowledge.entities().filter(|(_, row)| row.class != Class::Per) {
        word_keys(&Document::new(title, None)).for_each(|key| *in_titles.entry(key.into()).or_default() += 1);
    }
    let least_uses = if sources.language == Language::Zh { 60 } else { 2 };
    let mut translations = aligned.to_vec();
    for (word, forms) in sources.dictionary.iter().filter(|(word, _)| sources.count(word) >= least_uses) {
        for form in forms.iter().map(|form| phrase_key(form, None)) {
            if form.split(' ').all(|word| in_titles.get(word).is_some_and(|&titles| titles >= LEAST_TITLES)) {
                translations.push((word.clone(), form, DICTIONARY_PROBABILITY));
            }
        }
    }
    for (name, entity, _) in &sources.names {
        let row = sources.knowledge.row(*entity);
        if row.class == Class::Gpe && popularity(row) >= WELL_KNOWN_PLACE {
            let english = phrase_key(split_qualifier(sources.english_title(*entity)).0, None);
            translations.push((sources.key(split_qualifier(name).0), english, 0.6));
        }
    }

    // One character mostly means too many things, and an unchanged word needs no rule.
    let is_character = |word: &str| word.starts_with(is_han) && word.chars().count() == 1;
    translations.retain(|(word, form, probability)| {
        word != form && !word.is_empty() && (!is_character(word) || *probability > SURE_CHARACTER)
    });
    let grammar = if sources.language == Language::Zh { CHINESE_GRAMMAR } else { SPANISH_GRAMMAR };
    for (word, forms) in grammar.split(' ').filter_map(|rule| rule.split_once('=')) {
        translations.extend(forms.split(',').map(|form| (word.to_owned(), form.to_owned(), 0.7)));
    }
    translations
        .into_iter()
        .map(|(word, form, probability)| (word, Cost::of_probability(probability), form))
        .collect()
}
