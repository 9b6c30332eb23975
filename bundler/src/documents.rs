//! Annotated documents: JSON Lines whose offsets are code points, read into spans of bytes.

use std::fmt;
use std::io::BufRead;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use linker_core::text::Offsets;
use linker_core::{EntityType, Kind, Language};
use serde::de::{self, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::dump;

/// A text with its annotations. Every span is in bytes and slices `text`.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// The line's number where the line gives none.
    pub id: Label,
    pub lang: Option<String>,
    pub text: String,
    pub mentions: Vec<Annotation>,
    /// The part of the text that was annotated, where that is not all of it.
    pub evaluation_span: Option<Range<usize>>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Annotation {
    pub start: usize,
    pub end: usize,
    /// `None` where the link was not annotated, `Some(None)` for NIL.
    #[serde(default, deserialize_with = "present")]
    pub title: Option<Option<String>>,
    #[serde(default)]
    pub alt_titles: Vec<String>,
    pub qid: Option<String>,
    pub kind: Option<Kind>,
    #[serde(rename = "type")]
    pub entity_type: Option<AnnotatedType>,
    pub cluster: Option<Label>,
    /// Neither a miss if it is left out, nor an error if it is linked rightly.
    #[serde(default)]
    pub optional: bool,
}

impl Annotation {
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnnotatedType {
    Exact(EntityType),
    /// Any of GPE, LOC and FAC.
    Place,
}

impl AnnotatedType {
    pub fn admits(self, found: EntityType) -> bool {
        match self {
            Self::Exact(exact) => exact == found,
            Self::Place => matches!(found, EntityType::Gpe | EntityType::Loc | EntityType::Fac),
        }
    }
}

impl<'de> Deserialize<'de> for AnnotatedType {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match String::deserialize(deserializer)?.as_str() {
            "PLACE" => Ok(Self::Place),
            name => EntityType::deserialize(name.into_deserializer()).map(Self::Exact),
        }
    }
}

/// The id of a document or a cluster, kept as it was written.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "an id must be a string or a number")]
pub enum Label {
    Number(serde_json::Number),
    Text(String),
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

/// One line as written, with offsets in code points. `M` says how much of the mentions is read.
#[derive(Deserialize)]
#[serde(expecting = "an object with a \"text\"")]
pub struct Line<M> {
    pub id: Option<Label>,
    pub lang: Option<String>,
    #[serde(deserialize_with = "well_formed")]
    pub text: String,
    pub mentions: Option<M>,
    pub evaluation_span: Option<(usize, usize)>,
}

impl<'a, M: Deserialize<'a>> Line<M> {
    pub fn parse(line: &'a str) -> Result<Self> {
        let line = content(line);
        ensure!(line.trim_start().starts_with('{'), "each line must be one JSON object, and this is not one");
        serde_json::from_str(line)
            .map_err(|error| anyhow!(error.to_string().replace(" at line 1 column", " at column")))
    }
}

pub fn is_blank(line: &str) -> bool {
    content(line).is_empty()
}

/// Files that were joined end to end have a byte-order mark at the start of each.
fn content(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim_end()
}

impl Document {
    /// Reads the line with the given number.
    pub fn parse(line: &str, number: usize) -> Result<Self> {
        let line: Line<Vec<Annotation>> = Line::parse(line)?;
        let offsets = Offsets::code_points(&line.text);
        let mut mentions = line.mentions.unwrap_or_default();
        for mention in &mut mentions {
            Range { start: mention.start, end: mention.end } = given_bytes(&offsets, mention.span())?;
        }
        let evaluation_span =
            line.evaluation_span.map(|(start, end)| given_bytes(&offsets, start..end)).transpose()?;
        let id = line.id.unwrap_or(Label::Number(number.into()));
        Ok(Self { id, lang: line.lang, text: line.text, mentions, evaluation_span })
    }
}

/// Reads a whole file, which may be compressed. Blank lines are skipped.
pub fn read_documents(path: &Path) -> Result<Vec<Document>> {
    let mut documents = Vec::new();
    for (line, number) in dump::open(path)?.lines().zip(1..) {
        let place = || format!("{}, line {number}", path.display());
        let line = line.with_context(place)?;
        if !is_blank(&line) {
            documents.push(Document::parse(&line, number).with_context(place)?);
        }
    }
    Ok(documents)
}

/// The bytes of a span as a line gives it.
pub fn given_bytes(offsets: &Offsets, Range { start, end }: Range<usize>) -> Result<Range<usize>> {
    ensure!(start <= end, "the span {start} to {end} ends before it starts");
    let (first, last) = offsets.byte(start).zip(offsets.byte(end)).with_context(|| {
        format!("the span {start} to {end} lies outside the text, which has {} characters", offsets.total())
    })?;
    Ok(first..last)
}

/// Takes `es`, `ES` and `es-MX` alike. Any other tag leaves the language to be detected.
pub fn language(tag: &str) -> Option<Language> {
    tag.split(['-', '_']).next()?.to_ascii_lowercase().parse().ok()
}

/// Tells a field that is null from one that is absent.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

/// JSON can spell half a surrogate pair, as in a post cut off inside an emoji. It becomes one U+FFFD.
fn well_formed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    struct Text;

    impl Visitor<'_> for Text {
        type Value = String;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("a string for \"text\"")
        }

        fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<String, E> {
            if let Ok(text) = str::from_utf8(bytes) {
                return Ok(text.to_owned());
            }
            // A surrogate arrives as three invalid bytes, of which the first is 0xED.
            let chunks = bytes.utf8_chunks();
            Ok(chunks
                .flat_map(|chunk| [chunk.valid(), if chunk.invalid() == [0xED] { "\u{fffd}" } else { "" }])
                .collect())
        }
    }

    deserializer.deserialize_bytes(Text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_become_bytes_and_nil_differs_from_unannotated() {
        let line = r#"{"id": 7, "text": "🚲 Zoë in Köln", "mentions": [
            {"start": 2, "end": 5, "title": null, "cluster": "a"},
            {"start": 9, "end": 13, "type": "PLACE", "cluster": 1}]}"#;
        let Document { id, text, mentions, .. } = Document::parse(line, 1).unwrap();
        assert_eq!(id.to_string(), "7");
        assert_eq!((&text[mentions[0].span()], &mentions[0].title), ("Zoë", &Some(None)));
        assert_eq!((&text[mentions[1].span()], &mentions[1].title), ("Köln", &None));
        assert_eq!(mentions[1].entity_type, Some(AnnotatedType::Place));
    }

    #[test]
    fn a_span_past_the_text_is_refused() {
        let error =
            Document::parse(r#"{"text": "né", "mentions": [{"start": 0, "end": 3}]}"#, 1).unwrap_err();
        assert!(error.to_string().contains("0 to 3"), "{error}");
    }
}
