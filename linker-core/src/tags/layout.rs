//! The network's sizes and the section that holds its weights, shared with the trainer.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Attachment, Pos, Relation, TYPES};

pub const TAGGER_SECTION: &str = "tagger";
/// Changes with the features and the sizes, so that older weights are refused.
pub const TAGGER_VERSION: u32 = 1;

/// The width of a token's embedding.
pub const EMBEDDING: usize = 32;
/// The width of a token's state. The first half carries over from the token before, the rest from the one after.
pub const STATE: usize = 32;
pub const STATE_LIMIT: f32 = 8.0;
/// The heads read a token's embedding, and its own and its neighbours' states.
pub const HEAD_INPUT: usize = EMBEDDING + 3 * STATE;
pub const NAME_HIDDEN: usize = 48;
pub const NOUN_HIDDEN: usize = 32;

/// Every token gets a score for each part of speech, and the log-odds that it is in a name.
pub const TOKEN_OUTPUT: usize = 16;
pub const POS_SCORES: Range<usize> = 0..Pos::ALL.len();
pub const IN_NAME_SCORE: usize = POS_SCORES.end;
/// Below these log-odds the name head is skipped.
pub const NAME_GATE: f32 = -3.5;

pub const NAME_OUTPUT: usize = 16;
pub const PLACE_SCORES: Range<usize> = 0..4;
pub const NAME_TYPE_SCORES: Range<usize> = PLACE_SCORES.end..PLACE_SCORES.end + TYPES;

pub const NOUN_OUTPUT: usize = 32;
pub const RELATION_SCORES: Range<usize> = 0..Relation::ALL.len();
pub const ATTACHMENT_SCORES: Range<usize> = RELATION_SCORES.end..RELATION_SCORES.end + Attachment::ALL.len();
pub const NOMINAL_TYPE_SCORES: Range<usize> = ATTACHMENT_SCORES.end..ATTACHMENT_SCORES.end + TYPES;
pub const NOMINAL_SCORE: usize = NOMINAL_TYPE_SCORES.end;

/// Activations and biases are in units of 2^-8, and weights in units of 2^-9.
pub const ACTIVATION_BITS: i32 = 8;
pub const WEIGHT_BITS: i32 = 9;
/// One step of an `i8` in a row, in the activations' units.
pub const WORD_STEP: i16 = 20;
pub const CONTEXT_STEP: i16 = 8;

/// A linear layer.
#[derive(Serialize, Deserialize)]
pub struct LayerWeights {
    /// For each input, its weight for each output.
    pub weights: Vec<i16>,
    pub biases: Vec<i16>,
}

#[derive(Serialize, Deserialize)]
pub struct TaggerSection<'a> {
    pub version: u32,
    pub fingerprints: &'a [u8],
    /// A row of `i8` for each slot. A word's own row includes its affixes'.
    pub word_rows: &'a [u8],
    pub context_rows: &'a [u8],
    /// How much of each lane of the state carries over, in units of 2^-15.
    pub carry: Vec<i16>,
    pub encoder: LayerWeights,
    pub token_head: LayerWeights,
    pub name_head: [LayerWeights; 2],
    pub noun_head: [LayerWeights; 2],
}
