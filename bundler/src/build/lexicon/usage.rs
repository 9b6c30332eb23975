//! Counts how often each phrase occurs, is capitalised and is linked.

use anyhow::Result;
use linker_core::Language;
use linker_core::bundle::{Class, EntryId, Lexicon, LogCount, origin};
use linker_core::phrases::Phrases;
use linker_core::text::{Document, Segmenter, Shape};
use rustc_hash::FxHashMap;

use super::{Entry, Selection};
use crate::build::inputs::Inputs;
use crate::dump::Page;

/// Pages, by case: capitalised, then lower.
#[derive(Clone, Copy, Default)]
struct Counts {
    seen: [u32; 2],
    linked: [u32; 2],
}

impl Counts {
    fn combine(&mut self, other: Self, operation: fn(u32, u32) -> u32) {
        self.seen = std::array::from_fn(|case| operation(self.seen[case], other.seen[case]));
        self.linked = std::array::from_fn(|case| operation(self.linked[case], other.linked[case]));
    }
}

pub(super) fn count(
    entries: &mut [Entry],
    inputs: &Inputs,
    language: Language,
    segmenter: Option<&(dyn Segmenter + Sync)>,
) -> Result<()> {
    let lexicon = Lexicon::open(&crate::build::output::in_memory(
        language,
        super::write(entries, Selection::ALL, 0.0)?,
    )?)?;
    let mut totals: FxHashMap<EntryId, Counts> = FxHashMap::default();
    let map = |pages: Vec<Page>, _| {
        pages.iter().flat_map(|page| count_page(page, &lexicon, segmenter)).collect::<Vec<_>>()
    };
    inputs.scan(language, map, |counts| {
        counts.into_iter().for_each(|(entry, counts)| {
            totals.entry(entry).or_default().combine(counts, u32::saturating_add)
        });
        Ok(())
    })?;
    for entry in entries {
        let Counts { seen, linked } =
            lexicon.get(&entry.key).and_then(|id| totals.get(&id).copied()).unwrap_or_default();
        // Sixteen levels, closer together near 0, where the shares of common nouns lie.
        let share = |part: f32, whole: f32| {
            (((part / whole).sqrt() * 15.0).round().powi(2) * 255.0 / 225.0).round() as u8
        };
        let is_common =
            entry.usage.class == Class::Concept || entry.postings[0].0.origins & origin::SENSE != 0;
        let [capital, lower] = seen.map(|pages| pages as f32);
        entry.usage.capital_link_share = share(linked[0] as f32, capital + 2.0);
        entry.usage.lower_link_share = (linked[1] as f32 / (lower + 2.0) * 255.0).round() as u8;
        entry.usage.capital_share = share(capital + if is_common { 0.0 } else { 1.0 }, capital + lower + 1.0);
        entry.usage.articles = LogCount::new(capital + lower);
    }
    Ok(())
}

/// Reads links as they are marked, and the rest of the text by its longest phrases.
fn count_page(
    page: &Page,
    lexicon: &Lexicon,
    segmenter: Option<&(dyn Segmenter + Sync)>,
) -> FxHashMap<EntryId, Counts> {
    let document = Document::new(&page.text, segmenter.map(|segmenter| segmenter as _));
    let phrases = Phrases::find(&document, lexicon);
    let mut link_ends = vec![0; document.tokens.len()];
    for tokens in page
        .links
        .iter()
        .map(|link| &link.span)
        .chain(&page.bold)
        .map(|span| document.tokens_in(span.clone()))
    {
        if !tokens.is_empty() {
            link_ends[tokens.start] = tokens.end;
        }
    }
    let mut found: FxHashMap<EntryId, Counts> = FxHashMap::default();
    for sentence in &document.sentences {
        let mut start = sentence.tokens.start;
        while start < sentence.tokens.end {
            let is_link = link_ends[start] > 0;
            let phrase =
                if is_link { phrases.exactly(start..link_ends[start]) } else { phrases.from(start).last() };
            let end = phrase.map_or(link_ends[start].max(start + 1), |phrase| phrase.end as usize);
            let opens = start == sentence.tokens.start && document.word(start).shape == Shape::Title;
            let capitals =
                (start + usize::from(opens)..end).any(|token| document.word(token).shape.is_capitalised());
            if let Some(phrase) = phrase
                && (capitals || !opens)
            {
                let seen = [u32::from(capitals), u32::from(!capitals)];
                found
                    .entry(phrase.entry)
                    .or_default()
                    .combine(Counts { seen, linked: seen.map(|seen| seen * u32::from(is_link)) }, u32::max);
            }
            // An unlinked phrase may be a chance run of words, so the nouns and links inside it count too.
            start = if is_link || capitals {
                (start + 1..end).find(|&token| link_ends[token] > 0).unwrap_or(end)
            } else {
                start + 1
            };
        }
    }
    found
}
