//! Gives a passage other names, and the trappings that names have in the press but not in Wikipedia.

use std::borrow::Cow;
use std::ops::Range;

use fastrand::Rng;
use linker_core::EntityType;
use linker_core::text::hash;
use rustc_hash::FxHashSet;

use super::passage::{Passage, Piece};
use super::{Gold, NameLabel, NominalLabel, Text, names};
use crate::train::tagger::knob;

const LEGAL_FORMS: &str = "Inc,Inc,Inc.,Inc.,Corp,Corp.,Corp.,Co,Co.,Ltd,Ltd.,Plc,PLC,LLC,AG,SA,NV,GmbH,Group,\
    Holdings,& Co,and Co,Co Ltd,Group Inc.,Holdings Inc,Industries Inc,International Inc.,Systems Corp";
const TITLES: &str = "Mr.,Mr,Mrs.,Ms.,Ms,Dr.,Sen.,Rep.,Gov.,Gen.,Lt. Col.,Sgt.,Capt.,Maj. Gen.,Rev.,Prof.,Judge,\
    Justice,Coach,Officer,Detective,Sheriff,Police Chief,Councillor,Congressman,Congresswoman,Senator,Mayor,\
    Majority Leader,Speaker,Attorney General,District Attorney,Superintendent,Ambassador,Pastor,Actor,Singer";
const OFFICES: &str = "Chairman,Chief Executive,Chief Executive Officer,Chief Financial Officer,CEO,President,\
    Vice President,Managing Director,Director,General Manager,Commissioner,Secretary,Spokesman,Analyst,Coach,\
    spokeswoman,analyst,coach,chairman,founder";

/// The distinct names of the training sets, by type.
pub struct Stock<'a> {
    names: [Vec<(&'a Text, Range<usize>)>; EntityType::ALL.len()],
    /// The words of people's names.
    parts: Vec<&'a str>,
}

fn is_plain(word: &str) -> bool {
    let mut letters = word.chars();
    word.len() > 3 && letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
}

impl<'a> Stock<'a> {
    pub fn collect(texts: impl Iterator<Item = &'a Text>) -> Self {
        let (mut stock, mut seen) =
            (Self { names: Default::default(), parts: Vec::new() }, FxHashSet::default());
        for text in texts {
            for (tokens, types) in names(&text.gold) {
                let spelling = text.spelling(tokens.clone());
                let Some(entity_type) = types.single().filter(|_| seen.insert(spelling)) else { continue };
                if entity_type == EntityType::Per {
                    stock.parts.extend(spelling.split(' ').filter(|word| is_plain(word)));
                }
                stock.names[entity_type as usize].push((text, tokens));
            }
        }
        stock
    }

    fn draw(&self, entity_type: EntityType, gap: &'a str, random: &mut Rng) -> Vec<Piece<'a>> {
        let Some((text, tokens)) = random.choice(&self.names[entity_type as usize]) else {
            return Vec::new();
        };
        let mut pieces = Passage::new(text, tokens.clone()).0;
        pieces[0].gap = gap;
        pieces.iter_mut().for_each(|piece| piece.gold.nominal = NominalLabel::Unknown);
        pieces
    }

    /// A known word, or the start of one with the end of another.
    fn invent(&self, random: &mut Rng) -> Option<Cow<'a, str>> {
        let [head, tail] = [*random.choice(&self.parts)?, *random.choice(&self.parts)?];
        let middle = |word: &str| word.floor_char_boundary(word.len() / 2);
        Some(if random.bool() {
            head.into()
        } else {
            [&head[..middle(head)], &tail[middle(tail)..]].concat().into()
        })
    }
}

/// The words of one entry of a list.
fn one_of(list: &'static str, name: NameLabel, random: &mut Rng) -> Vec<Piece<'static>> {
    let entry = random.choice(list.split(',').collect::<Vec<_>>()).unwrap_or_default();
    let gold = Gold { name, ..Gold::default() };
    entry.split(' ').map(|word| Piece { gap: " ", spelling: word.into(), gold }).collect()
}

impl<'a> Passage<'a> {
    /// Changes each name alike throughout the passage.
    pub fn rename(&mut self, stock: &Stock<'a>, random: &mut Rng) {
        let (seed, invents) = (random.u64(..), random.f32() < 0.1);
        let swaps = !invents && random.f32() < knob!("SWAP", 0.15);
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

    /// Adds titles, legal forms and a dateline. The words are English.
    pub fn write_as_press(&mut self, stock: &Stock<'a>, random: &mut Rng) {
        for (tokens, types) in self.names().into_iter().rev() {
            let is_apart = |piece: Option<&Piece>| {
                piece.is_none_or(|piece| {
                    !piece.spelling.starts_with(char::is_uppercase) && piece.spelling != "-"
                })
            };
            let alone =
                is_apart(self.0.get(tokens.start.wrapping_sub(1))) && is_apart(self.0.get(tokens.end));
            match types.single().filter(|_| alone && random.f32() < 0.4) {
                Some(EntityType::Per) => self.add_title(tokens.start, stock, random),
                Some(EntityType::Org) => self.add_legal_form(tokens, stock, random),
                _ => {}
            }
        }
        if random.f32() < 0.15 {
            let mut dateline = stock.draw(EntityType::Gpe, "", random);
            dateline.iter_mut().for_each(Piece::upper);
            dateline.extend(one_of("-,—,--,:", NameLabel::Outside, random));
            self.0[0].gap = " ";
            self.0.splice(..0, dateline);
        }
    }

    fn add_title(&mut self, at: usize, stock: &Stock<'a>, random: &mut Rng) {
        let has_office = random.f32() < 0.35;
        let mut title = if has_office { stock.draw(EntityType::Org, "", random) } else { Vec::new() };
        title.extend(one_of(if has_office { OFFICES } else { TITLES }, NameLabel::Outside, random));
        title[0].gap = std::mem::replace(&mut self.0[at].gap, " ");
        self.0.splice(at..at, title);
    }

    fn add_legal_form(&mut self, name: Range<usize>, stock: &Stock<'a>, random: &mut Rng) {
        let mut added = Vec::new();
        // Partners' names make a firm's.
        if let Some(partner) = stock.invent(random).filter(|_| name.len() == 1 && random.f32() < 0.2) {
            added = one_of("&,and", NameLabel::Continues, random);
            added.push(Piece { spelling: partner, ..added[0].clone() });
        }
        added.extend(one_of(LEGAL_FORMS, NameLabel::Continues, random));
        if random.f32() < 0.08 {
            added.extend(one_of("of", NameLabel::Outside, random));
            added.extend(stock.draw(EntityType::Gpe, " ", random));
        }
        self.0.splice(name.end..name.end, added);
    }
}
