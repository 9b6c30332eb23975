use std::ops::Range;
use std::sync::Arc;

use super::named_enum;

named_enum! {
    /// What sort of expression a mention is.
    Kind {
        Name = "name",
        /// A common noun linked to its article.
        Concept = "concept",
        /// A common noun that refers to a particular entity: "the company".
        Nominal = "nominal",
    }
}

named_enum! {
    /// The type of a name or nominal.
    EntityType { Per = "PER", Org = "ORG", Gpe = "GPE", Loc = "LOC", Fac = "FAC", Misc = "MISC" }
}

named_enum! {
    /// Where a mention's cohesive ties lie (Fahrni & Strube, section 2).
    Scope { Local = "local", Intermediate = "intermediate", Global = "global" }
}

/// The result for one text.
#[derive(Clone, Debug, PartialEq)]
pub struct Linked {
    /// An ISO 639-1 code, or `und`. Text in a language that is not loaded has no mentions.
    pub lang: &'static str,
    /// Found mentions in text order, or one for each given span in the order given.
    pub mentions: Vec<Mention>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    /// Bytes of the caller's text.
    pub span: Range<usize>,
    pub kind: Kind,
    /// `None` for a concept.
    pub entity_type: Option<EntityType>,
    /// `None` for NIL. Mentions of one article in one result share the allocation.
    pub article: Option<Arc<Article>>,
    /// The probability that a careful editor would link this span to this article; 0 for NIL.
    pub confidence: f32,
    pub scope: Scope,
    /// Mentions of one entity share it, NIL or not. Numbered from 0 by first appearance.
    pub cluster: u32,
    /// The best `Options::candidates` articles, best first.
    pub candidates: Vec<Candidate>,
    pub explanation: Option<Box<Explanation>>,
}

/// An English Wikipedia article, or one of the user's own entities.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Article {
    /// Unique within a linker.
    pub id: u32,
    pub title: String,
    pub url: String,
    /// The number of the Wikidata id: 90 for Q90.
    pub qid: Option<u32>,
    /// The title in the text's language, where that is not English and has the article.
    pub local_title: Option<String>,
    /// Filled when `Options::candidates` is above 0, for the best-known entities.
    pub description: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub article: Arc<Article>,
    /// The probability that the span means this article.
    pub probability: f32,
}

/// Why a mention got its link.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// The form of the mention that found the chosen article in the lexicon.
    pub query: String,
    /// Feature value times weight, under the chosen scope. They sum to the choice's term in the objective.
    pub contributions: Vec<(&'static str, f32)>,
    /// The mentions that the context model attended to, in bytes, with their attention weights.
    pub attended: Vec<(Range<usize>, f32)>,
}

/// An entity of the user's, which competes with Wikipedia's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OwnEntity {
    pub name: String,
    pub url: String,
    pub aliases: Vec<String>,
    pub description: String,
    pub entity_type: Option<EntityType>,
}
