//! Rewrites labelled text as people also write it: in other cases, as headlines, hashtags and queries.

use std::borrow::Cow;
use std::ops::Range;

use fastrand::Rng;
use linker_core::EntityType;
use linker_core::tags::Pos;
use linker_core::text::{Document, is_han};

use super::{Gold, NameLabel, NominalLabel, Text, Types, name_at, names};

/// The most tokens in a passage, give or take a sentence.
const LONGEST_PASSAGE: usize = 900;

#[derive(Clone)]
struct Piece<'a> {
    gap: &'a str,
    spelling: Cow<'a, str>,
    gold: Gold,
}

impl Piece<'_> {
    fn is_word(&self) -> bool {
        self.spelling.starts_with(char::is_alphanumeric)
    }

    fn capitalise(&mut self) {
        if let Some(first) = self.spelling.chars().next().filter(|first| first.is_lowercase()) {
            self.spelling = format!("{}{}", first.to_uppercase(), &self.spelling[first.len_utf8()..]).into();
        }
    }

    fn lower(&mut self) {
        self.spelling = self.spelling.to_lowercase().into();
    }

    fn upper(&mut self) {
        self.spelling = self.spelling.to_uppercase().into();
    }
}

/// Some sentences of a text, open to change.
pub struct Passage<'a>(Vec<Piece<'a>>);

/// Cuts a text into passages of mixed lengths, since users link single sentences too.
pub fn passages(text: &Text, random: &mut Rng) -> Vec<Range<usize>> {
    let mut passages: Vec<Range<usize>> = Vec::new();
    let mut wanted = 0;
    for sentence in &text.sentences {
        match passages.last_mut().filter(|passage| passage.len() < wanted) {
            Some(passage) => passage.end = sentence.end,
            None => {
                wanted = [1, 1, 1, 1, 1, 1, 60, 200, LONGEST_PASSAGE][random.usize(..9)];
                passages.push(sentence.clone());
            }
        }
    }
    passages
}

/// The words of people's names, from which new ones are put together.
pub struct NameParts<'a>(Vec<&'a str>);

impl<'a> NameParts<'a> {
    pub fn collect(texts: impl Iterator<Item = &'a Text>) -> Self {
        let mut parts = Vec::new();
        for text in texts {
            let people = names(&text.gold).filter(|&(_, types)| types == Types::only(EntityType::Per));
            parts.extend(
                people.flat_map(|(tokens, _)| tokens).map(|token| text.spelling(token)).filter(is_plain),
            );
        }
        parts.sort_unstable();
        parts.dedup();
        Self(parts)
    }

    /// A known word, or the start of one with the end of another.
    fn invent(&self, random: &mut Rng) -> Option<Cow<'a, str>> {
        let [head, tail] = [*random.choice(&self.0)?, *random.choice(&self.0)?];
        let middle = |word: &str| word.floor_char_boundary(word.len() / 2);
        Some(if random.bool() {
            head.into()
        } else {
            [&head[..middle(head)], &tail[middle(tail)..]].concat().into()
        })
    }
}

fn is_plain(word: &&str) -> bool {
    let mut letters = word.chars();
    word.len() > 3 && letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
}

impl<'a> Passage<'a> {
    pub fn new(text: &'a Text, tokens: Range<usize>) -> Self {
        let piece = |token: usize| {
            let start = text.spans[token].start as usize;
            let gap_start = if token == tokens.start { start } else { text.spans[token - 1].end as usize };
            Piece {
                gap: &text.text[gap_start..start],
                spelling: text.spelling(token).into(),
                gold: text.gold[token],
            }
        };
        Self(tokens.clone().map(piece).collect())
    }

    pub fn vary(&mut self, parts: &NameParts<'a>, random: &mut Rng) {
        if random.f32() < 0.1 {
            self.invent_people(parts, random);
        }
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
        match random.u32(..100) + if is_short { 0 } else { 14 } {
            0..8 | 14..19 => self.write_headline(random),
            8..14 | 19..24 => self.write_carelessly(random),
            24..39 => self.0.iter_mut().for_each(Piece::lower),
            39..44 => self.0.iter_mut().for_each(Piece::upper),
            _ => {}
        }
    }

    fn names(&self) -> Vec<(Range<usize>, Types)> {
        let label = |token: usize| self.0.get(token).map(|piece| piece.gold.name);
        let name = |start: usize| match label(start)? {
            NameLabel::Begins(types) => Some((name_at(label, start), types)),
            _ => None,
        };
        (0..self.0.len()).filter_map(name).collect()
    }

    /// Renames people, each word alike throughout the passage.
    fn invent_people(&mut self, parts: &NameParts<'a>, random: &mut Rng) {
        let seed = random.u64(..);
        for (tokens, _) in
            self.names().into_iter().filter(|&(_, types)| types == Types::only(EntityType::Per))
        {
            for piece in self.0[tokens].iter_mut().filter(|piece| is_plain(&&*piece.spelling)) {
                let mut random = Rng::with_seed(seed ^ linker_core::text::hash(&piece.spelling));
                if let Some(invented) = parts.invent(&mut random).filter(|_| random.f32() < 0.7) {
                    piece.spelling = invented;
                }
            }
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

    /// Leaves some names small, and capitalises other words for emphasis.
    fn write_carelessly(&mut self, random: &mut Rng) {
        let (small, emphatic) = (random.f32(), random.f32() * 0.12);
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

    /// The text, and where each piece ends in it.
    pub fn render(&self) -> (String, Vec<u32>) {
        let mut text = String::with_capacity(self.0.len() * 6);
        let write = |piece: &Piece| {
            text.extend([piece.gap, &piece.spelling]);
            text.len() as u32
        };
        let ends = self.0.iter().map(write).collect();
        (text, ends)
    }

    /// The labels of the rendered text's tokens, which a change of case can split or join anew.
    pub fn labels(&self, document: &Document, ends: &[u32]) -> Vec<Gold> {
        let mut gold: Vec<Gold> = Vec::with_capacity(document.tokens.len());
        let (mut piece, mut previous) = (0, None);
        for token in &document.tokens {
            piece += ends[piece..].iter().take_while(|&&end| end <= token.start).count();
            let mut label = self.0[piece].gold;
            if previous.replace(piece) == Some(piece) {
                let name = if label.name.is_in_name() { NameLabel::Continues } else { label.name };
                label = Gold { name, ..Gold::default() };
            }
            gold.push(label);
        }
        gold
    }
}
