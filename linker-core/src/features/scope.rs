//! The predicates of template f8 (Fahrni & Strube, Table 2). The two inDepRel predicates are in `pairs`.

use super::Words;
use crate::linker::Reading;
use crate::math::ln;
use crate::mentions::Span;
use crate::tags::Relation;

pub const SCOPE_FEATURES: usize = 16;

/// `leaning` is that of the first guess.
pub(super) fn features(reading: &Reading, span: &Span, words: &Words, leaning: f32) -> [f32; SCOPE_FEATURES] {
    let document = &reading.document;
    let (head, sentence) = (span.tokens.end - 1, &document.sentences[span.sentence].tokens);
    let relations = reading.tags.relations_in(span.tokens.clone());
    let holds = |relation| f32::from(relations.has(relation));
    [
        words.idf(document, head) / 5.0,                                     // idfHead
        f32::from(span.is_name),                                             // propernoun
        f32::from(span.tokens.len() == 1),                                   // singlewordNoun
        f32::from(document.word(head).dotted),                               // abbrev
        holds(Relation::Premodified),                                        // isPreModified
        holds(Relation::HeadOfRelativeClause),                               // headOfRelClause
        holds(Relation::Subject),                                            // inSubjPosition
        (span.tokens.start - sentence.start) as f32 / sentence.len() as f32, // posInSentence
        holds(Relation::AfterFocusingAdverb),                                // focusingAdverb
        holds(Relation::ModifiesArgument),                                   // modifiesArgument
        holds(Relation::PassiveAgent),                                       // passiveBy
        holds(Relation::Conjunct),                                           // inConjunction
        ln(words.family_count(document, head).min(20) as f32),               // morphoTiesHead
        span.tokens.start as f32 / document.tokens.len() as f32,             // positionInText
        // Not in the paper. Its predicates alone tell too little, and one scope then takes nearly every mention.
        (8.0 * leaning).clamp(-4.0, 4.0),
        1.0,
    ]
}
