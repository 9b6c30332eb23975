//! Adds the nominals, and gives every mention its final cluster.

use std::ops::Range;

use super::{Decisions, Draft, bare};
use crate::clusters::{Evidence, Referent};
use crate::linker::Reading;
use crate::mentions::Span;
use crate::tags::Pos;
use crate::{DEFAULT_THRESHOLD, Kind, Mention, Scope};

/// A nominal's confidence is this share of its cluster's, as measured on the development set.
const NOMINAL_PRECISION: f32 = 0.45;
/// A caller whose common nouns are mostly nominals, and at least this many, means them all as nominals.
const LEAST_NOMINALS: usize = 8;
/// A capitalised word that the tagger finds less likely to be a name is an office: "the Secretary".
const LEAST_NAME: f32 = 0.3;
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

    /// Decides which given common nouns are nominals.
    pub(super) fn mark_given_nominals(&self, drafts: &mut [Draft]) {
        let tags = &self.reading.tags;
        let is_nominal = |span: &Span| {
            tags.nominals.binary_search_by_key(&(span.tokens.end - 1), |nominal| nominal.token).is_ok()
        };
        let is_common = |span: &Span| {
            !span.is_name || is_nominal(span) || tags.name_probability(span.tokens.clone()) < LEAST_NAME
        };
        let open = self
            .spans
            .all
            .iter()
            .enumerate()
            .filter(|(_, span)| span.requested && span.favourite.is_none() && is_common(span));
        let tagged = open.clone().filter(|(_, span)| span.tokens.len() == 1 && is_nominal(span)).count();
        let gives_nominals = tagged >= LEAST_NOMINALS && 2 * tagged > open.clone().count();

        let mut trial: Vec<Referent> = drafts.iter().map(|draft| draft.referent.clone()).collect();
        let mut tried = Vec::new();
        for (index, span) in open {
            // One that would have been found as a concept stays one, so that found spans can be passed back.
            let is_concept = span.worth * drafts[index].mention.confidence >= DEFAULT_THRESHOLD;
            let refers_back = !is_concept
                && trial[index].kind == Kind::Concept
                && is_nominal(span)
                && self.is_definite(&span.tokens);
            if refers_back || gives_nominals && (is_nominal(span) || span.tokens.len() == 1) {
                let referent = &mut trial[index];
                (referent.kind, referent.entity) = (Kind::Nominal, None);
                referent.entity_type = Some(tags.noun_types[span.tokens.end - 1]);
                tried.push(index);
            }
        }
        if !gives_nominals && !tried.is_empty() {
            self.resolve(&mut trial);
            let mut is_named = vec![false; trial.len()];
            for name in trial.iter().filter(|referent| referent.kind == Kind::Name) {
                is_named[name.cluster as usize] = true;
            }
            tried.retain(|&index| is_named[trial[index].cluster as usize]);
        }
        for index in tried {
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
        let evidence = Evidence {
            document: &reading.document,
            tags: &reading.tags,
            vocabulary,
            entity_vectors,
            entities: reading.tables.pack.is_none().then_some(&reading.linker.entities),
        };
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
