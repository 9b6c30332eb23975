//! The measures of entity discovery and linking, as neleval defines them.

use linker_core::{Kind, Mention};

use super::Outcome;
use super::counts::Counts;
use crate::documents::Annotation;

/// Which mentions a measure counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subset {
    All,
    Linked,
    Nil,
    Of(Kind),
}

/// What must be equal besides the span.
#[derive(Clone, Copy)]
pub struct Measure {
    pub subset: Subset,
    pub is_typed: bool,
    pub compares_links: bool,
}

impl Measure {
    fn takes(self, kind: Kind, is_linked: bool) -> bool {
        match self.subset {
            Subset::All => kind != Kind::Concept,
            Subset::Linked => kind != Kind::Concept && is_linked,
            Subset::Nil => kind != Kind::Concept && !is_linked,
            Subset::Of(wanted) => kind == wanted,
        }
    }

    /// A measure that looks at links cannot judge a span whose link was not annotated.
    fn can_judge(self, gold: &Annotation) -> bool {
        let needs_link = self.compares_links || matches!(self.subset, Subset::Linked | Subset::Nil);
        !needs_link || gold.link().is_some() || gold.is_nil()
    }

    fn matches(self, gold: &Annotation, made: &Mention) -> bool {
        let has_type = gold.entity_type.zip(made.entity_type).is_some_and(|(gold, made)| gold.admits(made));
        (!self.is_typed || has_type) && (!self.compares_links || gold.is_answered_by(made))
    }
}

impl Outcome<'_> {
    pub(super) fn strong_match(&self, measure: Measure) -> Counts {
        let gold = self.gold_by_span();
        let is_wanted = |gold: &Annotation| {
            measure.can_judge(gold) && measure.takes(gold.kind.unwrap_or(Kind::Name), gold.link().is_some())
        };
        let (mut right, mut spurious) = (0, 0);
        for made in self.assessed().filter(|made| measure.takes(made.kind, made.article.is_some())) {
            match gold.get(&made.span) {
                Some(gold) if is_wanted(gold) && measure.matches(gold, made) => right += 1,
                Some(gold) if !measure.can_judge(gold) => {}
                _ => spurious += 1,
            }
        }
        Counts::new(right, spurious, gold.values().filter(|gold| is_wanted(gold)).count() - right)
    }

    /// The document's set of articles.
    pub(super) fn entity_match(&self) -> Counts {
        let gold = self.gold_by_span();
        let is_judged =
            |made: &&Mention| gold.get(&made.span).is_none_or(|g| g.link().is_some() || g.is_nil());
        self.bag(self.assessed().filter(is_judged))
    }
}
