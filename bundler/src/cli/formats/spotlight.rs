//! The reply of DBpedia Spotlight's `/rest/annotate`. Every value is a string, and offsets are UTF-16 units.

use std::io;

use linker_core::text::Offsets;
use linker_core::{Article, EntityType, Mention};
use serde::Serialize;
use serde_json::{Value, json};

use super::{LinkedDocument, Streamed, iri, write_json_line};

/// The winner and the runner-up.
pub const CANDIDATES: usize = 2;

#[derive(Serialize)]
struct Reply<Resources> {
    #[serde(flatten)]
    request: Value,
    #[serde(rename = "Resources", skip_serializing_if = "Option::is_none")]
    resources: Option<Resources>,
}

pub fn write(document: &LinkedDocument, out: &mut Vec<u8>) -> io::Result<()> {
    let offsets = Offsets::utf16(&document.source);
    let resources = document.mentions().filter_map(|(mention, span)| {
        let article = mention.article.as_ref()?;
        Some(json!({
            "@URI": iri::resource(article),
            "@support": "0",
            "@types": types(mention.entity_type),
            "@surfaceForm": document.source[span.clone()],
            "@offset": offsets.unit(span.start).to_string(),
            "@similarityScore": mention.confidence.to_string(),
            "@percentageOfSecondRank": second_rank(mention, article).to_string(),
        }))
    });
    let request = json!({
        "@text": document.source,
        "@confidence": document.options.threshold.to_string(),
        "@support": "0",
        "@types": "",
        "@sparql": "",
        "@policy": "whitelist",
    });
    let resources = resources.clone().next().map(|_| Streamed(resources));
    write_json_line(&Reply { request, resources }, out)
}

fn types(entity_type: Option<EntityType>) -> &'static str {
    match entity_type {
        Some(EntityType::Per) => "Schema:Person,DBpedia:Person",
        Some(EntityType::Org) => "Schema:Organization,DBpedia:Organisation",
        Some(EntityType::Gpe) => "Schema:Place,DBpedia:Place,DBpedia:PopulatedPlace",
        Some(EntityType::Loc) => "Schema:Place,DBpedia:Place",
        Some(EntityType::Fac) => "DBpedia:ArchitecturalStructure",
        Some(EntityType::Misc) | None => "",
    }
}

/// The runner-up's probability over the winner's.
fn second_rank(mention: &Mention, winner: &Article) -> f32 {
    let best = |is_winner: bool| {
        let found = mention.candidates.iter().find(|other| (other.article.id == winner.id) == is_winner);
        found.map_or(0.0, |candidate| candidate.probability)
    };
    (best(false) / best(true).max(f32::MIN_POSITIVE)).min(1.0)
}
