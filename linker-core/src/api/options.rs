use std::ops::Range;

use super::{Error, Kind, named_enum};

/// The longest text that `link` takes, in bytes.
pub const MAX_TEXT_BYTES: usize = 32 << 20;

/// The confidence that gives the best F1 on the development sets.
pub const DEFAULT_THRESHOLD: f32 = 0.35;

named_enum! {
    /// A language that can be linked.
    Language { En = "en", Es = "es", Zh = "zh" }
}

named_enum! {
    /// The settings of Fahrni & Strube's section 4.3 and of Shahbazi et al.'s Table 2.
    Model {
        FirstConcept = "first-concept",
        ScopeIgnorant = "scope-ignorant",
        ScopeIgnorantClustered = "scope-ignorant-clustered",
        Pipeline = "pipeline",
        Joint = "joint",
        JointClustered = "joint-clustered",
        Star = "star",
        MentionOnly = "mention-only",
        ContextOnly = "context-only",
        ContextOnlyK1 = "context-only-k1",
    }
}

/// How to link one text. Spans are in bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// `None` detects the language.
    pub lang: Option<Language>,
    pub kinds: Vec<Kind>,
    /// Below it, a name stays without an article and a concept is dropped.
    pub threshold: f32,
    /// Link exactly these, whatever `threshold` and `kinds` say. They may overlap.
    pub spans: Option<Vec<Range<usize>>>,
    /// Choices that the solver must keep. Of two pins on one mention, the later counts.
    pub pins: Vec<Pin>,
    /// How many candidates to list for each mention.
    pub candidates: usize,
    pub explain: bool,
    pub model: Model,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            lang: None,
            kinds: vec![Kind::Name, Kind::Concept],
            threshold: DEFAULT_THRESHOLD,
            spans: None,
            pins: Vec::new(),
            candidates: 0,
            explain: false,
            model: Model::JointClustered,
        }
    }
}

/// Fixes a span's link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pin {
    pub span: Range<usize>,
    /// `None` pins "no link".
    pub title: Option<String>,
}

impl Options {
    pub(crate) fn check(&self, text: &str) -> Result<(), Error> {
        if !(0.0..=1.0).contains(&self.threshold) {
            return Err(Error::option("threshold", "it must be from 0 to 1"));
        }
        let given = self.spans.iter().flatten().map(|span| ("spans", span));
        let mut spans = given.chain(self.pins.iter().map(|pin| ("pins", &pin.span)));
        match spans.find(|(_, span)| span.is_empty() || text.get((*span).clone()).is_none()) {
            Some((option, span)) => {
                Err(Error::option(option, format!("{span:?} is not a stretch of the text")))
            }
            None => Ok(()),
        }
    }
}
