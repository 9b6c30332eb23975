//! The predicates that couple two mentions: clustering (Fahrni & Strube 2012) and inDepRel.

use rustc_hash::FxHashMap;

use crate::candidates::{Candidates, TieKind};
use crate::linker::Reading;
use crate::mentions::Span;
use crate::tags::ModifierKind;

/// Same lemma as concepts, same lemma as names, substring, partial match and acronym.
pub const CLUSTER_FEATURES: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct ClusterFeatures {
    pub earlier: u32,
    pub later: u32,
    /// Below [`CLUSTER_FEATURES`].
    pub relation: usize,
    /// 1 in the same sentence, falling with distance.
    pub nearness: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct ScopeTie {
    pub head: u32,
    pub modifier: u32,
    pub kind: ModifierKind,
}

/// Pairs each mention with the last one that is spelt alike, and a short form's first with its long forms.
pub(super) fn clusters(spans: &[Span], candidates: &Candidates, pairs: &mut Vec<ClusterFeatures>) {
    pairs.clear();
    let mut pair = |a: usize, b: usize, relation| {
        let nearness = 4.0 / (4 + spans[a].sentence.abs_diff(spans[b].sentence)) as f32;
        pairs.push(ClusterFeatures { earlier: a.min(b) as u32, later: a.max(b) as u32, relation, nearness });
    };
    let mut last: Vec<usize> = candidates.groups.iter().map(|group| group.first).collect();
    let mut long_names = FxHashMap::default();
    long_names.extend(
        last.iter()
            .map(|&first| &spans[first])
            .zip(0..)
            .filter(|(span, _)| span.is_name && span.tokens.len() > 1)
            .map(|(span, group)| (span.hash, group)),
    );
    for (mention, &index) in candidates.group_of.iter().enumerate() {
        let group = &candidates.groups[index];
        if mention != group.first {
            pair(last[index], mention, usize::from(group.is_name));
        } else if let Some(tie) = group.ties[0]
            // That a longer name is unknown says nothing of a thing that merely shares a word with it.
            && !(tie.kind.is_loose() && tie.nil > 0.5)
            && let Some(&long) = long_names.get(&tie.name)
        {
            let relation = match tie.kind {
                TieKind::Surname | TieKind::FirstName | TieKind::Trimmed => 2,
                TieKind::Start | TieKind::End => 3,
                TieKind::Acronym => 4,
            };
            pair(last[long], mention, relation);
        }
        last[index] = mention;
    }
}

pub(super) fn scopes(reading: &Reading, spans: &[Span], ties: &mut Vec<ScopeTie>) {
    ties.clear();
    let (Some(first), Some(last)) = (spans.first(), spans.last()) else { return };
    let holding = |token: usize| {
        let mention = spans.partition_point(|span| span.tokens.start <= token).checked_sub(1)?;
        let span = &spans[mention];
        (token < span.tokens.end && (span.is_context() || span.requested)).then_some(mention as u32)
    };
    let modifiers = &reading.tags.modifiers;
    let inside = modifiers[modifiers.partition_point(|pair| pair.modifier < first.tokens.start)..].iter();
    for pair in inside.take_while(|pair| pair.modifier < last.tokens.end) {
        if let Some(modifier) = holding(pair.modifier)
            && let Some(head) = holding(pair.head)
            && head != modifier
        {
            ties.push(ScopeTie { head, modifier, kind: pair.kind });
        }
    }
}
