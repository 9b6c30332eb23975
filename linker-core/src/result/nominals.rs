//! Adds the nominals, and gives every mention its final cluster.

use std::ops::Range;

use super::{Decisions, Draft, bare};
use crate::clusters::{Evidence, Referent};
use crate::linker::Reading;
use crate::tags::Pos;
use crate::{DEFAULT_THRESHOLD, Kind, Mention, Scope};

/// A nominal's confidence is this share of its cluster's, as measured on the development set.
const NOMINAL_PRECISION: f32 = 0.45;
/// Definite articles and demonstratives.
const DEFINITE: &str = "the this that these el la los las del al este esta 该 这 此";

impl Decisions<'_> {
    /// A nominal replaces the concept that has its head, unless that is pinned.
    pub(super) fn with_nominals(&self, drafts: Vec<Draft>) -> Vec<Draft> {
        let (mut merged, mut drafts) = (Vec::with_capacity(drafts.len()), drafts.into_iter().peekable());
        let spans = &self.spans.all;
        let is_pinned = |token: usize| {
            let at = self.reading.document.tokens[token].start as usize;
            let next = spans.get(spans.partition_point(|span| span.bytes.end <= at));
            next.is_some_and(|span| span.pin.is_some() && span.bytes.contains(&at))
        };
        for nominal in self.reading.tags.nominals.iter().filter(|nominal| !is_pinned(nominal.token)) {
            let tokens = nominal.token..nominal.token + 1;
            let span = self.reading.document.span(tokens.clone());
            merged
                .extend(std::iter::from_fn(|| drafts.next_if(|draft| draft.mention.span.end <= span.start)));
            let holds = |draft: &Draft| draft.mention.span.start <= span.start;
            if drafts.peek().is_some_and(|draft| {
                holds(draft) && (draft.referent.kind == Kind::Name || draft.referent.tokens.end > tokens.end)
            }) {
                continue;
            }
            drafts.next_if(holds);
            let mention = Mention { scope: Scope::Global, ..bare(span, Kind::Nominal, 0) };
            let entity_type = Some(nominal.entity_type);
            let referent = Referent { tokens, kind: Kind::Nominal, entity_type, entity: None, cluster: 0 };
            merged.push(Draft { referent, mention });
        }
        merged.extend(drafts);
        merged
    }

    /// A given common noun is a nominal if it is definite and refers to something that the text names. One that
    /// would have been found as a concept stays one, so that found spans can be passed back.
    pub(super) fn mark_given_nominals(&self, drafts: &mut [Draft]) {
        let nominals = &self.reading.tags.nominals;
        let mut trial: Vec<Referent> = drafts.iter().map(|draft| draft.referent.clone()).collect();
        let mut tried = Vec::new();
        for (index, (span, draft)) in self.spans.all.iter().zip(&*drafts).enumerate() {
            let is_open = span.requested && span.favourite.is_none() && draft.referent.kind == Kind::Concept;
            if is_open
                && self.is_definite(&span.tokens)
                && span.worth * draft.mention.confidence < DEFAULT_THRESHOLD
                && let Ok(found) =
                    nominals.binary_search_by_key(&(span.tokens.end - 1), |nominal| nominal.token)
            {
                let referent = &mut trial[index];
                (referent.kind, referent.entity) = (Kind::Nominal, None);
                referent.entity_type = Some(nominals[found].entity_type);
                tried.push(index);
            }
        }
        if tried.is_empty() {
            return;
        }
        self.resolve(&mut trial);
        let mut is_named = vec![false; trial.len()];
        for name in trial.iter().filter(|referent| referent.kind == Kind::Name) {
            is_named[name.cluster as usize] = true;
        }
        for index in tried.into_iter().filter(|&index| is_named[trial[index].cluster as usize]) {
            let Draft { referent, mention } = &mut drafts[index];
            *referent = trial[index].clone();
            *mention = Mention { scope: mention.scope, ..bare(mention.span.clone(), Kind::Nominal, 0) };
        }
    }

    /// "The island", but not "an island" or "the capital of Peru", which describe rather than refer back.
    fn is_definite(&self, noun: &Range<usize>) -> bool {
        let Reading { document, tags, .. } = self.reading;
        let is_modifier = |token: usize| matches!(tags.pos[token], Pos::Adjective | Pos::ProperNoun);
        let opener = (0..noun.start).rev().take(4).find(|&token| !is_modifier(token));
        let has_complement =
            noun.end < tags.pos.len() && matches!(document.key(noun.end), "of" | "de" | "del");
        !has_complement
            && opener.is_some_and(|token| DEFINITE.split(' ').any(|word| word == document.key(token)))
    }

    fn resolve(&self, referents: &mut [Referent]) {
        let reading = self.reading;
        let (vocabulary, entity_vectors) = (&reading.tables.vocabulary, &reading.linker.entity_vectors);
        let evidence =
            Evidence { document: &reading.document, tags: &reading.tags, vocabulary, entity_vectors };
        reading.linker.coreference.resolve(&evidence, referents);
    }

    pub(super) fn clustered(&mut self, drafts: Vec<Draft>) -> Vec<Mention> {
        let (mut referents, mut mentions): (Vec<_>, Vec<_>) =
            drafts.into_iter().map(|draft| (draft.referent, draft.mention)).unzip();
        self.resolve(&mut referents);
        let mut surest = vec![0.0f32; mentions.len()];
        for (mention, referent) in mentions.iter().zip(&referents) {
            surest[referent.cluster as usize] = surest[referent.cluster as usize].max(mention.confidence);
        }
        for (mention, referent) in mentions.iter_mut().zip(referents) {
            if referent.kind == Kind::Nominal {
                mention.confidence = NOMINAL_PRECISION * surest[referent.cluster as usize];
            }
            (mention.cluster, mention.entity_type) = (referent.cluster, referent.entity_type);
            mention.article = referent.entity.map(|entity| self.articles.get(entity));
        }
        mentions
    }
}
