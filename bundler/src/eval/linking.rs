//! When a link is right, and the three usual ways to count that.

use std::ops::Range;

use indexmap::IndexMap;
use linker_core::{Article, Mention};
use rustc_hash::FxHashSet;

use super::Outcome;
use super::counts::Counts;
use crate::documents::Annotation;

impl Annotation {
    /// What the annotation calls its article. `None` for NIL, and where the link was not annotated.
    pub(super) fn link(&self) -> Option<&str> {
        let title = self.title.as_ref().and_then(Option::as_deref);
        title.into_iter().chain(self.qid.as_deref()).find(|name| !name.is_empty())
    }

    pub(super) fn is_nil(&self) -> bool {
        self.title.is_some() && self.link().is_none()
    }

    /// A link that must be made.
    pub(super) fn is_required(&self) -> bool {
        self.link().is_some() && !self.optional
    }

    /// In lower case.
    pub(super) fn titles(&self) -> impl Iterator<Item = String> {
        self.title.iter().flatten().chain(&self.alt_titles).map(|title| title.to_lowercase())
    }

    pub(super) fn wikidata_number(&self) -> Option<u32> {
        self.qid.as_ref()?.strip_prefix('Q')?.parse().ok()
    }

    /// Titles drift over the years, so any title known for the entity counts, as does its id.
    pub(super) fn means(&self, article: &Article) -> bool {
        let title = article.title.to_lowercase();
        let has_id = article.qid.is_some() && article.qid == self.wikidata_number();
        self.link().is_some() && (has_id || self.titles().any(|known| known == title))
    }

    pub(super) fn is_linked_by(&self, mention: &Mention) -> bool {
        mention.article.as_ref().is_some_and(|article| self.means(article))
    }

    /// The right link, or rightly none.
    pub(super) fn is_answered_by(&self, mention: &Mention) -> bool {
        self.is_linked_by(mention) || self.is_nil() && mention.article.is_none()
    }

    /// From 0.
    pub(super) fn rank_in(&self, mention: &Mention) -> Option<usize> {
        mention.candidates.iter().position(|candidate| self.means(&candidate.article))
    }

    /// A nominal has no candidates, but can be right through its antecedent.
    pub(super) fn is_reachable_by(&self, mention: &Mention) -> bool {
        self.is_linked_by(mention) || self.rank_in(mention).is_some()
    }
}

impl Outcome<'_> {
    /// Of two annotations with one span, the later one holds.
    pub(super) fn gold_by_span(&self) -> IndexMap<Range<usize>, &Annotation> {
        self.gold.mentions.iter().map(|gold| (gold.span(), gold)).collect()
    }

    /// Each link made, with the annotation that it gets right, if any.
    pub(super) fn links(&self) -> impl Iterator<Item = (&Mention, Option<&Annotation>)> {
        let gold = self.gold_by_span();
        let made = self.assessed().filter(|mention| mention.article.is_some());
        made.map(move |made| (made, gold.get(&made.span).copied().filter(|gold| gold.is_linked_by(made))))
    }

    /// The span and the article must both be right.
    pub(super) fn end_to_end(&self) -> Counts {
        let right = self.links().filter(|(_, gold)| gold.is_some_and(Annotation::is_required)).count();
        let wrong = self.links().filter(|(_, gold)| gold.is_none()).count();
        Counts::new(
            right,
            wrong,
            self.gold_by_span().values().filter(|gold| gold.is_required()).count() - right,
        )
    }

    /// The given spans that must be linked.
    pub(super) fn required(&self) -> impl Iterator<Item = (&Annotation, &Mention)> {
        self.pairs().filter(|(gold, _)| gold.is_required())
    }

    /// The given spans that must be linked or must be NIL.
    pub(super) fn decided(&self) -> impl Iterator<Item = (&Annotation, &Mention)> {
        self.pairs().filter(|(gold, _)| !gold.optional && (gold.link().is_some() || gold.is_nil()))
    }

    /// Ratinov et al. 2011: the document's articles, over the strings that the annotation marks.
    pub(super) fn bag_of_concepts(&self) -> Counts {
        let text = &self.gold.text;
        let strings: FxHashSet<&str> = self.gold.mentions.iter().map(|gold| &text[gold.span()]).collect();
        self.bag(self.linked.mentions.iter().filter(|made| strings.contains(&text[made.span.clone()])))
    }

    /// Compares the set of these mentions' articles with the annotated one.
    pub(super) fn bag<'a>(&self, made: impl Iterator<Item = &'a Mention>) -> Counts {
        let gold: IndexMap<_, _> = self.gold.mentions.iter().filter_map(|g| Some((g.link()?, g))).collect();
        let made: IndexMap<_, _> = made.filter_map(|m| m.article.as_deref()).map(|a| (&a.title, a)).collect();
        let found = gold.values().filter(|gold| made.values().any(|made| gold.means(made))).count();
        let wrong = made.values().filter(|made| !gold.values().any(|gold| gold.means(made))).count();
        Counts::new(found, wrong, gold.len() - found)
    }
}
