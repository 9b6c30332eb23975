//! Estimates how a phrase is used where the language's own corpus does not tell.

use linker_core::Language;
use linker_core::bundle::{Class, LogCount, Usage, origin, trait_of};
use linker_core::text::{is_han, phrase_key};

use super::sources::{Sources, word_keys};
use crate::build::catalog::title_parts::split_qualifier;
use crate::build::lexicon::Entry;

/// A phrase that fewer articles have takes its usage from English.
const ENOUGH_ARTICLES: f32 = 4.0;
/// The parts of speech of names and abbreviations in the Chinese word list.
const NAME_TAGS: [&str; 7] = ["nr", "nrt", "nrfg", "ns", "nt", "nz", "j"];

pub fn complete(entry: &mut Entry, sources: &Sources) {
    let english = sources.english;
    let is_chinese = sources.language == Language::Zh && entry.key.contains(is_han);
    if is_chinese {
        split_links_by_class(entry, sources);
    }
    let (own, top) = (entry.usage, entry.postings[0].0);
    if own.articles.count() >= ENOUGH_ARTICLES {
        if is_chinese {
            entry.usage.capital_link_share = own.lower_link_share;
        }
    } else {
        let usage_of = |name: &str| english.get(&phrase_key(name, None)).map(|entry| english.usage(entry));
        let title = split_qualifier(sources.english_title(top.entity)).0;
        let is_title = top.origins & (origin::TITLE | origin::BASE_TITLE) != 0;
        let forms = sources.dictionary.get(&*entry.key).into_iter().flatten().filter(|_| !is_title);
        let translated = forms.filter_map(|form| usage_of(form)).max_by_key(|usage| usage.articles);
        if let Some(usage) = translated.or_else(|| usage_of(title)) {
            let is_same_phrase = is_title || translated.is_some();
            let articles =
                if is_same_phrase { usage.articles } else { LogCount::new(usage.articles.count() / 20.0) };
            entry.usage = Usage { class: own.class, capital_share: own.capital_share, articles, ..usage };
        }
    }
    if is_chinese {
        entry.usage.capital_share = name_share(entry, sources);
    }
    // Coarse steps pack smaller.
    entry.usage.articles.0 &= !1;
    if is_chinese {
        let leading_bits = |share: u8| share & !(0x3f >> share.leading_zeros().min(7));
        entry.usage.articles.0 &= !3;
        entry.usage.capital_link_share = leading_bits(entry.usage.capital_link_share);
        entry.usage.lower_link_share =
            if entry.usage.capital_share == 255 { 0 } else { leading_bits(entry.usage.lower_link_share) };
    }
}

/// Chinese has no capitals, so a link counts as one to a name or to a concept by its target.
fn split_links_by_class(entry: &mut Entry, sources: &Sources) {
    for (posting, _) in &mut entry.postings {
        let links = LogCount::new(posting.capital_links.count() + posting.lower_links.count());
        let is_concept = sources.knowledge.row(posting.entity).class == Class::Concept;
        (posting.capital_links, posting.lower_links) =
            if is_concept { (LogCount(0), links) } else { (links, LogCount(0)) };
    }
}

/// The share of a Chinese phrase's uses in which English would capitalise it, in 16 steps.
fn name_share(entry: &Entry, sources: &Sources) -> u8 {
    let (mut as_name, mut as_word) = (0.0, 0.0);
    for (posting, _) in &entry.postings {
        let row = sources.knowledge.row(posting.entity);
        match row.class {
            Class::Concept => as_word += 1.0 + posting.lower_links.count(),
            _ if row.traits & trait_of::WORK != 0 => as_name += 0.5 + 0.2 * posting.capital_links.count(),
            Class::Unknown if row.lower_links > row.capital_links => as_word += 1.0,
            _ => as_name += 1.0 + posting.capital_links.count(),
        }
    }
    let has_concept = as_word > 0.0;
    // A phrase of everyday words is mostly just that, whatever film or nickname it also is.
    let document = sources.document(&entry.key);
    let is_everyday = |key| {
        sources.words.get(key).is_some_and(|word| word.count > 3000 && !NAME_TAGS.contains(&&*word.tag))
    };
    if document.tokens.len() > 1 && entry.key.chars().count() <= 5 && word_keys(&document).all(is_everyday) {
        as_word += 4.0;
    }
    // A short phrase that is only guessed to be a name is as likely to be chance.
    if entry.key.chars().count() <= 3
        && entry.postings.iter().all(|(posting, _)| posting.origins == origin::PART)
    {
        as_word += 2.0;
    }
    if let Some(word) = sources.words.get(&*entry.key).filter(|word| !word.tag.is_empty()) {
        let forms = sources.dictionary.get(&*entry.key).map_or(&[][..], Vec::as_slice);
        let capitalised = forms.iter().filter(|form| form.starts_with(char::is_uppercase)).count() as f32;
        // The list's tags are noisy, so the dictionary's capitals outvote them.
        let is_unexplained_noun =
            forms.is_empty() && word.tag == "n" && !has_concept && entry.usage.class != Class::Misc;
        let tagged =
            if is_unexplained_noun { 0.7 } else { f32::from(NAME_TAGS.contains(&word.tag.as_str())) };
        let share = (capitalised + 0.7 * tagged) / (forms.len() as f32 + 0.7);
        as_name += word.count as f32 * share;
        as_word += word.count as f32 * (1.0 - share);
    }
    (as_name / (as_name + as_word) * 15.0).round() as u8 * 17
}
