//! The forms of a mention that are looked up: the latent query of Shahbazi et al., and its expansions.

use std::ops::Range;

use super::hits::Hits;
use super::{Group, Tie, TieKind, foreign, respelling, rewording, tail};
use crate::bundle::{Class, Lexicon, Posting, origin};
use crate::features::Words;

use crate::linker::Reading;
use crate::mentions::{Span, singular};
use crate::text::{Casing, Shape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Query {
    /// The mention as it stands, apart from case and accents.
    Exact,
    Singular,
    /// Without an article, a possessive, a company's legal form or a middle name.
    Trimmed,
    /// With the "The" before it or the ", Place" after it.
    Longer,
    /// The longest known start or end.
    Start,
    End,
    /// In another order, or with an abbreviation or a demonym written out.
    Reworded,
    /// With further words.
    Completed,
    /// One letter or space changed.
    Respelt,
    /// Someone with this surname and a like first name.
    Familiar,
    /// The title of an entity that is too obscure for the lexicon.
    Titled,
    /// A Spanish or Chinese text's name, in the English lexicon.
    English,
    /// A translation or transliteration, with its cost in nats.
    Rendered(f32),
    /// The longer name that it is tied to.
    Expanded(TieKind),
    Own,
    Pinned,
}

impl Query {
    /// Below 16. Queries that English training text cannot show share the weight of a like one.
    pub(super) fn index(self) -> usize {
        match self {
            Self::Exact | Self::English | Self::Own | Self::Pinned => 0,
            Self::Singular => 1,
            Self::Trimmed | Self::Reworded | Self::Rendered(_) => 2,
            Self::Longer => 3,
            Self::Completed => 14,
            Self::Titled => 15,
            Self::Start => 4,
            Self::End => 5,
            Self::Respelt => 6,
            Self::Familiar => 7,
            Self::Expanded(kind) => 8 + kind as usize,
        }
    }

    pub(super) fn cost(self) -> f32 {
        if let Self::Rendered(cost) = self { cost } else { 0.0 }
    }

    /// Whether it may well name something other than the mention does.
    pub fn is_loose(self) -> bool {
        matches!(self, Self::Start | Self::End | Self::Completed | Self::Respelt | Self::Familiar)
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Exact | Self::Titled | Self::English => "",
            Self::Singular => "in the singular",
            Self::Trimmed => "without its minor words",
            Self::Longer => "with the words beside it",
            Self::Start => "by its first words",
            Self::End => "by its last words",
            Self::Reworded => "in other words",
            Self::Completed => "as the start of a longer name",
            Self::Respelt => "respelt",
            Self::Familiar => "by its surname",
            Self::Rendered(_) => "put into English",
            Self::Expanded(_) => "as short for a longer name",
            Self::Own => "among your own entities",
            Self::Pinned => "as pinned",
        }
    }
}

/// Words that end the legal name of a company or club, by their keys.
pub fn is_company_suffix(key: &str) -> bool {
    matches!(
        key,
        "inc"
            | "corp"
            | "corporation"
            | "co"
            | "company"
            | "ltd"
            | "limited"
            | "plc"
            | "llc"
            | "lp"
            | "group"
            | "holdings"
            | "holding"
            | "incorporated"
            | "ag"
            | "sa"
            | "nv"
            | "spa"
            | "ab"
            | "se"
            | "gmbh"
            | "cos"
            | "fc"
            | "afc"
            | "cf"
    )
}

/// A translation that costs fewer nats makes looser queries needless.
const SURE_RENDERING: f32 = 2.0;

pub(super) const ANY: &dyn Fn(&Posting) -> bool = &|_| true;

