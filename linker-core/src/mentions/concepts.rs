//! Noun phrases that the lexicon knows, and how likely an editor is to link each.

use std::ops::Range;

use super::{Span, written_case};
use crate::bundle::{EntryId, Usage};
use crate::linker::Reading;
use crate::math::{ln, sigmoid};
use crate::tags::Pos;
use crate::text::Shape;

/// A phrase of several words that is worth less is read as its separate nouns.
const LEAST_PHRASE_WORTH: f32 = 0.25;
const LABEL_WORTH: f32 = 0.15;

/// Wikipedia's share of linked uses, put on the scale of text that links each notable thing once:
/// a noun that one article in 500 links comes to about 0.1, and one that one in 20 links to about 0.4.
pub(super) fn worth(usage: Usage, words: usize, text_tokens: usize) -> f32 {
    let articles = usage.articles.count() * (1.0 - f32::from(usage.capital_share) / 255.0);
    // A rare phrase that has an article of its own is likely to be linked.
    let unseen = if words > 1 { 0.5 } else { 0.3 };
    let share = (f32::from(usage.lower_link_share) / 255.0 + unseen / (articles + 2.0) + 0.0005).min(0.9);
    let brevity = ln(200.0 / text_tokens.clamp(20, 200) as f32);
    sigmoid(1.5 + 0.62 * ln(share / (1.0 - share)) + 0.12 * brevity)
}

/// The entry of a phrase with its last word in the singular.
pub(crate) fn singular(reading: &Reading, tokens: Range<usize>, key: &mut String) -> Option<EntryId> {
    const ENDINGS: [(&str, &str); 6] =
        [("ies", "y"), ("s", ""), ("es", ""), ("ves", "f"), ("ces", "z"), ("men", "man")];
    let last = reading.document.key(tokens.end - 1);
    if last.len() < 4 || !last.ends_with(['s', 'n']) || last.ends_with("ss") {
        return None;
    }
    ENDINGS.iter().filter(|(plural, _)| last.ends_with(plural)).find_map(|(plural, singular)| {
        key.clear();
        reading.document.write_phrase_key(tokens.clone(), key);
        key.truncate(key.len() - plural.len());
        key.push_str(singular);
        reading.tables.lexicon.get(key)
    })
}

/// Adds the concepts among `tokens` that are worth at least `least_worth`.
pub(super) fn find(
    reading: &Reading,
    tokens: Range<usize>,
    sentence: usize,
    least_worth: f32,
    spans: &mut Vec<Span>,
) {
    let mut start = tokens.start;
    while start < tokens.end {
        let Some((end, worth)) = longest(reading, start..tokens.end, sentence) else {
            start += 1;
            continue;
        };
        if worth >= least_worth {
            spans.push(Span::new(reading, start..end, sentence, false, worth));
        }
        start = end;
    }
}

/// The end and the worth of the concept that opens `free`.
fn longest(reading: &Reading, free: Range<usize>, sentence: usize) -> Option<(usize, f32)> {
    let Reading { document, phrases, tags, .. } = reading;
    let (start, pos) = (free.start, &tags.pos);
    // A capitalised word that is no name is a weekday, an honorific or the like.
    let is_label = || {
        document.word(start).shape == Shape::Title
            && written_case(document, start..start + 1, sentence) == Some(true)
    };
    if !matches!(pos[start], Pos::Noun | Pos::ProperNoun | Pos::Adjective | Pos::Verb) {
        return None;
    }
    let rate = |end: usize, usage: Usage| {
        let worth = worth(usage, end - start, document.tokens.len());
        match end - start {
            1 if is_label() => Some((end, worth.min(LABEL_WORTH))),
            words => (words == 1 || worth >= LEAST_PHRASE_WORTH).then_some((end, worth)),
        }
    };
    let is_phrase = |end: usize| {
        let joined = |token| document.word(token).shape != Shape::Punctuation || document.key(token) == "-";
        let ends_in_noun = pos[end - 1].is_noun()
            || pos[start].is_noun() && pos[end - 1] == Pos::Adjective && reading.tables.pack.is_some();
        end <= free.end
            && ends_in_noun
            && (start..end).all(joined)
            && (end > start + 1
                || document.key(start).len() > 2 && !super::chinese::is_fragment(reading, start))
    };
    let listed = phrases.from(start).iter().rev().filter(|phrase| is_phrase(phrase.end as usize));
    let listed = listed.filter_map(|phrase| rate(phrase.end as usize, phrase.usage)).next();
    // Few plurals have entries of their own.
    let longer = (listed.map_or(start + 1, |(end, _)| end + 1)..=(start + 2).min(free.end)).rev();
    let mut plurals = longer
        .filter(|&end| pos[start] != Pos::Verb && is_phrase(end) && document.key(end - 1).ends_with('s'));
    let plural = plurals.find_map(|end| {
        rate(end, reading.tables.lexicon.usage(singular(reading, start..end, &mut String::new())?))
    });
    plural.or(listed)
}
