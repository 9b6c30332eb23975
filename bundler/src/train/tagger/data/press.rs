//! Adds what surrounds names in the English press but seldom in Wikipedia: titles, datelines, results.

use fastrand::Rng;
use linker_core::EntityType;

use super::passage::{Passage, Piece};
use super::rename::Stock;
use super::{Gold, NameLabel};

// Each list holds patterns between bars. A type in braces stands for a name, and `0` for any digit.
const TITLES: &str = "Mr.|Mr|Mrs.|Ms.|Ms|Dr.|Sen.|Rep.|Gov.|Gen.|Lt. Col.|Sgt.|Capt.|Maj. Gen.|Rev.|Prof.|Judge|\
    Justice|Coach|Officer|Detective|Sheriff|Police Chief|Councillor|Congressman|Congresswoman|Senator|Mayor|\
    Majority Leader|Speaker|Attorney General|District Attorney|Superintendent|Ambassador|Pastor|Actor|Singer|\
    {ORG} Chairman|{ORG} Chief Executive|{ORG} Chief Financial Officer|{ORG} CEO|{ORG} President|\
    {ORG} Vice President|{ORG} Managing Director|{ORG} General Manager|{ORG} Commissioner|{ORG} Spokesman|\
    {ORG} Coach|{ORG} spokeswoman|{ORG} analyst|{ORG} coach|{ORG} chairman|{ORG} founder|{GPE} Gov.|{GPE} Mayor";
const AFTER_PEOPLE: &str = ", D-{GPE},|, R-{GPE},| of {ORG}| of {GPE}, {GPE},| ({GPE})|, 00,";
const AFTER_BODIES: &str =
    " and {ORG}| and {ORG}|, {ORG} and {ORG}| v {ORG}| vs. {ORG}| of {GPE}, {GPE},| in {GPE}";
const LEGAL_FORMS: &str = "Inc|Inc|Inc.|Inc.|Corp|Corp.|Corp.|Co|Co.|Ltd|Ltd.|Plc|PLC|LLC|AG|SA|NV|GmbH|Group|\
    Holdings|& Co|and Co|Co Ltd|Group Inc.|Holdings Inc|Industries Inc|International Inc.|Systems Corp";
const OPENINGS: &str = "{GPE} -|{GPE} —|{GPE} ({ORG}) -|{GPE}, {GPE} ({ORG}) --|{GPE}:";
const LINES: &str = "{ORG} 0 {ORG} 0|{GPE} 0 {GPE} 0|{ORG} 00, {ORG} 00|{ORG} 00 0 0 0 00|{GPE} v {GPE}|\
    {PER} ({GPE}) beat {PER} ({GPE}) 6-0 6-0|0. {PER} ({GPE}) 00.00|{GPE} 2000-00-00|By {PER}|By {PER}, {ORG}|\
    Photo: {PER}/{ORG}|{ORG}: {PER}";

fn pick(list: &'static str, random: &mut Rng) -> &'static str {
    random.choice(list.split('|').collect::<Vec<_>>()).unwrap_or_default()
}

/// The pieces of a pattern. Its own words get `name` as their label.
fn fill<'a>(pattern: &'static str, name: NameLabel, stock: &Stock<'a>, random: &mut Rng) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    for (index, word) in pattern.split(' ').enumerate() {
        let mut gap = if index == 0 { "" } else { " " };
        for part in word.split(['{', '}']).filter(|part| !part.is_empty()) {
            let gap = std::mem::take(&mut gap);
            if let Ok(entity_type) = part.parse() {
                pieces.extend(stock.draw(entity_type, gap, random));
            } else {
                let spelling =
                    part.chars().map(|letter| if letter == '0' { random.digit(10) } else { letter });
                pieces.push(Piece {
                    gap,
                    spelling: spelling.collect(),
                    gold: Gold { name, ..Gold::default() },
                });
            }
        }
    }
    pieces
}

impl<'a> Passage<'a> {
    pub fn write_as_press(&mut self, stock: &Stock<'a>, random: &mut Rng) {
        let plain = |list, random: &mut Rng| fill(pick(list, random), NameLabel::Outside, stock, random);
        for (tokens, types) in self.names().into_iter().rev() {
            let is_apart = |token: usize| {
                let joins =
                    |piece: &Piece| piece.spelling.starts_with(char::is_uppercase) || piece.spelling == "-";
                !self.0.get(token).is_some_and(joins)
            };
            if !is_apart(tokens.start.wrapping_sub(1)) || !is_apart(tokens.end) {
                continue;
            }
            let after = match (types.single(), random.u32(..100)) {
                (Some(EntityType::Per), 0..30) => {
                    self.insert_before(tokens.start, plain(TITLES, random), " ");
                    continue;
                }
                (Some(EntityType::Per), 30..42) => plain(AFTER_PEOPLE, random),
                (Some(EntityType::Org), 0..30) => legal_form(tokens.len(), stock, random),
                (Some(EntityType::Org), 30..45) => plain(AFTER_BODIES, random),
                _ => continue,
            };
            self.0.splice(tokens.end..tokens.end, after);
        }
        match random.u32(..100) {
            0..15 => {
                let mut dateline = plain(OPENINGS, random);
                let place = dateline.iter_mut().take_while(|piece| piece.gold.name.is_in_name());
                place.for_each(Piece::upper);
                self.insert_before(0, dateline, " ");
            }
            15..40 => self.insert_before(0, plain(LINES, random), "\n\n"),
            _ => {}
        }
    }

    fn insert_before(&mut self, token: usize, mut pieces: Vec<Piece<'a>>, gap: &'static str) {
        if let Some(first) = pieces.first_mut() {
            first.gap = std::mem::replace(&mut self.0[token].gap, gap);
            self.0.splice(token..token, pieces);
        }
    }
}

/// What turns a name of this many tokens into a firm's, and sometimes the firm's seat.
fn legal_form<'a>(length: usize, stock: &Stock<'a>, random: &mut Rng) -> Vec<Piece<'a>> {
    let mut added = Vec::new();
    if let Some(partner) = stock.invent(random).filter(|_| length == 1 && random.f32() < 0.2) {
        added = fill(pick("&|&|and", random), NameLabel::Continues, stock, random);
        added.push(Piece { spelling: partner, ..added[0].clone() });
    }
    added.extend(fill(pick(LEGAL_FORMS, random), NameLabel::Continues, stock, random));
    added.iter_mut().for_each(|piece| piece.gap = " ");
    if random.f32() < 0.1 {
        added.extend(fill(" of {GPE}", NameLabel::Outside, stock, random));
    }
    added
}
