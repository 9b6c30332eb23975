//! Solves each passage, and turns the decisions into the caller's mentions.

mod articles;
mod decide;
mod details;

use std::ops::Range;

use self::articles::Articles;
pub(crate) use self::decide::Decisions;
use crate::clusters::{Evidence, Referent};
use crate::{Kind, Linked, Mention, Options, Scope};

fn bare(span: Range<usize>, kind: Kind, cluster: u32) -> Mention {
    let (candidates, scope) = (Vec::new(), Scope::Local);
    Mention {
        span,
        kind,
        entity_type: None,
        article: None,
        confidence: 0.0,
        scope,
        cluster,
        candidates,
        explanation: None,
    }
}

/// The result for a text in a language that is not loaded: given spans come back as NIL.
pub(crate) fn unread(lang: &'static str, options: &Options) -> Linked {
    let given = options.spans.iter().flatten().zip(0..);
    Linked {
        lang,
        mentions: given.map(|(span, cluster)| bare(span.clone(), Kind::Concept, cluster)).collect(),
    }
}

/// A mention whose cluster and article are not final yet.
struct Draft {
    referent: Referent,
    mention: Mention,
}

impl Decisions<'_> {
    pub fn into_mentions(mut self) -> Vec<Mention> {
        let (reading, options) = (self.reading, self.options);
        let mut drafts = std::mem::take(&mut self.drafts);
        let threshold = if options.spans.is_some() { 0.0 } else { options.threshold };
        for draft in drafts.iter_mut().filter(|draft| draft.mention.confidence < threshold) {
            (draft.referent.entity, draft.mention.confidence) = (None, 0.0);
        }
        if options.spans.is_none() {
            let wanted = options.kinds.contains(&Kind::Concept);
            drafts.retain(|draft| {
                draft.referent.kind == Kind::Name || wanted && draft.referent.entity.is_some()
            });
            if options.kinds.contains(&Kind::Nominal) {
                drafts = self.with_nominals(drafts);
            }
        }

        let (mut referents, mut mentions): (Vec<_>, Vec<_>) =
            drafts.into_iter().map(|draft| (draft.referent, draft.mention)).unzip();
        let (vocabulary, entity_vectors) = (&reading.tables.vocabulary, &reading.linker.entity_vectors);
        let evidence =
            Evidence { document: &reading.document, tags: &reading.tags, vocabulary, entity_vectors };
        reading.linker.coreference.resolve(&evidence, &mut referents);
        let mut cluster_confidence = vec![0.0; mentions.len()];
        for (mention, referent) in mentions.iter_mut().zip(referents) {
            let best: &mut f32 = &mut cluster_confidence[referent.cluster as usize];
            *best = best.max(mention.confidence);
            if referent.kind == Kind::Nominal && referent.entity.is_some() {
                mention.confidence = NOMINAL_PRECISION * *best;
            }
            (mention.cluster, mention.entity_type) = (referent.cluster, referent.entity_type);
            mention.article = referent.entity.map(|entity| self.articles.get(entity));
        }

        match &options.spans {
            Some(given) => {
                let mention = |(span, place): (&Range<usize>, &Option<usize>)| match place {
                    Some(place) => Mention { span: span.clone(), ..mentions[*place].clone() },
                    None => bare(span.clone(), Kind::Concept, mentions.len() as u32),
                };
                mentions = given.iter().zip(&self.spans.given).map(mention).collect();
            }
            None if options.kinds.contains(&Kind::Name) => return mentions,
            None => mentions.retain(|mention| mention.kind != Kind::Name),
        }
        renumber(&mut mentions, cluster_confidence.len() + 1);
        mentions
    }

    /// A nominal replaces the concept that has its head.
    fn with_nominals(&self, drafts: Vec<Draft>) -> Vec<Draft> {
        let first_cluster = self.spans.all.len() as u32;
        let (mut merged, mut drafts) = (Vec::with_capacity(drafts.len()), drafts.into_iter().peekable());
        for (nominal, cluster) in self.reading.tags.nominals.iter().zip(first_cluster..) {
            let tokens = nominal.token..nominal.token + 1;
            merged.extend(std::iter::from_fn(|| {
                drafts.next_if(|draft| draft.referent.tokens.end <= tokens.start)
            }));
            let holds = |draft: &Draft| draft.referent.tokens.start <= tokens.start;
            if drafts.peek().is_some_and(|draft| {
                holds(draft) && (draft.referent.kind == Kind::Name || draft.referent.tokens.end > tokens.end)
            }) {
                continue;
            }
            drafts.next_if(holds);
            let mention = Mention {
                scope: Scope::Global,
                ..bare(self.reading.document.span(tokens.clone()), Kind::Nominal, cluster)
            };
            let referent = Referent {
                tokens,
                kind: Kind::Nominal,
                entity_type: Some(nominal.entity_type),
                entity: None,
                cluster,
            };
            merged.push(Draft { referent, mention });
        }
        merged.extend(drafts);
        merged
    }
}

/// About the share of linked nominals that have the right antecedent.
const NOMINAL_PRECISION: f32 = 0.6;

/// Numbers clusters from 0 by first appearance.
fn renumber(mentions: &mut [Mention], clusters: usize) {
    let (mut numbers, mut next) = (vec![None; clusters], 0..);
    for mention in mentions {
        mention.cluster = *numbers[mention.cluster as usize].get_or_insert_with(|| next.next().unwrap_or(0));
    }
}