pub(super) fn each(
    reading: &Reading,
    span: &Span,
    group: &Group,
    words: &Words,
    key: &mut String,
    renderings: &mut foreign::Renderings,
    hits: &mut Hits,
) {
    let Reading { document, phrases, tables, linker, .. } = reading;
    let (lexicon, tokens) = (&tables.lexicon, span.tokens.clone());
    let listed = |tokens: Range<usize>| phrases.exactly(tokens).map(|phrase| phrase.entry);
    let trimmed = trim(reading, tokens.clone());
    let near = [
        (Query::Exact, span.entry.map(|(entry, _)| entry)),
        (
            Query::Singular,
            if span.is_name
                && span.capital > 0.9
                && span.entry.is_some()
                && group.types[Class::Misc as usize] < 0.3
            {
                None
            } else {
                singular(reading, trimmed.clone(), key)
            },
        ),
        (Query::Trimmed, (trimmed != tokens).then(|| listed(trimmed.clone())).flatten()),
        (Query::Longer, span.is_name.then(|| longer(reading, tokens.clone()).and_then(listed)).flatten()),
    ];
    let is_listed = near[0].1.is_some() || near[2].1.is_some();
    let mut found = false;
    for (query, entry) in near.into_iter().filter_map(|(query, entry)| Some((query, entry?))) {
        hits.add_entry(query, lexicon, entry, ANY);
        found |= lexicon.postings(entry).any(|posting| linker.entities.facts(posting.entity).is_some());
    }
    let english = &linker.languages[0].lexicon;
    let whole_name = tokens.start..trimmed.end;
    if !is_listed && tables.pack.is_none() && (span.is_name || !found) {
        found |= tail::search(reading, whole_name.clone(), hits);
    }
    let is_unknown = |token| document.word(token).shape.is_alphabetic() && !words.is_known(document, token);
    // Who types no capitals also makes slips, and a slip may happen to be an obscure name.
    let is_hasty =
        document.sentences[span.sentence].casing == Casing::Lower && trimmed.clone().any(is_unknown);
    let may_be_slip = is_hasty && tokens.len() == 1 && group.usage.articles.count() < 3.0;
    if found && !may_be_slip && (tables.pack.is_none() || !span.is_name) {
        return;
    }
    rewording::write_key(document, trimmed.clone(), key);
    if let Some(pack) = &tables.pack {
        let mut whole = String::new();
        document.write_phrase_key(tokens.clone(), &mut whole);
        if let Some(entry) = english.get(&whole).or_else(|| english.get(key)) {
            return hits.add_entry(Query::English, english, entry, ANY);
        }
        // A name that the text has already given in full needs no translation.
        let is_settled = |tie: Tie| tie.kind == TieKind::Surname || !tie.kind.is_loose() && tie.nil < 0.3;
        if found || group.ties[0].is_some_and(is_settled) {
            return;
        }
        if document.word(trimmed.end - 1).shape != Shape::Han && tail::search(reading, whole_name, hits) {
            return;
        }
        let queries = renderings
            .entry(span.hash)
            .or_insert_with(|| pack.english_queries(document, tokens.clone(), english));
        for query in &*queries {
            hits.add_entry(Query::Rendered(query.cost), english, query.entry, &|posting| {
                query.admits(posting)
            });
        }
        if reading.is_chinese() && document.word(trimmed.end - 1).shape == Shape::Han {
            return foreign::chinese(reading, span, &whole, hits);
        }
        if queries.first().is_some_and(|best| best.cost < SURE_RENDERING) {
            return;
        }
    }

    let is_person = group.types[Class::Per as usize] > 0.5;
    if is_person && trimmed.len() > 1 {
        person(reading, trimmed.clone(), english, hits);
    }
    // One letter between known names makes another person, and a typo is seldom made three times.
    if group.ties[0].is_none() && group.size < 3.0 && (!is_person || trimmed.clone().any(is_unknown)) {
        respelling::each(english, key.as_bytes(), is_hasty, &mut |entry| {
            hits.add_entry(Query::Respelt, english, entry, ANY)
        });
    }
    if found {
        return;
    }
    if (!is_person || span.capital < 1.0) && tables.pack.is_none() {
        let reworded = rewording::plain(english, key)
            .or_else(|| rewording::reordered(english, document, trimmed.clone()))
            .or_else(|| rewording::with_place_in_full(reading, trimmed.clone()));
        if let Some(entry) = reworded {
            hits.add_entry(Query::Reworded, english, entry, ANY);
        }
        for entry in rewording::completions(english, key) {
            hits.add_entry(Query::Completed, english, entry, &|posting| {
                posting.origins & (origin::TITLE | origin::BASE_TITLE) != 0
            });
        }
    }
    // A surname alone is not this person: an unknown namesake must stay NIL.
    let least = if is_person { 2 } else { 1 };
    let starts = (trimmed.start + least..trimmed.end).rev().map(|end| trimmed.start..end);
    let ends = (trimmed.start + 1..(trimmed.end + 1).saturating_sub(least)).map(|start| start..trimmed.end);
    let is_named = |posting: &Posting| posting.origins != origin::PART;
    if let Some(entry) = starts.filter(|_| span.is_name).find_map(listed) {
        hits.add_entry(Query::Start, lexicon, entry, &is_named);
    }
    if let Some(entry) = ends.into_iter().find_map(listed) {
        hits.add_entry(Query::End, lexicon, entry, &is_named);
    }
}

