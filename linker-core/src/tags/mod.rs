//! Parts of speech, syntactic relations, names and nominals, from one small network.
//!
//! An encoder reads every token. A head for names, and one for nouns, run only where they can matter.

mod agreement;
mod attachment;
mod context;
mod encoder;
mod lattice;
mod layer;
pub mod layout;
mod names;
mod result;
mod words;

use std::ops::Range;

pub use attachment::Attachment;
use bytes::Bytes;
pub use context::{CONTEXT_ROWS, Context, contexts};
use encoder::{Encoded, Encoder};
pub use lattice::{ByPlace, Lattice, Place, place_weights};
use layer::{Head, Layer, best, lanes, to_fixed};
use layout::*;
pub use layout::{TAGGER_SECTION, TAGGER_VERSION};
use names::NameDecoder;
pub use result::*;
pub use words::{FeatureTable, for_each_affix};

use crate::bundle::decode;
use crate::phrases::Phrases;
use crate::text::{Document, Shape};
use crate::{Bundle, EntityType, Error};

/// The log-odds above which a relation holds, and a noun is a nominal. Both lie below even odds, for F1.
const RELATION_ODDS: f32 = -0.4;
const NOMINAL_ODDS: f32 = -0.8;

pub struct Tagger {
    encoder: Encoder,
    token_head: Layer<{ TOKEN_OUTPUT / 8 }>,
    name_head: Head<{ NAME_HIDDEN / 8 }, { NAME_OUTPUT / 8 }>,
    noun_head: Head<{ NOUN_HIDDEN / 8 }, { NOUN_OUTPUT / 8 }>,
}

/// Buffers that every sentence reuses.
#[derive(Default)]
struct Scratch {
    encoded: Encoded,
    names: NameDecoder,
    attachments: Vec<(usize, Attachment)>,
}

impl Tagger {
    pub fn open(bundle: &Bundle) -> Result<Self, Error> {
        Self::from_section(bundle.section(TAGGER_SECTION)?)
    }

    pub fn from_section(bytes: &Bytes) -> Result<Self, Error> {
        let version: u32 = decode(TAGGER_SECTION, bytes)?;
        if version != TAGGER_VERSION {
            let reason = format!("it has version {version}, and this release reads {TAGGER_VERSION}");
            return Err(Error::damaged(TAGGER_SECTION, reason));
        }
        let section: TaggerSection = decode(TAGGER_SECTION, bytes)?;
        let checked = || {
            Some(Self {
                encoder: Encoder::new(&section, bytes)?,
                token_head: Layer::new(&section.token_head, EMBEDDING + STATE)?,
                name_head: Head::new(&section.name_head, HEAD_INPUT)?,
                noun_head: Head::new(&section.noun_head, HEAD_INPUT)?,
            })
        };
        checked().ok_or_else(|| Error::damaged(TAGGER_SECTION, "a layer has the wrong size"))
    }

    pub fn tag(&self, document: &Document, phrases: &Phrases) -> Tags {
        let count = document.tokens.len();
        let mut tags = Tags {
            pos: vec![Pos::Punctuation; count],
            relations: vec![Relations::default(); count],
            noun_types: vec![EntityType::Misc; count],
            evidence: vec![NameEvidence::default(); count],
            ..Tags::default()
        };
        let (words, contexts) =
            (self.encoder.embed_words(document), contexts(document, phrases, |phrase| Some(phrase.usage)));
        let mut scratch = Scratch::default();
        for sentence in &document.sentences {
            self.encoder.encode(document, sentence.tokens.clone(), (&words, &contexts), &mut scratch.encoded);
            let first_name = tags.names.len();
            self.read_tokens(document, sentence.tokens.clone(), &mut scratch, &mut tags);
            self.read_nouns(sentence.tokens.clone(), first_name, &mut scratch, &mut tags);
        }
        agreement::pool_types(document, &mut tags);
        tags
    }

    /// Finds the parts of speech and the names.
    fn read_tokens(
        &self,
        document: &Document,
        sentence: Range<usize>,
        scratch: &mut Scratch,
        tags: &mut Tags,
    ) {
        let Scratch { encoded, names, .. } = scratch;
        for (index, token) in sentence.clone().enumerate() {
            let word = document.word(token);
            if word.silent && !names.is_in_run() {
                continue;
            }
            let scores = self.token_head.apply(encoded.narrow(index));
            let scores = lanes(&scores);
            if !word.silent {
                tags.pos[token] = Pos::ALL[best(&scores[POS_SCORES])];
            }
            if scores[IN_NAME_SCORE] > to_fixed(NAME_GATE) && word.shape != Shape::Address {
                names.push(token, lanes(&self.name_head.apply(encoded.wide(index))), tags);
            } else {
                names.end_run(token, tags);
            }
        }
        names.end_run(sentence.end, tags);
    }

    /// Finds the relations and the nominals. The sentence's names start at `first_name`.
    fn read_nouns(&self, sentence: Range<usize>, first_name: usize, scratch: &mut Scratch, tags: &mut Tags) {
        let Tags { pos, relations, modifiers, names, nominals, noun_types, .. } = tags;
        let mut names = names[first_name..].iter().peekable();
        for token in sentence.clone().filter(|&token| pos[token].is_noun()) {
            while names.next_if(|name| name.tokens.end <= token).is_some() {}
            let name = names.peek().filter(|name| name.tokens.start <= token);
            if name.is_some_and(|name| token + 1 < name.tokens.end && pos[token + 1].is_noun()) {
                continue;
            }
            let scores = self.noun_head.apply(scratch.encoded.wide(token - sentence.start));
            let scores = lanes(&scores);
            for (relation, &score) in Relation::ALL.into_iter().zip(&scores[RELATION_SCORES]) {
                relations[token].set(relation, score > to_fixed(RELATION_ODDS));
            }
            noun_types[token] = EntityType::ALL[best(&scores[NOMINAL_TYPE_SCORES])];
            if name.is_none() && scores[NOMINAL_SCORE] > to_fixed(NOMINAL_ODDS) {
                nominals.push(Nominal { token, entity_type: noun_types[token] });
            }
            scratch.attachments.push((token, Attachment::ALL[best(&scores[ATTACHMENT_SCORES])]));
        }
        for (token, attachment) in scratch.attachments.drain(..) {
            modifiers.extend(attachment.resolve(token, sentence.clone(), relations));
        }
    }
}
