//! Finds every phrase of a document that the lexicon knows, in one walk of the fst per start.

use crate::bundle::{Cursor, EntryId, Lexicon, Usage};
use crate::text::{Document, Shape, Word};

/// The most tokens in a phrase.
const LONGEST_PHRASE: usize = 16;

/// Tokens that spell a key of the lexicon. The first and the last are not silent punctuation.
#[derive(Clone, Copy, Debug)]
pub struct Phrase {
    /// One past the last token.
    pub end: u32,
    pub entry: EntryId,
    pub usage: Usage,
}

pub struct Phrases {
    /// For each token, where its phrases begin in `found`; one more at the end.
    firsts: Vec<u32>,
    found: Vec<Phrase>,
}

/// What the fst says of a word at the start of a phrase.
#[derive(Clone, Copy, Default)]
struct Opening {
    alone: Option<(EntryId, Usage)>,
    joined: Option<Cursor>,
    spaced: Option<Cursor>,
}

impl Phrases {
    pub fn find(document: &Document, lexicon: &Lexicon) -> Self {
        let entry = |cursor| lexicon.entry_at(cursor).map(|entry| (entry, lexicon.usage(entry)));
        let opens = |word: &Word| !matches!(word.shape, Shape::Punctuation | Shape::Address);
        let keys = document
            .words
            .iter()
            .map(|word| if opens(word) { document.word_key(word).as_bytes() } else { &[] });
        let opening = |(cursor, entry): (Cursor, Option<EntryId>)| Opening {
            alone: entry.map(|entry| (entry, lexicon.usage(entry))),
            joined: Some(cursor),
            spaced: lexicon.advance(cursor, b" "),
        };
        let openings: Vec<Opening> =
            lexicon.advance_each(keys).into_iter().map(|end| end.map(opening).unwrap_or_default()).collect();

        let mut firsts = Vec::with_capacity(document.tokens.len() + 1);
        let mut found = Vec::with_capacity(document.tokens.len());
        for sentence in &document.sentences {
            for start in sentence.tokens.clone() {
                firsts.push(found.len() as u32);
                let opening = &openings[document.tokens[start].word as usize];
                found.extend(opening.alone.map(|(entry, usage)| Phrase {
                    end: start as u32 + 1,
                    entry,
                    usage,
                }));
                let (mut previous, mut cursor) = (start, opening.joined);
                for next in start + 1..sentence.tokens.end.min(start + LONGEST_PHRASE) {
                    let word = document.word(next);
                    if word.silent {
                        continue;
                    }
                    if document.word(previous).is_spaced_from(word) {
                        cursor = if previous == start {
                            opening.spaced
                        } else {
                            cursor.and_then(|at| lexicon.advance(at, b" "))
                        };
                    }
                    cursor = cursor.and_then(|at| lexicon.advance(at, document.word_key(word).as_bytes()));
                    let Some(reached) = cursor else { break };
                    found.extend(entry(reached).map(|(entry, usage)| Phrase {
                        end: next as u32 + 1,
                        entry,
                        usage,
                    }));
                    previous = next;
                }
            }
        }
        firsts.push(found.len() as u32);
        Self { firsts, found }
    }

    /// The phrases that start at a token, shortest first.
    #[inline]
    pub fn from(&self, token: usize) -> &[Phrase] {
        &self.found[self.firsts[token] as usize..self.firsts[token + 1] as usize]
    }

    /// The phrase that covers exactly these tokens.
    #[inline]
    pub fn exactly(&self, tokens: std::ops::Range<usize>) -> Option<&Phrase> {
        self.from(tokens.start).iter().find(|phrase| phrase.end as usize == tokens.end)
    }

    /// How the corpus uses exactly these tokens, if they are a phrase.
    #[inline]
    pub fn usage(&self, tokens: std::ops::Range<usize>) -> Option<Usage> {
        self.exactly(tokens).map(|phrase| phrase.usage)
    }
}