pub(crate) fn trim(reading: &Reading, mut tokens: Range<usize>) -> Range<usize> {
    let document = &reading.document;
    if tokens.len() > 1
        && matches!(document.key(tokens.start), "the" | "us" | "a" | "an" | "el" | "la" | "los" | "las")
    {
        tokens.start += 1;
    }
    let is_minor = |last: usize| {
        document.word(last).silent
            || matches!(document.key(last), "'s" | "and")
            || is_company_suffix(document.key(last))
    };
    while tokens.len() > 1 && is_minor(tokens.end - 1) {
        tokens.end -= 1;
    }
    tokens
}

fn longer(reading: &Reading, tokens: Range<usize>) -> Option<Range<usize>> {
    let document = &reading.document;
    let with_place =
        reading.phrases.from(tokens.start).last().map(|phrase| phrase.end as usize).filter(|&end| {
            end > tokens.end
                && matches!(document.key(tokens.end), "," | "(")
                && document.word(end - 1).shape.is_capitalised()
        });
    let with_article = tokens.start > 0
        && document.key(tokens.start - 1) == "the"
        && document.word(tokens.start - 1).shape == Shape::Title;
    with_place.map(|end| tokens.start..end).or_else(|| with_article.then(|| tokens.start - 1..tokens.end))
}

/// Tries the name without its middle names, and people whose first name it may be short or long for.
fn person(reading: &Reading, tokens: Range<usize>, english: &Lexicon, hits: &mut Hits) {
    let (first, last) = (reading.document.key(tokens.start), reading.document.key(tokens.end - 1));
    let short = english.advance(english.root(), first.as_bytes()).and_then(|at| english.advance(at, b" "));
    if let Some(entry) = short.and_then(|at| english.entry_at(english.advance(at, last.as_bytes())?)) {
        return hits.add_entry(Query::Trimmed, english, entry, ANY);
    }
    let is_alike = |posting: &Posting| {
        let title = reading.linker.entities.title(posting.entity).0.to_ascii_lowercase();
        let given = title.split(' ').next().unwrap_or_default();
        let shared = given.bytes().zip(first.bytes()).take_while(|(a, b)| a == b).count();
        let is_initials = reading.document.word(tokens.start).dotted && shared > 0;
        given != last && (is_initials || shared >= 3 && shared + 2 >= given.len().min(first.len()))
    };
    if let Some(entry) = english.get(last) {
        hits.add_entry(Query::Familiar, english, entry, &|posting| {
            posting.origins & origin::PART != 0 && is_alike(posting)
        });
    }
}
