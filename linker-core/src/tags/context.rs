//! The features of a token in its place: how it is written here and elsewhere, and what the lexicon knows.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::bundle::Usage;
use crate::phrases::{Phrase, Phrases};
use crate::text::{Casing, Document, Gap, Shape};

/// What a token's capital, or lack of one, can tell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Small,
    Capital,
    Acronym,
    /// A capital that the start of a sentence or quotation explains.
    Opening,
    Headline,
    AllSmall,
    AllCapitals,
    NoLetters,
}

const CASES: usize = 8;
const CLASSES: usize = 8;
const SHAPES: usize = 8;
/// First, inner and last token of a phrase.
const ROLES: usize = 3;

/// A block of rows, with one for each combination of its values.
struct Template<const N: usize> {
    first: usize,
    sizes: [usize; N],
}

impl<const N: usize> Template<N> {
    const fn end(&self) -> usize {
        let (mut rows, mut index) = (1, 0);
        while index < N {
            rows *= self.sizes[index];
            index += 1;
        }
        self.first + rows
    }

    #[inline]
    fn row(&self, values: [usize; N]) -> u16 {
        let index = self.sizes.iter().zip(values).fold(0, |index, (size, value)| index * size + value);
        (self.first + index) as u16
    }
}

const WRITING: Template<5> = Template { first: 1, sizes: [CASES, SHAPES, 3, 2, 2] };
const ELSEWHERE: Template<6> = Template { first: WRITING.end(), sizes: [CASES, 2, 2, 2, 2, 3] };
const WORD_CAPITALS: Template<3> = Template { first: ELSEWHERE.end(), sizes: [CASES, 8, 6] };
const WORD_CLASS: Template<3> = Template { first: WORD_CAPITALS.end(), sizes: [CASES, CLASSES, 5] };
const PHRASE_CLASS: Template<4> = Template { first: WORD_CLASS.end(), sizes: [ROLES, 4, CLASSES, 3] };
const PHRASE_USE: Template<5> = Template { first: PHRASE_CLASS.end(), sizes: [ROLES, 4, 4, 5, 3] };
pub const CONTEXT_ROWS: usize = PHRASE_USE.end();

/// The rows of a token's features. Zero is no feature.
#[derive(Clone, Copy, Default)]
pub struct Context {
    own: [u16; 4],
    phrases: [[u16; 2]; ROLES],
}

impl Context {
    #[inline]
    pub fn for_each_row(&self, mut visit: impl FnMut(usize)) {
        self.own.iter().filter(|&&row| row != 0).for_each(|&row| visit(row.into()));
        for rows in self.phrases.iter().filter(|rows| rows[0] != 0) {
            rows.iter().for_each(|&row| visit(row.into()));
        }
    }
}

/// Every token's features. Training hides phrases at random through `usage_of`.
pub fn contexts(
    document: &Document,
    phrases: &Phrases,
    usage_of: impl Fn(&Phrase) -> Option<Usage>,
) -> Vec<Context> {
    let cases = cases(document);
    let uses = Uses::count(document, &cases);
    let mut contexts = vec![Context::default(); cases.len()];
    let mut ranks = vec![[0; ROLES]; cases.len()];
    for (token, &case) in cases.iter().enumerate() {
        let (word, at) = (document.word(token), case as usize);
        let gap = (document.tokens[token].gap as usize).min(2);
        let joined = document.tokens.get(token + 1).is_some_and(|next| next.gap == Gap::None);
        let writing = WRITING.row([at, word.shape as usize, gap, joined.into(), word.dotted.into()]);
        if word.shape == Shape::Punctuation {
            contexts[token].own[0] = writing;
            continue;
        }
        contexts[token].own = [writing, uses.row(token, case), WORD_CAPITALS.row([at, 0, 0]), 0];
        for phrase in phrases.from(token) {
            let (Some(usage), end) = (usage_of(phrase), phrase.end as usize) else { continue };
            if end == token + 1 {
                let capitals = step(usage.capital_share, [8, 32, 80, 150, 215, 245]);
                let articles = step(usage.articles.0, [1, 7, 13, 20, 28]);
                contexts[token].own[2] = WORD_CAPITALS.row([at, 1 + capitals, articles]);
                contexts[token].own[3] = WORD_CLASS.row([at, usage.class as usize, link_step(usage)]);
                continue;
            }
            let traits = PhraseTraits::of(document, &cases, token..end, usage);
            for covered in token..end {
                let role = usize::from(covered > token) + usize::from(covered + 1 == end);
                if traits.rank > ranks[covered][role] {
                    ranks[covered][role] = traits.rank;
                    contexts[covered].phrases[role] = traits.rows(role);
                }
            }
        }
    }
    contexts
}

/// How many of the limits a value reaches.
#[inline]
fn step<const N: usize>(value: u8, limits: [u8; N]) -> usize {
    limits.iter().map(|&limit| usize::from(value >= limit)).sum()
}

#[inline]
fn link_step(usage: Usage) -> usize {
    step(usage.capital_link_share, [10, 40, 90, 150])
}

