//! The tagger's network in floating point: one step of learning, and its export.

mod encoder;
mod head;
mod layers;
mod losses;
mod matrix;

use encoder::{Batch, Encoded, Encoder};
use fastrand::Rng;
use head::Head;
use layers::quantise_row;
use linker_core::bundle::encode;
use linker_core::tags::layout::*;
use linker_core::tags::{Lattice, Pos};

use super::data::{Gold, NominalLabel};
use super::examples::{Example, Vocabulary};

const ROW_RATE: f32 = 0.08;
const LAYER_RATE: f32 = 0.003;

pub struct Network {
    encoder: Encoder,
    token_head: Head<1>,
    name_head: Head<2>,
    noun_head: Head<2>,
}

impl Network {
    pub fn new(vocabulary: &Vocabulary, random: &mut Rng) -> Self {
        Self {
            encoder: Encoder::new(vocabulary.table.slots(), random),
            token_head: Head::new(0, [TOKEN_OUTPUT], random),
            name_head: Head::new(1, [NAME_HIDDEN, NAME_OUTPUT], random),
            noun_head: Head::new(1, [NOUN_HIDDEN, NOUN_OUTPUT], random),
        }
    }

    /// `pace` scales the step, from 0 to 1.
    pub fn learn(&mut self, sentences: &[Vec<Example>], pace: f32, random: &mut Rng) {
        let batch = Batch::new(sentences);
        let encoded = self.encoder.forward(&batch, random);
        let mut passed = Encoded::zeros(&batch);
        let gold = |row: usize| batch.0[row].map_or(Gold::default(), |example| example.gold);

        let rows: Vec<usize> = batch.examples().map(|(row, _)| row).collect();
        let (mut name_rows, mut noun_rows) = (Vec::new(), Vec::new());
        self.token_head.learn(&encoded, &rows, &mut passed, |scores, gradients| {
            let outputs = scores.chunks_exact(TOKEN_OUTPUT).zip(gradients.chunks_exact_mut(TOKEN_OUTPUT));
            for (&row, (scores, gradients)) in rows.iter().zip(outputs) {
                let gold = gold(row);
                losses::token(&gold, scores, gradients);
                if gold.name.is_in_name() || scores[IN_NAME_SCORE] > NAME_GATE {
                    name_rows.push(row);
                }
                if trains_noun_head(&gold, &scores[POS_SCORES]) {
                    noun_rows.push(row);
                }
            }
        });
        self.name_head.learn(&encoded, &name_rows, &mut passed, |scores, gradients| {
            let (mut start, mut lattices) = (0, <[Lattice; 2]>::default());
            for run in name_rows.chunk_by(|row, next| row + 1 == *next) {
                let outputs = start * NAME_OUTPUT..(start + run.len()) * NAME_OUTPUT;
                let gold: Vec<Gold> = run.iter().map(|&row| gold(row)).collect();
                losses::name_run(&gold, &scores[outputs.clone()], &mut gradients[outputs], &mut lattices);
                start += run.len();
            }
        });
        self.noun_head.learn(&encoded, &noun_rows, &mut passed, |scores, gradients| {
            let outputs = scores.chunks_exact(NOUN_OUTPUT).zip(gradients.chunks_exact_mut(NOUN_OUTPUT));
            noun_rows
                .iter()
                .zip(outputs)
                .for_each(|(&row, (scores, gradients))| losses::noun(&gold(row), scores, gradients));
        });
        self.encoder.backward(&batch, &encoded, passed, pace * ROW_RATE);

        let rate = pace * LAYER_RATE;
        self.encoder.update(rate);
        self.token_head.update(rate);
        self.name_head.update(rate);
        self.noun_head.update(rate);
    }

    pub fn section(&self, vocabulary: &Vocabulary) -> Vec<u8> {
        let Encoder { words, contexts, window, carry } = &self.encoder;
        let word_rows = words.values.iter().zip(&vocabulary.words).flat_map(|(&(mut row), (_, affixes))| {
            affixes.iter().for_each(|affix| matrix::add(&mut row, &words.values[affix]));
            quantise_row(&row, WORD_STEP)
        });
        let context_rows = contexts.values.iter().flat_map(|row| quantise_row(row, CONTEXT_STEP));
        let [token_head] = self.token_head.quantised();
        encode(&TaggerSection {
            version: TAGGER_VERSION,
            fingerprints: vocabulary.table.bytes(),
            word_rows: &word_rows.collect::<Vec<u8>>(),
            context_rows: &context_rows.collect::<Vec<u8>>(),
            carry: carry.quantised(15),
            encoder: window.quantised(),
            token_head,
            name_head: self.name_head.quantised(),
            noun_head: self.noun_head.quantised(),
        })
    }
}

/// Sets with nominals have no parts of speech, so the network's own guess picks their nouns.
fn trains_noun_head(gold: &Gold, pos_scores: &[f32]) -> bool {
    let seems_noun = || {
        let noun = pos_scores[Pos::Noun as usize].max(pos_scores[Pos::ProperNoun as usize]);
        pos_scores.iter().all(|&score| score <= noun)
    };
    match gold.nominal {
        NominalLabel::Unknown => gold.syntax.is_some(),
        NominalLabel::No => !gold.name.is_in_name() && seems_noun(),
        NominalLabel::Yes(_) => true,
    }
}
