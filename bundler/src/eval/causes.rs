//! Gives each error its cause: the first stage of the pipeline that lost the right answer.

use std::ops::Range;

use linker_core::Mention;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Evaluation, Outcome};
use crate::documents::Annotation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    NotDetected,
    WrongSpan,
    NotInBundle,
    NotCandidate,
    WrongChoice,
    /// NIL, although the right article was a candidate.
    WrongNil,
    /// A link where the annotation says NIL.
    NilLinked,
    /// A link that touches no annotation.
    Spurious,
}

impl Cause {
    pub const ALL: [Self; 8] = [
        Self::NotDetected,
        Self::WrongSpan,
        Self::NotInBundle,
        Self::NotCandidate,
        Self::WrongChoice,
        Self::WrongNil,
        Self::NilLinked,
        Self::Spurious,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::NotDetected => "not detected",
            Self::WrongSpan => "wrong span",
            Self::NotInBundle => "not in bundle",
            Self::NotCandidate => "not a candidate",
            Self::WrongChoice => "wrong choice",
            Self::WrongNil => "wrong NIL",
            Self::NilLinked => "NIL linked",
            Self::Spurious => "spurious",
        }
    }
}

pub struct Mistake<'a> {
    pub cause: Cause,
    pub span: Range<usize>,
    pub gold: Option<&'a Annotation>,
    pub made: Option<&'a Mention>,
}

/// The annotated entities that the bundle holds, by lower-case title and by Wikidata number.
pub struct Holdings {
    titles: FxHashSet<String>,
    numbers: FxHashSet<u32>,
}

impl Holdings {
    pub fn find(evaluation: &Evaluation) -> Self {
        let gold = || evaluation.sets.iter().flat_map(|set| set.annotations());
        let titles: FxHashSet<_> = gold().flat_map(Annotation::titles).collect();
        let numbers: FxHashSet<_> = gold().filter_map(Annotation::wikidata_number).collect();
        let (titles, numbers): (Vec<_>, Vec<_>) = (0..evaluation.entities.count())
            .into_par_iter()
            .map(|entity| evaluation.entities.title(entity))
            .map(|(title, number)| (title.to_lowercase(), number))
            .filter(|(title, number)| titles.contains(title) || number.is_some_and(|n| numbers.contains(&n)))
            .unzip();
        Self { titles: titles.into_iter().collect(), numbers: numbers.into_iter().flatten().collect() }
    }

    fn include(&self, gold: &Annotation) -> bool {
        gold.titles().any(|title| self.titles.contains(&title))
            || gold.wikidata_number().is_some_and(|number| self.numbers.contains(&number))
    }
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

impl Outcome<'_> {
    /// Needs every candidate listed.
    pub(super) fn mistakes(&self, holdings: &Holdings) -> Vec<Mistake<'_>> {
        let by_span: FxHashMap<_, _> = self.assessed().map(|made| (&made.span, made)).collect();
        let mut mistakes = Vec::new();
        for gold in self.gold.mentions.iter().filter(|gold| gold.is_required() || gold.is_nil()) {
            let span = gold.span();
            let exact = by_span.get(&span).copied();
            let made = exact.or_else(|| self.assessed().find(|made| overlap(&made.span, &span)));
            let cause = match made {
                Some(made) if gold.is_nil() && made.article.is_some() => Cause::NilLinked,
                _ if gold.is_nil() => continue,
                None => Cause::NotDetected,
                Some(_) if exact.is_none() => Cause::WrongSpan,
                Some(made) if gold.is_linked_by(made) => continue,
                Some(_) if !holdings.include(gold) => Cause::NotInBundle,
                Some(made) if gold.rank_in(made).is_none() => Cause::NotCandidate,
                Some(made) if made.article.is_some() => Cause::WrongChoice,
                Some(_) => Cause::WrongNil,
            };
            mistakes.push(Mistake { cause, span, gold: Some(gold), made });
        }
        for (made, _) in self.links().filter(|(_, right)| right.is_none()) {
            if !self.gold.mentions.iter().any(|gold| overlap(&gold.span(), &made.span)) {
                let span = made.span.clone();
                mistakes.push(Mistake { cause: Cause::Spurious, span, gold: None, made: Some(made) });
            }
        }
        mistakes.sort_by_key(|mistake| mistake.span.start);
        mistakes
    }
}
