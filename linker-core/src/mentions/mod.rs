//! Chooses the spans to link: the tagger's names, noun phrases that the lexicon knows, and the caller's own.

mod chinese;
mod concepts;
mod names;
mod requested;

use std::ops::Range;

pub(crate) use concepts::singular;

use crate::bundle::{EntryId, Usage};
use crate::linker::Reading;
use crate::tags::TYPES;
use crate::text::{Casing, Document, Shape};
use crate::{Error, Kind, Options};

/// A passage has about this many tokens at most.
const PASSAGE_TOKENS: usize = 1500;

/// A concept that is at least this worth linking is context for the other mentions. Since weaker ones
/// are not, no option that hides them changes another link.
const CONTEXT_WORTH: f32 = 0.4;

/// The least belief of the tagger that leaves a word open to be a name.
const LEAST_CAPITAL: f32 = 0.15;

/// The least [`Span::capital`] of a Chinese name.
const CHINESE_CAPITAL: f32 = 0.85;

/// A mention before it is linked.
#[derive(Clone, Debug)]
pub struct Span {
    /// Without the punctuation at its ends.
    pub tokens: Range<usize>,
    /// The caller's text, in bytes, with that punctuation.
    pub bytes: Range<usize>,
    pub sentence: usize,
    pub is_name: bool,
    /// The probability that an editor would link this span at all, given that it has an article.
    pub worth: f32,
    /// From 0, a common noun in lower case, to 1, capitalised. Where case says nothing, the tagger's belief.
    pub capital: f32,
    /// Its first letter is a capital, for whatever reason.
    is_capitalised: bool,
    /// For a name, the probability of each type.
    pub types: [f32; TYPES],
    /// The [`phrase_hash`]; equal for mentions that are spelt alike.
    pub hash: u64,
    pub entry: Option<(EntryId, Usage)>,
    /// Given or pinned by the caller.
    pub requested: bool,
    /// The entity, or NIL, that the caller pinned here.
    pub pin: Option<u32>,
    /// Its pin, or else that of a mention that is spelt alike.
    pub favourite: Option<u32>,
}

/// Stands for the phrase key of a range of tokens.
pub(crate) fn phrase_hash(document: &Document, tokens: Range<usize>) -> u64 {
    let words = tokens.map(|token| document.word(token)).filter(|word| !word.silent);
    words.fold(0, |hash: u64, word| hash.rotate_left(23).wrapping_mul(5) ^ word.hash)
}

/// The part of a mention that is looked up. It is empty only if `tokens` is.
pub(crate) fn without_outer_marks(document: &Document, mut tokens: Range<usize>) -> Range<usize> {
    while tokens.len() > 1 && document.word(tokens.end - 1).silent {
        tokens.end -= 1;
    }
    while tokens.len() > 1 && document.word(tokens.start).shape == Shape::Punctuation {
        tokens.start += 1;
    }
    tokens
}

impl Span {
    fn new(reading: &Reading, tokens: Range<usize>, sentence: usize, is_name: bool, worth: f32) -> Self {
        let Reading { document, tags, phrases, .. } = reading;
        let core = without_outer_marks(document, tokens.clone());
        let mut capital = written_case(document, core.clone(), sentence)
            .map_or_else(|| tags.name_probability(core.clone()), f32::from);
        let mut types = if is_name { tags.type_probabilities(core.clone()) } else { [0.0; TYPES] };
        if is_name && reading.is_chinese() {
            (capital, types) = (capital.max(CHINESE_CAPITAL), chinese::types(reading, core.clone(), types));
        }
        Self {
            bytes: document.span(tokens),
            sentence,
            is_name,
            worth,
            capital,
            is_capitalised: document.word(core.start).shape.is_capitalised(),
            types,
            hash: phrase_hash(document, core.clone()),
            entry: phrases.exactly(core.clone()).map(|phrase| (phrase.entry, phrase.usage)),
            tokens: core,
            requested: false,
            pin: None,
            favourite: None,
        }
    }

    /// Whether it is capitalised only as any first word is, and the tagger half takes it for a name. Its article decides.
    pub fn may_be_name(&self) -> bool {
        self.is_capitalised && self.is_context() && (LEAST_CAPITAL..1.0).contains(&self.capital)
    }

    /// Whether other mentions take it as evidence.
    pub fn is_context(&self) -> bool {
        self.is_name || self.worth >= CONTEXT_WORTH
    }
}

/// Whether the tokens are capitalised, where the writer had the choice.
fn written_case(document: &Document, tokens: Range<usize>, sentence: usize) -> Option<bool> {
    let sentence = &document.sentences[sentence];
    let first = document.word(tokens.start).shape;
    let opens = tokens.start == sentence.tokens.start || document.key(tokens.start - 1) == "\"";
    let capitals = tokens
        .skip(usize::from(opens && first == Shape::Title))
        .any(|token| document.word(token).shape.is_capitalised());
    let unknown =
        sentence.casing != Casing::Normal || first == Shape::Han || !capitals && first != Shape::Lower;
    (!unknown).then_some(capitals)
}

/// A document's spans, by their first tokens.
pub(crate) struct Spans {
    pub all: Vec<Span>,
    /// For each span that the caller gave, its place in `all`; `None` if it holds no token.
    pub given: Vec<Option<usize>>,
}

impl Spans {
    pub fn find(reading: &Reading, options: &Options) -> Result<Self, Error> {
        let wants_concepts = options.spans.is_none() && options.kinds.contains(&Kind::Concept);
        let least_worth = if wants_concepts { options.threshold.min(CONTEXT_WORTH) } else { CONTEXT_WORTH };
        let mut names = names::find(reading).into_iter().peekable();
        let mut all = Vec::with_capacity(reading.document.tokens.len() / 5);
        let mut free = 0;
        for (index, sentence) in reading.document.sentences.iter().enumerate() {
            // A Chinese title may hold a full stop, and so reach into this sentence.
            free = free.max(sentence.tokens.start);
            while let Some((tokens, worth)) = names.next_if(|(tokens, _)| tokens.start < sentence.tokens.end)
            {
                concepts::find(reading, free..tokens.start, index, least_worth, &mut all);
                free = tokens.end;
                all.push(Span::new(reading, tokens, index, true, worth));
            }
            concepts::find(reading, free..sentence.tokens.end, index, least_worth, &mut all);
        }
        if options.spans.is_none() && options.pins.is_empty() {
            return Ok(Self { all, given: Vec::new() });
        }
        requested::merge(reading, all, options)
    }

    /// Cuts the text into passages of about equal length: each one's sentences, and its spans.
    pub fn by_passage<'a>(
        &'a self,
        document: &'a Document,
    ) -> impl Iterator<Item = (Range<usize>, &'a [Span])> {
        let length = document.tokens.len().div_ceil(document.tokens.len().div_ceil(PASSAGE_TOKENS).max(1));
        let (mut start, mut rest) = (0, &self.all[..]);
        std::iter::from_fn(move || {
            let limit = document.sentences.get(start)?.tokens.start + length;
            let sentences = start..document.sentence_of(limit - 1).min(document.sentences.len() - 1) + 1;
            let spans;
            (spans, rest) = rest.split_at(rest.partition_point(|span| span.sentence < sentences.end));
            start = sentences.end;
            Some((sentences, spans))
        })
    }
}
