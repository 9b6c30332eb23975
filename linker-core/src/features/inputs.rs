//! What the network sees of a candidate in its passage. Each input is scaled to about 1.

use super::Words;
use super::coherence::{Coherence, Others, Relatedness};
use crate::bundle::{Class, origin, trait_of};
use crate::candidates::{Candidate, Group, Query, TieKind};
use crate::math::ln;
use crate::mentions::Span;
use crate::model::SharedInputs;
use crate::vector::Vector;

pub(super) const COSINE_SCALE: f32 = 3.0;

/// How a candidate fits the passage.
#[derive(Clone, Copy, Default)]
pub(super) struct CandidateContext {
    pub mention: f32,
    pub attended: f32,
    pub related: Relatedness,
    pub qualified: bool,
}

pub(super) fn shared(
    span: &Span,
    group: &Group,
    candidates: &[Candidate],
    contexts: &[CandidateContext],
    (words, coherence, others): (&Words, &Coherence, &Others),
    inputs: &mut [SharedInputs],
) {
    let best_topic = candidates.iter().map(|candidate| candidate.topic).fold(f32::MIN, f32::max);
    let best_related = contexts.iter().map(|context| context.related.overall).fold(f32::MIN, f32::max);
    let best_nearest = contexts.iter().map(|context| context.related.nearest[0]).fold(f32::MIN, f32::max);
    let tie = |kinds: &[TieKind]| f32::from(group.ties[0].is_some_and(|tie| kinds.contains(&tie.kind)));
    let (sure_tie, loose_tie) = (
        tie(&[TieKind::Surname, TieKind::FirstName, TieKind::Acronym, TieKind::Trimmed]),
        tie(&[TieKind::Start, TieKind::End]),
    );
    let (entities, nil) = (others.length / (others.length + 2.0), ln(group.nil + 1e-3) / 3.0);
    for ((inputs, candidate), context) in inputs.iter_mut().zip(candidates).zip(contexts) {
        let (hit, related) = (&candidate.hit, &context.related);
        *inputs = [
            candidate.lexical / 4.0,
            (candidate.lexical - group.lexical_total) / 3.0,
            ln(candidate.guess + 1e-3) / 3.0,
            hit.prior / 3.0,
            hit.links(group).0 / 3.0,
            hit.facts.links.ln() / 4.0 - 1.0,
            hit.facts.editions.ln() / 3.0,
            hit.facts.news.ln() / 3.0,
            hit.facts.names.ln() / 3.0,
            hit.comes_from(origin::TITLE),
            hit.comes_from(origin::BASE_TITLE),
            hit.comes_from(origin::REDIRECT | origin::ALIAS),
            hit.comes_from(origin::PART),
            hit.comes_from(origin::DEMONYM),
            hit.comes_from(origin::SENSE),
            hit.is(Class::Concept),
            hit.is(Class::Per),
            hit.is(Class::Org),
            hit.is(Class::Gpe),
            hit.has_trait(trait_of::TEAM),
            hit.has_trait(trait_of::WORK),
            hit.has_trait(trait_of::CULTURE),
            hit.has_trait(trait_of::DATED),
            f32::from(hit.query.is_loose()),
            f32::from(hit.query == Query::Longer),
            candidate.inherited,
            f32::from(context.qualified),
            f32::from(hit.facts.qualifier != 0),
            COSINE_SCALE * candidate.topic,
            COSINE_SCALE * (candidate.topic - best_topic),
            COSINE_SCALE * related.overall,
            COSINE_SCALE * (related.overall - best_related),
            COSINE_SCALE * related.nearest[0] - 1.0,
            COSINE_SCALE * (related.nearest[0] - best_nearest),
            COSINE_SCALE * related.nearest[1] - 1.0,
            COSINE_SCALE * related.nearest[2] - 1.0,
            related.repeated,
            COSINE_SCALE * context.mention - 1.0,
            COSINE_SCALE * context.attended - 1.0,
            group.type_agreement(&group.types, hit.facts.class),
            f32::from(group.is_name),
            group.capital,
            f32::from(group.is_acronym),
            f32::from(span.tokens.len() > 1),
            group.types[Class::Per as usize],
            group.types[Class::Org as usize],
            group.types[Class::Misc as usize],
            sure_tie,
            loose_tie,
            group.ties[0].map_or(0.0, |tie| tie.nil),
            nil,
            words.strength,
            entities,
            COSINE_SCALE * coherence.teams,
            f32::from(group.usage.capital_share) / 255.0,
            group.usage.articles.ln() / 5.0,
            f32::from(candidate.vector == Vector::ZERO),
            hit.has_trait(trait_of::UNSEEN),
            f32::from(hit.query == Query::Titled),
            hit.links(group).1 / 3.0,
            hit.is(Class::Unknown),
            f32::from(span.tokens.len() > 2),
            group.types[Class::Gpe as usize],
            f32::from(group.has_legal_form),
        ];
    }
}
