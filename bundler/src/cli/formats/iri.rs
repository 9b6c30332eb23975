//! Names for documents and articles in the linked-data formats.

use linker_core::Article;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::documents::Label;

const WIKIPEDIA: &str = "https://en.wikipedia.org/wiki/";

/// What no IRI may hold.
const ILLEGAL: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// What a name within an IRI may not hold: DBpedia's set.
const IN_NAME: &AsciiSet = &ILLEGAL.add(b'#').add(b'%').add(b'?').add(b'[').add(b']');

/// Letters outside ASCII stay as they are, as in DBpedia.
fn encode(text: &str, set: &'static AsciiSet) -> String {
    let mut encoded = String::new();
    for part in text.split_inclusive(|_| true) {
        if part.is_ascii()
            || part.contains(|character: char| character.is_control() || character.is_whitespace())
        {
            encoded.extend(utf8_percent_encode(part, set));
        } else {
            encoded.push_str(part);
        }
    }
    encoded
}

/// An id as a part of an IRI, or as a field without white space.
pub fn name(text: &str) -> String {
    encode(text, IN_NAME)
}

pub fn url(url: &str) -> String {
    encode(url, ILLEGAL)
}

/// The id itself if it is a URL to which a fragment can be added.
pub fn document(id: &Label) -> String {
    let id = id.to_string();
    if id.starts_with("http://") || id.starts_with("https://") {
        url(&id).replace('#', "%23")
    } else {
        format!("urn:scopelink:document:{}", name(&id))
    }
}

/// The DBpedia resource of an article, or the URL of one of the user's own entities.
pub fn resource(article: &Article) -> String {
    match article.url.strip_prefix(WIKIPEDIA) {
        Some(title) => {
            format!("http://dbpedia.org/resource/{}", name(&percent_decode_str(title).decode_utf8_lossy()))
        }
        None => url(&article.url),
    }
}
