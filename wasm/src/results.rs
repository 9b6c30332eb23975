//! Packs results into one array of numbers and one string, which cross to JavaScript, and from a worker,
//! for the price of a copy. `web/src/results.ts` reads them in the order that they are written here.

use std::ops::Range;

use js_sys::{Array, Uint32Array};
use linker_core::text::Offsets;
use linker_core::{Article, Explanation, Linked, Mention};
use rustc_hash::FxHashMap;
use wasm_bindgen::JsValue;

#[derive(Default)]
pub struct Results {
    numbers: Vec<u32>,
    strings: String,
    /// For each article of the current text, its number from 1 by first use.
    articles: FxHashMap<u32, u32>,
}

impl Results {
    pub fn push(&mut self, linked: &Linked, offsets: &Offsets) {
        // An article's local title depends on the text's language.
        self.articles.clear();
        self.numbers.reserve(linked.mentions.len() * 10);
        self.string(linked.lang);
        self.list(&linked.mentions, |results, mention| results.mention(mention, offsets));
    }

    fn mention(&mut self, mention: &Mention, offsets: &Offsets) {
        self.span(&mention.span, offsets);
        self.article(mention.article.as_deref());
        self.numbers.extend([
            mention.kind as u32,
            mention.entity_type.map_or(0, |entity_type| entity_type as u32 + 1),
            mention.confidence.to_bits(),
            mention.scope as u32,
            mention.cluster,
        ]);
        self.list(&mention.candidates, |results, candidate| {
            results.article(Some(&candidate.article));
            results.numbers.push(candidate.probability.to_bits());
        });
        self.numbers.push(mention.explanation.is_some().into());
        if let Some(explanation) = &mention.explanation {
            self.explanation(explanation, offsets);
        }
    }

    fn explanation(&mut self, explanation: &Explanation, offsets: &Offsets) {
        self.string(&explanation.query);
        self.list(&explanation.contributions, |results, (feature, value)| {
            results.string(feature);
            results.numbers.push(value.to_bits());
        });
        self.list(&explanation.attended, |results, (span, weight)| {
            results.span(span, offsets);
            results.numbers.push(weight.to_bits());
        });
    }

    /// Writes the article's number, 0 for NIL, and its fields at its first use.
    fn article(&mut self, article: Option<&Article>) {
        let Some(article) = article else { return self.numbers.push(0) };
        let next = self.articles.len() as u32 + 1;
        let number = *self.articles.entry(article.id).or_insert(next);
        self.numbers.push(number);
        if number == next {
            self.string(&article.title);
            self.string(&article.url);
            self.numbers.push(article.qid.unwrap_or(0));
            self.string(article.local_title.as_deref().unwrap_or(""));
            self.string(article.description.as_deref().unwrap_or(""));
        }
    }

    fn span(&mut self, span: &Range<usize>, offsets: &Offsets) {
        self.numbers.extend([span.start, span.end].map(|byte| offsets.unit(byte) as u32));
    }

    fn string(&mut self, string: &str) {
        self.numbers.push(Offsets::utf16(string).total() as u32);
        self.strings.push_str(string);
    }

    fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.numbers.push(items.len() as u32);
        items.iter().for_each(|item| write(self, item));
    }
}

impl From<Results> for JsValue {
    fn from(results: Results) -> Self {
        Array::of2(&Uint32Array::from(&results.numbers[..]), &results.strings.into()).into()
    }
}
