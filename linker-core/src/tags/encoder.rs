//! Turns each token's features into an embedding, and a sentence's embeddings into states.

use std::ops::Range;

use bytes::Bytes;
use wide::{i16x8, u8x16};

use super::layer::Layer;
use super::layout::*;
use super::{CONTEXT_ROWS, Context, FeatureTable, for_each_affix};
use crate::text::Document;

pub(super) type Embedding = [i16x8; EMBEDDING / 8];
type State = [i16x8; STATE / 8];

pub(super) struct Encoder {
    table: FeatureTable,
    word_rows: Bytes,
    context_rows: Vec<Embedding>,
    window: Layer<{ STATE / 8 }>,
    carry: State,
}

/// One sentence, with a row of zeros at each end.
#[derive(Default)]
pub(super) struct Encoded {
    embeddings: Vec<Embedding>,
    states: Vec<State>,
}

impl Encoded {
    /// The embedding and the state of the sentence's token.
    #[inline]
    pub fn narrow(&self, index: usize) -> [&[i16x8]; 2] {
        [&self.embeddings[index + 1], &self.states[index + 1]]
    }

    /// The same, with the neighbours' states.
    #[inline]
    pub fn wide(&self, index: usize) -> [&[i16x8]; 2] {
        [&self.embeddings[index + 1], self.states[index..index + 3].as_flattened()]
    }
}

#[inline]
fn widen(row: &[u8; EMBEDDING], step: i16) -> Embedding {
    let halves: [u8x16; EMBEDDING / 16] = bytemuck::cast(*row);
    let signed = |bytes: i16x8| (bytes << 8_i32 >> 8_i32) * i16x8::splat(step);
    bytemuck::cast(
        halves.map(|bytes| [signed(i16x8::from_u8x16_low(bytes)), signed(i16x8::from_u8x16_high(bytes))]),
    )
}

#[inline]
fn add(sum: &mut Embedding, row: &Embedding) {
    sum.iter_mut().zip(row).for_each(|(sum, &lanes)| *sum += lanes);
}

impl Encoder {
    /// `section` points into `bytes`. `None` if a size is wrong.
    pub fn new(section: &TaggerSection, bytes: &Bytes) -> Option<Self> {
        let table = FeatureTable::new(bytes.slice_ref(section.fingerprints));
        if section.word_rows.len() / EMBEDDING != table.slots()
            || section.context_rows.len() != CONTEXT_ROWS * EMBEDDING
        {
            return None;
        }
        Some(Self {
            table,
            word_rows: bytes.slice_ref(section.word_rows),
            context_rows: section
                .context_rows
                .as_chunks()
                .0
                .iter()
                .map(|row| widen(row, CONTEXT_STEP))
                .collect(),
            window: Layer::new(&section.encoder, 3 * EMBEDDING)?,
            carry: bytemuck::cast(<[i16; STATE]>::try_from(section.carry.as_slice()).ok()?),
        })
    }

    /// The part of the embedding that depends on the word alone, for each distinct word.
    pub fn embed_words(&self, document: &Document) -> Vec<Embedding> {
        let rows = self.word_rows.as_chunks().0;
        let row = |feature| self.table.find(feature).map(|slot| widen(&rows[slot], WORD_STEP));
        let from_affixes = |key| {
            let mut sum = Embedding::default();
            for_each_affix(key, |affix| row(affix).iter().for_each(|row| add(&mut sum, row)));
            sum
        };
        let words = document.words.iter();
        words.map(|word| row(word.hash).unwrap_or_else(|| from_affixes(document.word_key(word)))).collect()
    }

    pub fn encode(
        &self,
        document: &Document,
        sentence: Range<usize>,
        (words, contexts): (&[Embedding], &[Context]),
        Encoded { embeddings, states }: &mut Encoded,
    ) {
        embeddings.clear();
        embeddings.push(Embedding::default());
        embeddings.extend(sentence.map(|token| {
            let mut sum = words[document.tokens[token].word as usize];
            contexts[token].for_each_row(|row| add(&mut sum, &self.context_rows[row]));
            sum
        }));
        embeddings.push(Embedding::default());

        states.clear();
        states.push(State::default());
        states.extend(embeddings.windows(3).map(|window| self.window.apply([window.as_flattened()])));
        self.carry_over(states[1..].iter_mut(), 0);
        self.carry_over(states[1..].iter_mut().rev(), STATE / 16);
        states.push(State::default());
    }

    /// An independently recurrent layer (Li et al. 2018) over half of the lanes.
    #[inline]
    fn carry_over<'s>(&self, states: impl Iterator<Item = &'s mut State>, first: usize) {
        let limit = i16x8::splat((STATE_LIMIT as i16) << ACTIVATION_BITS);
        let mut carried = [i16x8::ZERO; STATE / 16];
        for state in states {
            for (carried, vector) in carried.iter_mut().zip(first..) {
                let kept = carried.mul_scale_round(self.carry[vector]);
                *carried = state[vector].saturating_add(kept).max(i16x8::ZERO).min(limit);
                state[vector] = *carried;
            }
        }
    }
}
