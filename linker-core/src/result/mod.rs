//! Solves each passage, and turns the decisions into the caller's mentions.

mod articles;
mod decide;
mod details;
mod nominals;

use std::ops::Range;

use self::articles::Articles;
pub(crate) use self::decide::Decisions;
use crate::clusters::Referent;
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
        let options = self.options;
        let mut drafts = std::mem::take(&mut self.drafts);
        for draft in drafts.iter_mut().filter(|draft| draft.mention.confidence < self.threshold) {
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
        } else {
            self.mark_given_nominals(&mut drafts);
        }
        let mut mentions = self.clustered(drafts);
        let mut clusters = mentions.len();

        match &options.spans {
            Some(given) => {
                let mention = |(span, place): (&Range<usize>, &Option<usize>)| match place {
                    Some(place) => Mention { span: span.clone(), ..mentions[*place].clone() },
                    None => {
                        clusters += 1;
                        bare(span.clone(), Kind::Concept, clusters as u32 - 1)
                    }
                };
                mentions = given.iter().zip(&self.spans.given).map(mention).collect();
            }
            None if options.kinds.contains(&Kind::Name) => return mentions,
            None => mentions.retain(|mention| mention.kind != Kind::Name),
        }
        renumber(&mut mentions, clusters);
        mentions
    }
}

/// Numbers clusters from 0 by first appearance.
fn renumber(mentions: &mut [Mention], clusters: usize) {
    let (mut numbers, mut next) = (vec![None; clusters], 0..);
    for mention in mentions {
        mention.cluster = *numbers[mention.cluster as usize].get_or_insert_with(|| next.next().unwrap_or(0));
    }
}
