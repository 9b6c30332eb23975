//! A mention's possible answers, and the predicates of template f9 that score them.

macro_rules! predicates {
    ($($predicate:ident: $name:literal,)+) => {
        /// Indexes a choice's features and their weights.
        #[derive(Clone, Copy, Debug)]
        pub enum Predicate { $($predicate),+ }

        /// What an explanation calls each [`Predicate`].
        pub const CHOICE_FEATURES: [&str; [$($name),+].len()] = [$($name),+];
    };
}

predicates! {
    Learned: "learned score",
    MentionModel: "mention model",
    ContextModel: "context model",
    NearestContext: "context model, K = 1",
    Prior: "prior",
    Popularity: "popularity",
    TitleMatch: "title match",
    Sentence: "sentence similarity",
    Document: "document similarity",
    Relatedness: "relatedness",
    TypeAgreement: "type agreement",
    Qualifier: "qualifier in text",
    Nil: "no article",
    NilMention: "no article: best mention score",
    NilContext: "no article: best context score",
    NilPerson: "no article: person",
}

/// A concept, or NIL, for one mention.
#[derive(Clone, Debug)]
pub struct Choice {
    pub concept: u32,
    pub features: [f32; CHOICE_FEATURES.len()],
}

impl Choice {
    /// The predicates that are left out are 0.
    #[inline]
    pub(super) fn new<const N: usize>(concept: u32, values: [(Predicate, f32); N]) -> Self {
        let mut features = [0.0; _];
        for (predicate, value) in values {
            features[predicate as usize] = value;
        }
        Self { concept, features }
    }

    /// How much better the concept suits its sentence than its passage.
    pub fn leaning(&self) -> f32 {
        self[Predicate::Sentence] - self[Predicate::Document]
    }
}

impl std::ops::Index<Predicate> for Choice {
    type Output = f32;

    fn index(&self, predicate: Predicate) -> &f32 {
        &self.features[predicate as usize]
    }
}
