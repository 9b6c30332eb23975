//! Gathers the entities that a group's queries, its longer names and the user offer.

use super::guess::MOST_CANDIDATES;
use super::{Candidates, Group, Hit, Query, foreign, queries};
use crate::bundle::{Class, Entities, EntryId, Facts, Lexicon, Posting, origin, trait_of};
use crate::features::Words;
use crate::ilp::NIL;
use crate::linker::Reading;
use crate::math::ln;
use crate::mentions::Span;

/// Takes what the queries of one group find.
pub(super) struct Hits<'a> {
    entities: &'a Entities,
    span: &'a Span,
    group: &'a Group,
    blocked: &'a [u32],
    all: &'a mut Vec<Hit>,
}

impl Hits<'_> {
    pub fn add_entry(
        &mut self,
        query: Query,
        lexicon: &Lexicon,
        entry: EntryId,
        admits: &dyn Fn(&Posting) -> bool,
    ) {
        self.add(query, lexicon.postings(entry), admits);
    }

    pub fn add(
        &mut self,
        query: Query,
        postings: impl Iterator<Item = Posting> + Clone,
        admits: &dyn Fn(&Posting) -> bool,
    ) {
        let Self { entities, span, group, blocked, .. } = *self;
        entities.prepare(postings.clone().map(|posting| posting.entity));
        let total: f32 = postings.clone().map(|posting| group.links(&posting)).sum();
        for posting in
            postings.filter(|posting| blocked.binary_search(&posting.entity).is_err() && admits(posting))
        {
            let Some(facts) = entities.facts(posting.entity) else { continue };
            let fits = if group.is_name {
                !group.is_taken_by_unknown(&facts)
            } else {
                may_be_common_noun(span, &posting, &facts)
            };
            if fits {
                self.all.push(Hit { query, posting, facts, prior: ln(group.links(&posting) / total) });
            }
        }
    }
}

impl Candidates {
    pub(super) fn look_up(
        &mut self,
        reading: &Reading,
        span: &Span,
        index: usize,
        words: &Words,
        blocked: &[u32],
    ) {
        let Self { groups, hits, key, themes, renderings, .. } = self;
        let (group, start, linker) = (&groups[index], hits.len(), reading.linker);
        let found = &mut Hits { entities: &linker.entities, span, group, blocked, all: hits };
        queries::each(reading, span, group, words, key, renderings, found);
        foreign::glossed(reading, span, key, found);
        if themes.each(reading, span, key, found) {
            foreign::prefer_themed(&mut hits[start..]);
        }
        let inherited =
            group.ties.iter().flatten().flat_map(|tie| {
                tie.guesses.map(|(entity, guess)| (Query::Expanded(tie.kind), entity, guess))
            });
        let own = linker.custom.named(span.hash).iter().map(|&entity| (Query::Own, entity, 1.0));
        let pinned = span.favourite.map(|entity| (Query::Pinned, entity, 1.0));
        for (query, entity, guess) in
            inherited.chain(own).chain(pinned).filter(|&(_, entity, _)| entity != NIL)
        {
            let facts = linker.entities.facts(entity).unwrap_or_else(|| linker.custom.facts(entity));
            hits.push(Hit {
                query,
                posting: Posting { entity, ..Posting::default() },
                facts,
                prior: ln(guess),
            });
        }
        linker
            .entity_vectors
            .prepare(hits[start..].iter().take(MOST_CANDIDATES).map(|hit| hit.posting.entity));
        groups[index].hits = start..hits.len();
    }
}

/// A common noun never names a song or a person. A given span may be a name that lacks its capitals.
fn may_be_common_noun(span: &Span, posting: &Posting, facts: &Facts) -> bool {
    let is_common = match facts.class {
        _ if facts.traits & trait_of::WORK != 0 => false,
        Class::Concept => true,
        Class::Unknown | Class::Misc => posting.lower_links.0 > 0 || posting.origins & origin::TITLE != 0,
        _ => posting.lower_links > posting.capital_links,
    };
    is_common
        || span.may_be_name()
        || span.requested
            && (span.capital > 0.1 || span.tokens.len() > 1 || facts.traits & trait_of::WORK == 0)
}
