//! Brings sets with different conventions to one, that of the linking benchmarks.
//!
//! No rule names a word. What the other sets and the lexicon say of it decides.

use std::ops::Range;

use linker_core::EntityType;
use linker_core::bundle::{Lexicon, Usage};
use linker_core::phrases::Phrases;
use linker_core::text::{Casing, Document, Gap, Segmenter, Shape};
use rustc_hash::FxHashMap;

use super::{Gold, NameLabel, Text, Types, mark_name, names};

/// A set with a smaller share of MISC among its names does not mark works, events or nationalities.
const LEAST_MISC_SHARE: f32 = 0.02;
/// Shares out of 255, above which a phrase is nearly always capitalised, and is commonly linked whole.
const CAPITALISED: u8 = 200;
const LINKED: u8 = 60;

/// For each word, how often it is outside and inside a name when it is capitalised within a sentence.
#[derive(Default)]
struct Habits(FxHashMap<u64, [u32; 2]>);

impl Habits {
    fn count(&mut self, document: &Document, gold: &[Gold]) {
        for sentence in document.sentences.iter().filter(|sentence| sentence.casing == Casing::Normal) {
            for token in
                sentence.tokens.clone().skip(1).filter(|&token| document.word(token).shape.is_capitalised())
            {
                self.0.entry(document.word(token).hash).or_default()
                    [usize::from(gold[token].name.is_in_name())] += 1;
            }
        }
    }

    /// One half for an unseen word.
    fn name_share(&self, word: u64) -> f32 {
        let [outside, inside] = self.0.get(&word).copied().unwrap_or_default();
        (inside as f32 + 0.5) / ((outside + inside) as f32 + 1.0)
    }
}

pub fn reconcile(sets: &mut [Vec<Text>], lexicon: &Lexicon, segmenter: Option<&dyn Segmenter>) {
    let complete: Vec<bool> = sets.iter().map(|set| marks_every_type(set)).collect();
    let mut habits = Habits::default();
    for text in sets.iter().zip(&complete).filter(|(_, complete)| **complete).flat_map(|(set, _)| set) {
        habits.count(&Document::new(&text.text, segmenter), &text.gold);
    }
    for (set, complete) in sets.iter_mut().zip(complete) {
        for Text { text, gold, .. } in set {
            let document = Document::new(text, segmenter);
            let mut labels = Labels { phrases: Phrases::find(&document, lexicon), document, gold };
            labels.drop_titles(&habits);
            labels.join_linked_phrases();
            labels.join_neighbours();
            labels.trim_names();
            labels.refine_types();
            labels.doubt_omissions(&habits, complete);
        }
    }
}

fn marks_every_type(set: &[Text]) -> bool {
    let types: Vec<Types> = set.iter().flat_map(|text| names(&text.gold)).map(|(_, types)| types).collect();
    let misc = types.iter().filter(|types| types.admits(EntityType::Misc as usize)).count();
    misc as f32 > LEAST_MISC_SHARE * types.len() as f32
}

struct Labels<'a> {
    document: Document<'a>,
    phrases: Phrases,
    gold: &'a mut [Gold],
}

fn is_linked_name(usage: Usage) -> bool {
    usage.capital_share >= CAPITALISED && usage.capital_link_share >= LINKED
}

