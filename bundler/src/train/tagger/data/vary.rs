//! Rewrites a passage as people also write: in other cases, as a headline, with hashtags, as a query.

use fastrand::Rng;
use linker_core::tags::Pos;
use linker_core::text::is_han;

use super::passage::{Passage, Piece};
use super::{Gold, NameLabel, NominalLabel};

impl Passage<'_> {
    pub fn vary(&mut self, random: &mut Rng) {
        let is_short = self.0.len() < 50;
        if is_short && random.f32() < 0.15 {
            self.cut_to_fragment(random);
        }
        if is_short && random.f32() < 0.06 {
            self.write_hashtags(random);
        }
        if is_short && random.f32() < 0.3 {
            self.0.pop_if(|last| !last.is_word() && !last.gold.name.is_in_name());
        }
        if self.0.iter().any(|piece| piece.spelling.starts_with(is_han)) {
            return;
        }
        if random.f32() < 0.4 {
            self.misspell(random);
        }
        match random.u32(..100) + if is_short { 0 } else { 14 } {
            0..8 | 14..19 => self.write_headline(random),
            8..14 | 19..24 => self.write_carelessly(random),
            24..39 => self.0.iter_mut().for_each(Piece::lower),
            39..44 => self.0.iter_mut().for_each(Piece::upper),
            _ => {}
        }
    }

    /// Keeps a few words, as in a search query or a heading.
    fn cut_to_fragment(&mut self, random: &mut Rng) {
        let anywhere = random.usize(..self.0.len());
        let name = random.choice(self.names()).filter(|_| random.f32() < 0.7);
        let core = name.map_or(anywhere..anywhere + 1, |(tokens, _)| tokens);
        let continues =
            |token: usize| self.0.get(token).is_some_and(|piece| piece.gold.name == NameLabel::Continues);
        let (mut start, mut end) =
            (core.start.saturating_sub(random.usize(..4)), core.end + random.usize(..4));
        while start > 0 && continues(start) {
            start -= 1;
        }
        while continues(end) {
            end += 1;
        }
        self.0.truncate(end);
        self.0.drain(..start);
        for piece in &mut self.0 {
            piece.gold = Gold { syntax: None, nominal: NominalLabel::Unknown, ..piece.gold };
        }
        if random.bool() {
            self.0[0].capitalise();
        }
    }

    fn write_hashtags(&mut self, random: &mut Rng) {
        let anywhere = random.usize(..self.0.len());
        let plain = Some(anywhere..anywhere + 1).filter(|_| self.0[anywhere].gold.name == NameLabel::Outside);
        let name = random.choice(self.names()).map(|(tokens, _)| tokens).filter(|_| random.f32() < 0.7);
        let Some(tokens) = name.or(plain.filter(|_| self.0[anywhere].spelling.len() > 3)) else { return };
        if tokens.len() > 3
            || !self.0[tokens.clone()].iter().all(|piece| piece.spelling.chars().all(char::is_alphabetic))
        {
            return;
        }
        let gap = self.0[tokens.start].gap;
        for piece in &mut self.0[tokens.clone()] {
            piece.gap = "";
            if tokens.len() == 1 && random.bool() { piece.lower() } else { piece.capitalise() }
        }
        let sign = if self.0[tokens.start].gold.name.is_in_name() && random.f32() < 0.25 { "@" } else { "#" };
        let gold = Gold { name: NameLabel::Outside, ..Gold::default() };
        self.0.insert(tokens.start, Piece { gap, spelling: sign.into(), gold });
    }

    /// Capitalises every word, or all but the short ones, and may leave out the articles.
    fn write_headline(&mut self, random: &mut Rng) {
        if random.bool() {
            self.0.retain(|piece| piece.gold.pos != Some(Pos::Determiner));
        }
        let shortest = [1, 3, 3, 4][random.usize(..4)];
        self.0.iter_mut().filter(|piece| piece.spelling.len() >= shortest).for_each(Piece::capitalise);
    }

    /// Garbles a few common words. Without that, nearly every unknown word in training would be a name.
    fn misspell(&mut self, random: &mut Rng) {
        for piece in self
            .0
            .iter_mut()
            .filter(|piece| piece.gold.name == NameLabel::Outside || piece.gold.pos.is_some())
        {
            if random.f32() > 0.04
                || piece.spelling.len() < 4
                || !piece.spelling.chars().all(char::is_lowercase)
            {
                continue;
            }
            let mut letters: Vec<char> = piece.spelling.chars().collect();
            let at = random.usize(..letters.len());
            match random.u32(..4) {
                0 => letters.swap(at, at.saturating_sub(1)),
                1 => _ = letters.splice(at..at, [letters[at]].repeat(random.usize(1..4))),
                2 => letters[at] = random.lowercase(),
                _ => {
                    letters = [letters[0]]
                        .into_iter()
                        .chain(letters[1..].iter().copied().filter(|letter| !"aeiou".contains(*letter)))
                        .take(4)
                        .collect()
                }
            }
            piece.spelling = String::from_iter(letters).into();
        }
    }

    /// Leaves out commas, leaves some names small, and capitalises other words for emphasis.
    fn write_carelessly(&mut self, random: &mut Rng) {
        let (small, emphatic) = (random.f32(), random.f32() * 0.12);
        if random.bool() {
            let is_skipped = |piece: &Piece| {
                matches!(&*piece.spelling, "," | "'s" | "’s" | "\"") && !piece.gold.name.is_in_name()
            };
            self.0.retain(|piece| !is_skipped(piece));
        }
        let mut draw = 1.0;
        for piece in &mut self.0 {
            if piece.gold.name != NameLabel::Continues {
                draw = random.f32();
            }
            if draw < emphatic * 0.4 {
                piece.upper();
            } else if draw < emphatic {
                piece.capitalise();
            } else if draw < small {
                piece.lower();
            }
        }
    }
}
