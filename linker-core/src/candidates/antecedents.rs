//! Remembers a text's longer names, so that their surnames, short forms and acronyms find them.

use rustc_hash::FxHashMap;

use super::{Candidate, Group, is_company_suffix};
use crate::bundle::{Class, trait_of};
use crate::ilp::NIL;
use crate::language::{abbreviations, short_forms, short_key};
use crate::linker::Reading;
use crate::mentions::{Span, phrase_hash};
use crate::text::{Document, Shape, hash};

/// The most tokens in a short form.
const LONGEST_PART: usize = 4;
/// The articles that must have a place's name for it to stand on its own.
const FAMOUS_PLACE: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieKind {
    Surname,
    FirstName,
    Start,
    End,
    Acronym,
    /// The name less its legal form.
    Trimmed,
}

impl TieKind {
    /// Whether two different things are often named so.
    pub fn is_loose(self) -> bool {
        matches!(self, Self::Start | Self::End)
    }
}

/// How a mention relates to a longer name, and what that name was first taken for.
#[derive(Clone, Copy, Debug)]
pub struct Tie {
    pub kind: TieKind,
    /// The longer name's [`Span::hash`].
    pub name: u64,
    /// Its likeliest entities with their probabilities, padded with NIL.
    pub guesses: [(u32, f32); 2],
    pub nil: f32,
    is_team: bool,
    /// How often its passage has it.
    size: f32,
}

/// By the hash of a short form, the two names that it most likely stands for.
#[derive(Default)]
pub(crate) struct Antecedents(FxHashMap<u64, [Option<Tie>; 2]>);

/// A name's words, where every two Chinese characters count as one.
pub(super) fn parts(document: &Document, span: &Span) -> usize {
    let is_chinese = document.word(span.tokens.end - 1).shape == Shape::Han;
    if is_chinese {
        document.key_bytes(span.tokens.clone()).div_ceil("中文".len())
    } else {
        span.tokens.len()
    }
}

/// The key of a name that ends in Chinese, and where in it the name has dots.
fn chinese_key(document: &Document, span: &Span) -> Option<(String, Vec<usize>)> {
    (document.word(span.tokens.end - 1).shape == Shape::Han).then(|| {
        let (mut key, mut dots) = (String::new(), Vec::new());
        for token in span.tokens.clone() {
            if document.word(token).silent { dots.push(key.len()) } else { key.push_str(document.key(token)) }
        }
        (key, dots)
    })
}

impl Antecedents {
    pub(super) fn of(&self, document: &Document, span: &Span, group: &Group) -> [Option<Tie>; 2] {
        if !group.is_name {
            return [None; 2];
        }
        let chinese = chinese_key(document, span).map(|(key, _)| key);
        let short = chinese.as_ref().map_or(span.hash, |key| hash(short_key(key)));
        // "Athens" is the city beside "Athens Metro" too, though it may be short for a team.
        let is_place = group.usage.class == Class::Gpe
            && group.usage.articles.count() > FAMOUS_PLACE
            && group.type_agreement(&group.types, Class::Gpe) > 0.3;
        // Chinese adds a character to a country's name for its team.
        if is_place && chinese.is_some() {
            return [None; 2];
        }
        let holds = |tie: &Tie| tie.name != span.hash && !(is_place && tie.kind.is_loose() && !tie.is_team);
        let mut ties = self.0.get(&short).into_iter().flatten().flatten().copied().filter(holds);
        [ties.next(), ties.next()]
    }

    pub(super) fn add(&mut self, reading: &Reading, span: &Span, group: &Group, candidates: &[Candidate]) {
        let (document, tokens) = (&reading.document, span.tokens.clone());
        if !group.is_name || parts(document, span) < 2 {
            return;
        }
        let guesses = [0, 1].map(|rank| {
            candidates
                .get(rank)
                .filter(|best| best.guess > 0.03)
                .map_or((NIL, 0.0), |best| (best.entity(), best.guess))
        });
        let linked = candidates.first().filter(|best| best.guess > 0.7).map(|best| best.hit.facts.class);
        // A first name may also be a place's or a thing's, which misleads the tagger.
        let last_word = || reading.phrases.usage(tokens.end - 1..tokens.end).map(|usage| usage.class);
        let has_surname = || tokens.len() == 2 && span.entry.is_none() && last_word() == Some(Class::Per);
        let is_person = linked.filter(|&class| class != Class::Unknown).map_or_else(
            || group.types[Class::Per as usize] > 0.25 || has_surname(),
            |class| class == Class::Per,
        );
        let is_team = candidates.first().is_some_and(|best| best.hit.facts.traits & trait_of::TEAM != 0);
        let mut remember = |short: u64, kind| {
            let tie = Tie { kind, name: span.hash, guesses, nil: group.nil, is_team, size: group.size };
            let ties = self.0.entry(short).or_default();
            let rank = |tie: &Tie| {
                (matches!(tie.kind, TieKind::Surname | TieKind::Acronym | TieKind::Trimmed), tie.size)
            };
            *ties = match ties[0] {
                Some(old) if old.name == tie.name => [Some(tie), ties[1]],
                Some(old) if rank(&old) >= rank(&tie) => [Some(old), Some(tie)],
                old => [Some(tie), old],
            };
        };
        if let Some((key, dots)) = chinese_key(document, span) {
            let class = if is_person { Class::Per } else { linked.unwrap_or_default() };
            if !is_person && class != Class::Gpe {
                abbreviations(tokens.map(|token| document.key(token)), |form| {
                    remember(hash(form), TieKind::Start)
                });
            }
            return short_forms(&key, &dots, class, |form, kind| remember(hash(form), kind));
        }
        let is_minor = |token: usize| {
            document.word(token).silent
                || is_company_suffix(document.key(token))
                || matches!(document.key(token), "jr" | "sr" | "and" | "the")
        };
        let end = tokens.clone().rfind(|&token| !is_minor(token)).map_or(tokens.end, |last| last + 1);
        let start = tokens.start + usize::from(end > tokens.start + 1 && document.key(tokens.start) == "the");
        if (start..end) != tokens {
            remember(phrase_hash(document, start..end), TieKind::Trimmed);
        }
        for cut in start + 1..end {
            if cut - start <= LONGEST_PART && !is_minor(cut - 1) {
                remember(
                    phrase_hash(document, start..cut),
                    if is_person { TieKind::FirstName } else { TieKind::Start },
                );
            }
            // What follows "of" is another thing: the "University of Bergen" is not "Bergen".
            if end - cut <= LONGEST_PART
                && !is_minor(cut)
                && !matches!(document.key(cut - 1), "of" | "in" | "at" | "for" | ",")
            {
                remember(
                    phrase_hash(document, cut..end),
                    if is_person { TieKind::Surname } else { TieKind::End },
                );
            }
        }
        // "Bank of Japan" is "BoJ" as well as "BJ", and "British Broadcasting Corporation" keeps its C.
        for (end, every_word) in [(end, false), (end, true), (tokens.end, false)] {
            let counts = |token: &usize| match document.word(*token).shape {
                Shape::Lower => every_word,
                shape => shape.is_capitalised(),
            };
            let initials: String =
                (start..end).filter(counts).filter_map(|token| document.key(token).chars().next()).collect();
            if initials.len() > 2 || initials.len() == 2 && !is_person {
                remember(hash(&initials), TieKind::Acronym);
            }
        }
    }
}
