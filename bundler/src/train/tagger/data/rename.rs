//! Gives a passage other names, so that the network learns from the context and not the words alone.

use std::borrow::Cow;
use std::ops::Range;

use fastrand::Rng;
use linker_core::EntityType;
use linker_core::tags::Pos;
use linker_core::text::hash;
use rustc_hash::FxHashSet;

use super::passage::{Passage, Piece, capitalised};
use super::{NominalLabel, Text, names};

/// The distinct names of the training sets, by type.
#[derive(Default)]
pub struct Stock<'a> {
    names: [Vec<(&'a Text, Range<usize>)>; EntityType::ALL.len()],
    /// The words of people's names.
    parts: Vec<&'a str>,
    /// Common words that are also names: "shell", "jaguar".
    homographs: Vec<&'a str>,
}

fn is_plain(word: &str) -> bool {
    let mut letters = word.chars();
    word.len() > 3 && letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
}

impl<'a> Stock<'a> {
    pub fn collect(texts: impl Iterator<Item = &'a Text> + Clone) -> Self {
        let (mut stock, mut seen) = (Self::default(), FxHashSet::default());
        for text in texts.clone() {
            for (tokens, types) in names(&text.gold) {
                let spelling = text.spelling(tokens.clone());
                let Some(entity_type) = types.single().filter(|_| seen.insert(spelling)) else { continue };
                if entity_type == EntityType::Per {
                    stock.parts.extend(spelling.split(' ').filter(|word| is_plain(word)));
                }
                stock.names[entity_type as usize].push((text, tokens));
            }
        }
        let mut nouns = FxHashSet::default();
        for text in texts {
            for (token, _) in text.gold.iter().enumerate().filter(|(_, gold)| gold.pos == Some(Pos::Noun)) {
                let noun = text.spelling(token..token + 1);
                if nouns.insert(noun)
                    && noun.len() > 2
                    && noun.chars().all(char::is_lowercase)
                    && seen.contains(&*capitalised(noun))
                {
                    stock.homographs.push(noun);
                }
            }
        }
        stock
    }

    pub(super) fn draw(&self, entity_type: EntityType, gap: &'a str, random: &mut Rng) -> Vec<Piece<'a>> {
        let Some((text, tokens)) = random.choice(&self.names[entity_type as usize]) else {
            return Vec::new();
        };
        let mut pieces = Passage::new(text, tokens.clone()).0;
        pieces[0].gap = gap;
        pieces.iter_mut().for_each(|piece| piece.gold.nominal = NominalLabel::Unknown);
        pieces
    }

    /// A known word, or the start of one with the end of another.
    pub(super) fn invent(&self, random: &mut Rng) -> Option<Cow<'a, str>> {
        let [head, tail] = [*random.choice(&self.parts)?, *random.choice(&self.parts)?];
        let middle = |word: &str| word.floor_char_boundary(word.len() / 2);
        Some(if random.bool() {
            head.into()
        } else {
            [&head[..middle(head)], &tail[middle(tail)..]].concat().into()
        })
    }
}

impl<'a> Passage<'a> {
    /// Changes each name alike throughout the passage.
    pub fn rename(&mut self, stock: &Stock<'a>, random: &mut Rng) {
        if random.f32() < 0.3 {
            self.add_homographs(stock, random);
        }
        let (seed, invents) = (random.u64(..), random.f32() < 0.1);
        let swaps = !invents && random.f32() < 0.12;
        if !invents && !swaps {
            return;
        }
        for (tokens, types) in self.names().into_iter().rev() {
            let random_for = |piece: &Piece| Rng::with_seed(seed ^ hash(&piece.spelling));
            match types.single() {
                Some(EntityType::Per) if invents => {
                    for piece in self.0[tokens].iter_mut().filter(|piece| is_plain(&piece.spelling)) {
                        let mut random = random_for(piece);
                        if let Some(invented) = stock.invent(&mut random).filter(|_| random.f32() < 0.7) {
                            piece.spelling = invented;
                        }
                    }
                }
                // MISC holds adjectives as well as nouns, which cannot stand for each other.
                Some(entity_type) if swaps && entity_type != EntityType::Misc => {
                    let mut random = random_for(&self.0[tokens.end - 1]);
                    let other = stock.draw(entity_type, self.0[tokens.start].gap, &mut random);
                    self.0.splice(tokens, other);
                }
                _ => {}
            }
        }
    }

    /// Puts words that are often names in the place of common nouns, so that the context must decide.
    fn add_homographs(&mut self, stock: &Stock<'a>, random: &mut Rng) {
        for piece in self.0.iter_mut().filter(|piece| piece.gold.pos == Some(Pos::Noun)) {
            if random.f32() < 0.1 && piece.spelling.starts_with(char::is_lowercase) {
                let plural = |word: &str| word.ends_with('s');
                if let Some(&word) =
                    random.choice(&stock.homographs).filter(|word| plural(word) == plural(&piece.spelling))
                {
                    piece.spelling = word.into();
                }
            }
        }
    }
}