impl Labels<'_> {
    fn is_hyphenated_to_next(&self, token: usize) -> bool {
        let tight =
            |token: usize| self.document.tokens.get(token).is_some_and(|token| token.gap == Gap::None);
        tight(token + 1) && tight(token + 2) && self.document.key(token + 1) == "-"
    }

    /// Unmarks a lone word before a name, if it is seldom part of one: "Mr.", "The".
    fn drop_titles(&mut self, habits: &Habits) {
        for token in 1..self.gold.len() {
            let both_begin =
                self.gold[token - 1..=token].iter().all(|gold| matches!(gold.name, NameLabel::Begins(_)));
            if both_begin && habits.name_share(self.document.word(token - 1).hash) < 0.4 {
                self.gold[token - 1].name = NameLabel::Outside;
            }
        }
    }

    /// Joins two parts of a person's name, and a name with its number: "Villas-Boas", "Soyuz-2".
    fn join_neighbours(&mut self) {
        let person = NameLabel::Begins(Types::only(EntityType::Per));
        for (tokens, types) in names(self.gold).collect::<Vec<_>>() {
            let hyphenated = self.is_hyphenated_to_next(tokens.end - 1);
            let next = tokens.end + usize::from(hyphenated);
            let Some(label) = self.gold.get(next).map(|gold| gold.name) else { continue };
            let is_one_person = NameLabel::Begins(types) == person
                && label == person
                && self.document.tokens[next].gap < Gap::Line;
            if is_one_person || hyphenated && self.document.word(next).shape == Shape::Number {
                self.gold[tokens.end..=next].iter_mut().for_each(|gold| gold.name = NameLabel::Continues);
            }
        }
    }

    /// Joins the pieces of a phrase that editors link as a whole.
    fn join_linked_phrases(&mut self) {
        for start in 0..self.gold.len() {
            let first = match self.gold[start].name {
                NameLabel::Begins(types) => types,
                NameLabel::Outside if self.document.word(start).shape == Shape::Title => Types::ANY,
                _ => continue,
            };
            let mut phrases = self.phrases.from(start).iter().rev();
            let whole = phrases.find(|phrase| {
                is_linked_name(phrase.usage) && self.can_join(start..phrase.end as usize, phrase.usage)
            });
            let Some(whole) = whole else { continue };
            let gold = &mut self.gold[start..whole.end as usize];
            if !gold[1..].iter().all(|token| token.name == NameLabel::Continues) {
                let last = names(gold).last().map_or(first, |(_, types)| types);
                mark_name(gold, whole.usage.class.entity_type().map_or(last, Types::only));
            }
        }
    }

    fn can_join(&self, tokens: Range<usize>, usage: Usage) -> bool {
        let (document, last) = (&self.document, tokens.end - 1);
        let cuts_a_name = self.gold.get(tokens.end).is_some_and(|next| next.name == NameLabel::Continues);
        let is_broken = tokens.clone().any(|token| {
            !self.gold[token].name.is_in_name() && document.word(token).silent && document.key(token) != "-"
        });
        let ends_well = self.gold[last].name.is_in_name()
            || document.word(last).shape == Shape::Number
            || tokens.len() > 2
                && self.is_hyphenated_to_next(last - 2)
                && document.word(last).shape.is_capitalised();
        // An unmarked first word counts in "Hurricane Agnes", but not in "King Olav" or "Mayor of Bergen".
        let starts_well = self.gold[tokens.start].name.is_in_name()
            || usage.class.entity_type().is_some_and(|class| class != EntityType::Per)
                && document.key(tokens.start).len() > 3
                && self.gold[last].name.is_in_name()
                && tokens.clone().all(|token| document.word(token).shape.is_capitalised());
        !cuts_a_name && !is_broken && starts_well && ends_well
    }

    /// Takes off a possessive and a small first word ("the", "pro-") that the lexicon does not count in.
    fn trim_names(&mut self) {
        for (tokens, types) in names(self.gold).collect::<Vec<_>>() {
            let usage = self.phrases.usage(tokens.clone());
            let is_small = |token: usize| self.document.word(token).shape == Shape::Lower;
            let (mut start, mut end) = (tokens.start, tokens.end);
            if self.document.key(end - 1) == "'s" && !usage.is_some_and(is_linked_name) {
                end -= 1;
            }
            let is_prefix = tokens.len() == 1 && self.is_hyphenated_to_next(start);
            let is_article = start + 1 < end && self.document.word(start + 1).shape.is_capitalised();
            if start < end && is_small(start) && (is_prefix || is_article) && self.is_common_word(start) {
                start += 1;
            }
            self.gold[tokens].iter_mut().for_each(|token| token.name = NameLabel::Outside);
            mark_name(&mut self.gold[start..end], types);
        }
    }

    fn is_common_word(&self, token: usize) -> bool {
        self.phrases.exactly(token..token + 1).is_none_or(|word| word.usage.capital_share < 128)
    }

    /// Most sets have one type for all places, and the lexicon tells which. Where it disagrees on a name of
    /// several words, or takes a MISC for an organisation, either answer will do.
    fn refine_types(&mut self) {
        for (tokens, types) in names(self.gold).collect::<Vec<_>>() {
            let class =
                self.phrases.exactly(tokens.clone()).and_then(|phrase| phrase.usage.class.entity_type());
            let Some(class) = class else { continue };
            let refined = if types.admits(class as usize) {
                Types::only(class)
            } else if types == Types::only(EntityType::Misc) && class == EntityType::Org
                || tokens.len() > 1 && class != EntityType::Misc
            {
                Types::matching(|known| known == class || types.admits(known as usize))
            } else {
                types
            };
            self.gold[tokens.start].name = NameLabel::Begins(refined);
        }
    }

    /// Leaves open the words that this set passes over but others would mark.
    fn doubt_omissions(&mut self, habits: &Habits, complete: bool) {
        for sentence in &self.document.sentences {
            for token in sentence.tokens.clone() {
                let word = self.document.word(token);
                if self.gold[token].name != NameLabel::Outside || !word.shape.is_alphabetic() {
                    continue;
                }
                let usage = self.phrases.usage(token..token + 1);
                let always_capitalised = usage.is_some_and(|usage| usage.capital_share >= CAPITALISED);
                let marked = word.shape.is_capitalised()
                    && (sentence.casing == Casing::Normal
                        && token > sentence.tokens.start
                        && word.shape != Shape::Upper
                        || always_capitalised);
                let least = if complete || !marked { 0.75 } else { 0.3 };
                if (marked || always_capitalised) && habits.name_share(word.hash) > least {
                    let longest =
                        self.phrases.from(token).iter().rfind(|phrase| is_linked_name(phrase.usage));
                    for gold in &mut self.gold[token..longest.map_or(token + 1, |phrase| phrase.end as usize)]
                    {
                        if gold.name == NameLabel::Outside {
                            gold.name = NameLabel::Unknown;
                        }
                    }
                }
            }
        }
    }
}