fn cases(document: &Document) -> Vec<Case> {
    let mut cases = Vec::with_capacity(document.tokens.len());
    for sentence in &document.sentences {
        let mut opening = true;
        for token in sentence.tokens.clone() {
            let shape = document.word(token).shape;
            cases.push(match (shape, sentence.casing) {
                (Shape::Number | Shape::Punctuation | Shape::Address, _) => Case::NoLetters,
                (Shape::Han, _) | (_, Casing::Lower) => Case::AllSmall,
                (_, Casing::Upper) => Case::AllCapitals,
                (Shape::Lower, _) => Case::Small,
                (Shape::Upper | Shape::Mixed, _) => Case::Acronym,
                (Shape::Title, Casing::Title) => Case::Headline,
                (Shape::Title, _) if opening => Case::Opening,
                (Shape::Title, _) => Case::Capital,
            });
            opening = shape == Shape::Punctuation && (opening || opens_clause(document, token));
        }
    }
    cases
}

/// Whether a capital is to be expected after this mark, which is not the first token of its sentence.
fn opens_clause(document: &Document, mark: usize) -> bool {
    let spaced = document.tokens[mark].gap > Gap::None;
    match document.key(mark) {
        ":" | "." | "!" | "?" | "—" => true,
        "\"" => spaced,
        // The end of a dateline.
        "-" => spaced && (document.word(mark - 1).shape == Shape::Upper || document.key(mark - 1) == ")"),
        _ => false,
    }
}

/// How each key is written across the document.
struct Uses {
    /// For each token, its key's index in `totals` and what it adds there.
    tokens: Vec<(u32, [u8; 4])>,
    /// Uses that are small, capitalised alone, last in a run of capitals, and earlier in one; then all uses.
    totals: Vec<([u8; 4], u8)>,
}

impl Uses {
    fn count(document: &Document, cases: &[Case]) -> Self {
        let mut firsts = FxHashMap::with_capacity_and_hasher(document.words.len(), Default::default());
        let keys: Vec<u32> =
            document.words.iter().zip(0..).map(|(word, id)| *firsts.entry(word.hash).or_insert(id)).collect();
        let mut totals = vec![([0_u8; 4], 0_u8); keys.len()];
        let capital = |token: usize| matches!(cases.get(token), Some(Case::Capital | Case::Acronym));
        let tokens = (document.tokens.iter().enumerate())
            .map(|(index, token)| {
                let own = if capital(index) {
                    let (after, before) = (capital(index.wrapping_sub(1)), capital(index + 1));
                    [false, !after && !before, after && !before, before].map(u8::from)
                } else {
                    [u8::from(cases[index] == Case::Small), 0, 0, 0]
                };
                let key = keys[token.word as usize];
                let (counts, all) = &mut totals[key as usize];
                *counts = std::array::from_fn(|kind| counts[kind].saturating_add(own[kind]));
                *all = all.saturating_add(1);
                (key, own)
            })
            .collect();
        Self { tokens, totals }
    }

    #[inline]
    fn row(&self, token: usize, case: Case) -> u16 {
        let (key, own) = self.tokens[token];
        let (counts, all) = self.totals[key as usize];
        let [small, alone, last, earlier] = std::array::from_fn(|kind| usize::from(counts[kind] > own[kind]));
        ELSEWHERE.row([case as usize, small, alone, last, earlier, step(all, [2, 4])])
    }
}

/// What the features read of a phrase of several tokens.
struct PhraseTraits {
    usage: Usage,
    /// Capitalised at both ends, at neither, at one, or in text whose capitals tell nothing.
    written: usize,
    /// Two tokens, more, or broken by punctuation.
    extent: usize,
    /// Where phrases compete for a token, the longest that looks like a name wins.
    rank: u8,
}

impl PhraseTraits {
    #[inline]
    fn of(document: &Document, cases: &[Case], tokens: Range<usize>, usage: Usage) -> Self {
        let written = match (cases[tokens.start], cases[tokens.end - 1]) {
            (Case::Headline | Case::AllSmall | Case::AllCapitals, _) => 3,
            (_, Case::Headline | Case::AllSmall | Case::AllCapitals) => 3,
            (Case::Small, Case::Small | Case::NoLetters) => 1,
            (Case::Small, _) | (_, Case::Small) => 2,
            _ => 0,
        };
        let broken = (tokens.start + 1..tokens.end - 1)
            .any(|token| document.word(token).silent && document.key(token) != "-");
        let name_like = !broken && (written == 0 || written != 2 && usage.capital_share >= 128);
        let extent = if broken { 2 } else { usize::from(tokens.len() > 2) };
        Self { usage, written, extent, rank: u8::from(name_like) * 32 + tokens.len() as u8 }
    }

    #[inline]
    fn rows(&self, role: usize) -> [u16; 2] {
        let Self { usage, written, extent, .. } = *self;
        let (capitals, articles) =
            (step(usage.capital_share, [40, 128, 220]), step(usage.articles.0, [6, 14]));
        [
            PHRASE_CLASS.row([role, written, usage.class as usize, extent]),
            PHRASE_USE.row([role, written, capitals, link_step(usage), articles]),
        ]
    }
}
