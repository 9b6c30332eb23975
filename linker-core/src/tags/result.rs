//! What the tagger says of a document.

use std::ops::{BitOr, Range};

use crate::{EntityType, math};

pub const TYPES: usize = EntityType::ALL.len();

/// The universal parts of speech, with SYM, INTJ and X as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pos {
    Noun,
    ProperNoun,
    Adjective,
    Verb,
    Auxiliary,
    Adverb,
    Pronoun,
    Determiner,
    Adposition,
    Number,
    Coordinator,
    Subordinator,
    Particle,
    Punctuation,
    Other,
}

impl Pos {
    /// Every value, in the order of `as usize`.
    pub const ALL: [Self; 15] = [
        Self::Noun,
        Self::ProperNoun,
        Self::Adjective,
        Self::Verb,
        Self::Auxiliary,
        Self::Adverb,
        Self::Pronoun,
        Self::Determiner,
        Self::Adposition,
        Self::Number,
        Self::Coordinator,
        Self::Subordinator,
        Self::Particle,
        Self::Punctuation,
        Self::Other,
    ];

    pub fn is_noun(self) -> bool {
        matches!(self, Self::Noun | Self::ProperNoun)
    }
}

/// The syntactic predicates of Fahrni & Strube's Table 2 that hold of one noun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Premodified,
    HeadOfRelativeClause,
    Subject,
    AfterFocusingAdverb,
    /// A premodifier of a verb's subject, object or oblique argument.
    ModifiesArgument,
    PassiveAgent,
    Conjunct,
    /// Not in the table: the noun is no compound's or name's earlier part.
    PhraseHead,
}

impl Relation {
    /// Every value, in the order of `as usize`.
    pub const ALL: [Self; 8] = [
        Self::Premodified,
        Self::HeadOfRelativeClause,
        Self::Subject,
        Self::AfterFocusingAdverb,
        Self::ModifiesArgument,
        Self::PassiveAgent,
        Self::Conjunct,
        Self::PhraseHead,
    ];
}

/// A set of [`Relation`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Relations(u8);

impl Relations {
    #[inline]
    pub fn has(self, relation: Relation) -> bool {
        self.0 >> relation as u8 & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, relation: Relation, holds: bool) {
        self.0 |= u8::from(holds) << relation as u8;
    }
}

impl BitOr for Relations {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ModifierKind {
    /// "the roof of the house"
    Prepositional,
    /// "the house's roof"
    Genitive,
}

/// A noun phrase that modifies another, both by their head tokens. A name's head is its last token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modifier {
    pub head: usize,
    pub modifier: usize,
    pub kind: ModifierKind,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub tokens: Range<usize>,
    pub entity_type: EntityType,
    /// The probability that exactly these tokens are a name.
    pub confidence: f32,
}

/// The head of a common noun phrase that refers to a particular entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nominal {
    pub token: usize,
    pub entity_type: EntityType,
}

/// One token's evidence about names.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct NameEvidence {
    /// The probability that the token is in a name.
    pub inside: f32,
    pub type_scores: [f32; TYPES],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tags {
    /// For each token.
    pub pos: Vec<Pos>,
    /// For each token; empty unless it is a noun. Of a run of nouns in a name, only the last has any.
    pub relations: Vec<Relations>,
    /// In the order of their modifiers.
    pub modifiers: Vec<Modifier>,
    /// In text order. They do not overlap.
    pub names: Vec<Name>,
    /// Less likely spans, by their starts. They may overlap the names and each other.
    pub other_names: Vec<Name>,
    /// In text order, outside the names.
    pub nominals: Vec<Nominal>,
    /// For each token: if it is a noun, the type that it would have as a nominal.
    pub noun_types: Vec<EntityType>,
    /// For each token.
    pub(super) evidence: Vec<NameEvidence>,
}

impl Tags {
    /// The relations that hold of any of these tokens.
    #[inline]
    pub fn relations_in(&self, tokens: Range<usize>) -> Relations {
        self.relations[tokens].iter().fold(Relations::default(), |all, &more| all | more)
    }

    /// The mean probability that these tokens are in a name; the rest is "not a name".
    #[inline]
    pub fn name_probability(&self, tokens: Range<usize>) -> f32 {
        let count = tokens.len().max(1) as f32;
        self.evidence[tokens].iter().map(|token| token.inside).sum::<f32>() / count
    }

    /// The probability of each of [`EntityType::ALL`], given that these tokens are a name.
    pub fn type_probabilities(&self, tokens: Range<usize>) -> [f32; TYPES] {
        let mut scores = self.type_scores(tokens);
        math::softmax(&mut scores);
        scores
    }

    /// The mean of the tokens' scores.
    pub(super) fn type_scores(&self, tokens: Range<usize>) -> [f32; TYPES] {
        let share = 1.0 / tokens.len().max(1) as f32;
        self.evidence[tokens]
            .iter()
            .fold([0.0; TYPES], |sums, token| std::array::from_fn(|i| sums[i] + share * token.type_scores[i]))
    }
}
