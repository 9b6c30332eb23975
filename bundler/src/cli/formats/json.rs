//! The annotated-document format, with offsets in code points.

use std::io;
use std::ops::Range;

use linker_core::text::Offsets;
use linker_core::{Article, EntityType, Explanation, Kind, Scope};
use serde::{Serialize, Serializer};

use super::{LinkedDocument, Streamed, write_json_line};
use crate::documents::Label;

#[derive(Serialize)]
struct Document<'a, Mentions> {
    id: &'a Label,
    lang: &'a str,
    text: &'a str,
    mentions: Mentions,
}

#[derive(Serialize)]
struct Mention<'a> {
    start: usize,
    end: usize,
    text: &'a str,
    kind: Kind,
    #[serde(rename = "type")]
    entity_type: Option<EntityType>,
    title: Option<&'a str>,
    url: Option<&'a str>,
    qid: Option<Qid>,
    confidence: f64,
    scope: Scope,
    cluster: u32,
    #[serde(flatten)]
    extras: Option<Extras<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<Candidate<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<Reasons<'a>>,
}

#[derive(Serialize)]
struct Candidate<'a> {
    title: &'a str,
    url: &'a str,
    qid: Option<Qid>,
    probability: f64,
    #[serde(flatten)]
    extras: Extras<'a>,
}

#[derive(Serialize)]
struct Extras<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    local_title: &'a Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: &'a Option<String>,
}

#[derive(Serialize)]
struct Reasons<'a> {
    query: &'a str,
    contributions: Vec<Contribution>,
    attended: Vec<Attended>,
}

#[derive(Serialize)]
struct Contribution {
    feature: &'static str,
    value: f64,
}

#[derive(Serialize)]
struct Attended {
    start: usize,
    end: usize,
    weight: f64,
}

struct Qid(u32);

impl Serialize for Qid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("Q{}", self.0))
    }
}

pub fn write(document: &LinkedDocument, out: &mut Vec<u8>) -> io::Result<()> {
    let text = &document.source;
    let offsets = Offsets::code_points(text);
    let mentions = document.mentions().map(|(mention, span)| {
        let Range { start, end } = offsets.units(&span);
        let article = mention.article.as_deref();
        Mention {
            start,
            end,
            text: &text[span],
            kind: mention.kind,
            entity_type: mention.entity_type,
            title: article.map(|article| &*article.title),
            url: article.map(|article| &*article.url),
            qid: article.and_then(|article| article.qid).map(Qid),
            confidence: rounded(mention.confidence),
            scope: mention.scope,
            cluster: mention.cluster,
            extras: article.map(extras),
            candidates: (document.options.candidates > 0)
                .then(|| mention.candidates.iter().map(candidate).collect()),
            explanation: mention
                .explanation
                .as_ref()
                .map(|explanation| reasons(explanation, document, &offsets)),
        }
    });
    let lang = document.linked.lang;
    write_json_line(&Document { id: &document.id, lang, text, mentions: Streamed(mentions) }, out)
}

fn candidate(linker_core::Candidate { article, probability }: &linker_core::Candidate) -> Candidate<'_> {
    let Article { title, url, qid, .. } = &**article;
    Candidate { title, url, qid: qid.map(Qid), probability: rounded(*probability), extras: extras(article) }
}

fn extras(Article { local_title, description, .. }: &Article) -> Extras<'_> {
    Extras { local_title, description }
}

fn reasons<'a>(explanation: &'a Explanation, document: &LinkedDocument, offsets: &Offsets) -> Reasons<'a> {
    let contributions = explanation
        .contributions
        .iter()
        .map(|&(feature, value)| Contribution { feature, value: rounded(value) });
    let attended = explanation.attended.iter().map(|(span, weight)| {
        let Range { start, end } = offsets.units(&document.source_span(span));
        Attended { start, end, weight: rounded(*weight) }
    });
    Reasons {
        query: &explanation.query,
        contributions: contributions.collect(),
        attended: attended.collect(),
    }
}

/// Four decimals, by the arithmetic of JavaScript's `Math.round`, so that the package gives the same numbers.
fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1e4 + 0.5).floor() / 1e4
}
