//! What the rankers see of an action. No feature names a word, so one model serves every language.

use std::ops::Range;

use super::search::MOST_WORDS;
use super::{Action, Cues, Evidence, Referent, Search};
use crate::tags::{Pos, Relation};
use crate::text::{Shape, hash};
use crate::vector::Vector;
use crate::{EntityType, Kind};

pub const FEATURES: usize = 64;
/// The words that [`Cues`] knows of a mention: its phrase's first, its head, and the next one.
pub const CUES: usize = 3;
pub type Features = [u8; FEATURES];

/// Where the features of the pair begin, after those of the mention; and those that only F_score sees.
const PAIR: usize = 20;
const COSTLY: usize = 56;
/// How many of a cluster's latest mentions are compared.
const MOST_MEMBERS: usize = 5;

impl Search<'_> {
    pub fn cues(&self) -> [u32; CUES] {
        let referent = &self.referents[self.current];
        let tokens = self.evidence.words_of(referent);
        let places = [self.evidence.phrase_start(tokens.start).wrapping_sub(1), tokens.end - 1, tokens.end];
        std::array::from_fn(|role| {
            let salt = role as u32 + CUES as u32 * u32::from(referent.kind == Kind::Name);
            ((self.evidence.hash_at(places[role]) >> 32) as u32).wrapping_add(salt)
        })
    }

    /// Fills in the cheap features. The antecedents come latest first, after the action that starts a cluster.
    pub(super) fn describe(&self, cues: &Cues, actions: &mut [Action]) {
        let own = self.mention_features(cues);
        let next_name = self.next_name().map(|name| self.home(name));
        let (mut alike, mut matching) = (0, 0);
        for (rank, action) in actions.iter_mut().enumerate() {
            action.features[..own.len()].copy_from_slice(&own);
            let Some(antecedent) = action.antecedent else { continue };
            let (entity_type, cluster) =
                (self.referents[self.current].entity_type, self.cluster_of(antecedent));
            let agreement = type_agreement(entity_type, cluster.entity_type);
            let overlap = self.overlap_features(antecedent);
            let standing =
                [rank as u8, agreement, alike, matching, (next_name == Some(self.home(antecedent))).into()];
            let pair = standing.into_iter().chain(overlap).chain(self.cluster_features(antecedent));
            for (feature, value) in action.features[PAIR..COSTLY].iter_mut().zip(pair) {
                *feature = value;
            }
            alike += u8::from(agreement > 0);
            matching += overlap[0].min(1);
        }
        for action in actions {
            action.features[own.len()..PAIR].copy_from_slice(&[alike, matching]);
        }
    }

    fn mention_features(&self, cues: &Cues) -> [u8; PAIR - 2] {
        let (evidence, referent) = (&self.evidence, &self.referents[self.current]);
        let tokens = evidence.words_of(referent);
        let start = evidence.phrase_start(tokens.start);
        let relations = evidence.tags.relations_in(tokens.clone());
        let [opener, head, follower] = self.cues().map(|cue| cues.get(cue));
        let next_name = self.next_name().map(|name| &self.referents[name]);
        [
            referent.kind as u8,
            type_code(referent.entity_type),
            referent.entity.is_some().into(),
            tokens.len() as u8,
            evidence.is_plural(referent).into(),
            evidence.document.word(tokens.end - 1).shape.is_capitalised().into(),
            relations.has(Relation::Subject).into(),
            relations.has(Relation::Conjunct).into(),
            (tokens.start - start) as u8,
            evidence.pos_at(start.wrapping_sub(1)),
            evidence.pos_at(start.wrapping_sub(2)),
            evidence.pos_at(tokens.end),
            opener,
            head,
            follower,
            logarithm(tokens.start),
            next_name.map_or(u8::MAX, |name| logarithm(name.tokens.start.saturating_sub(tokens.end))),
            next_name.map_or(0, |name| type_agreement(referent.entity_type, name.entity_type)),
        ]
    }

    /// The best agreement in wording with the cluster's latest mentions and its first name.
    fn overlap_features(&self, antecedent: usize) -> [u8; 9] {
        let (evidence, referent) = (&self.evidence, &self.referents[self.current]);
        let hashes = |referent| evidence.words_of(referent).map(|token| evidence.hash_at(token));
        let (own, head) = (evidence.words_of(referent), referent.tokens.end - 1);
        let mut best = [0; 9];
        for other in self.compared(antecedent) {
            let (theirs, their_head) = (evidence.words_of(other), other.tokens.end - 1);
            let same = |one: usize, another: usize| evidence.hash_at(one) == evidence.hash_at(another);
            let shared = hashes(referent).filter(|&word| hashes(other).any(|their| their == word)).count();
            let same_head = same(head, their_head);
            let modifiers = [own.start, theirs.start].map(|start| evidence.phrase_start(start)..start);
            let shares_modifier =
                modifiers[0].clone().any(|one| modifiers[1].clone().any(|two| same(one, two)));
            let overlap = [
                u8::from(same_head) * (1 + u8::from(other.kind == referent.kind)),
                same(own.start, theirs.start).into(),
                (8 * shared / own.len()) as u8,
                (8 * shared / theirs.len()) as u8,
                (evidence
                    .initials(referent)
                    .is_some_and(|initials| initials == evidence.hash_at(their_head))
                    || evidence.initials(other).is_some_and(|initials| initials == evidence.hash_at(head)))
                .into(),
                shares_modifier.into(),
                (same_head && same(own.start.wrapping_sub(1), theirs.start.wrapping_sub(1))).into(),
                (same_head && same(own.end, theirs.end) && same(own.end + 1, theirs.end + 1)).into(),
                evidence.is_plural(other).into(),
            ];
            best = std::array::from_fn(|index| best[index].max(overlap[index]));
        }
        best
    }

    fn compared(&self, antecedent: usize) -> impl Iterator<Item = &Referent> {
        let first_name = self.cluster_of(antecedent).first_name.map(|name| name as usize);
        self.members(antecedent).take(MOST_MEMBERS).chain(first_name).map(|member| &self.referents[member])
    }

    /// What the cluster is, and how its latest mention lies to this one.
    fn cluster_features(&self, antecedent: usize) -> [u8; 22] {
        let (evidence, cluster) = (&self.evidence, self.cluster_of(antecedent));
        let (referent, other) = (&self.referents[self.current], &self.referents[antecedent]);
        let start = evidence.phrase_start(referent.tokens.start);
        let between = other.tokens.end.min(start)..start;
        let short = if between.len() <= MOST_WORDS { &evidence.tags.pos[between.clone()] } else { &[] };
        let count = |pos: Pos| short.iter().filter(|&&found| found == pos).count() as u8;
        let sentence = |referent: &Referent| evidence.document.sentence_of(referent.tokens.start);
        let relations = evidence.tags.relations_in(evidence.words_of(other));
        let size = (cluster.names + cluster.nominals).min(1 << 20) as usize;
        [
            type_code(cluster.entity_type),
            cluster.entity.is_some().into(),
            logarithm(cluster.names as usize),
            logarithm(cluster.nominals as usize),
            logarithm(1000 * size / (referent.tokens.start + 50)),
            logarithm(self.referents[self.home(antecedent)].tokens.start),
            logarithm(referent.tokens.start.saturating_sub(other.tokens.end)),
            logarithm(between.len()),
            logarithm(sentence(referent).saturating_sub(sentence(other))),
            other.kind as u8,
            other.tokens.len().min(MOST_WORDS) as u8,
            relations.has(Relation::Subject).into(),
            relations.has(Relation::PhraseHead).into(),
            evidence.pos_at(evidence.phrase_start(other.tokens.start).wrapping_sub(1)),
            evidence.pos_at(other.tokens.end),
            (evidence.is_plural(referent) == evidence.is_plural(other)).into(),
            count(Pos::Punctuation),
            count(Pos::Auxiliary),
            count(Pos::Verb),
            count(Pos::Adposition),
            count(Pos::Coordinator),
            count(Pos::Particle),
        ]
    }

    /// Adds F_prune's verdict, and how the words suit each other and the linked article.
    pub(super) fn complete(&self, action: &mut Action, rank: usize, deficit: i32) {
        let margin = (deficit * 8 / super::Ranker::UNIT).min(u8::MAX.into());
        action.features[COSTLY..COSTLY + 2].copy_from_slice(&[rank as u8, margin as u8]);
        let Some(antecedent) = action.antecedent else { return };
        let (evidence, referent) = (&self.evidence, &self.referents[self.current]);
        let own = evidence.head_vector(referent);
        let entity = self.cluster_of(antecedent).entity.or(referent.entity);
        let article = entity.map_or(Vector::ZERO, |entity| evidence.entity_vectors.get(entity));
        let [mut to_names, mut to_nominals, mut to_article, mut lowest] = [0, 0, 0, u8::MAX];
        for other in self.compared(antecedent) {
            let vector = evidence.head_vector(other);
            if other.kind == Kind::Name {
                to_names = to_names.max(closeness(&own, &vector));
            } else {
                to_nominals = to_nominals.max(closeness(&own, &vector));
                to_article = to_article.max(closeness(&article, &vector));
                lowest = lowest.min(closeness(&own, &vector));
            }
        }
        let described = entity.map_or(0, |entity| {
            let nouns =
                self.compared(antecedent).chain([referent]).filter(|other| other.kind == Kind::Nominal);
            nouns.last().map_or(0, |noun| evidence.describes(noun, entity))
        });
        let meanings = [closeness(&own, &article), to_names, to_nominals, to_article, lowest, described];
        action.features[COSTLY + 2..].copy_from_slice(&meanings);
    }
}

impl Evidence<'_> {
    fn words_of(&self, referent: &Referent) -> Range<usize> {
        referent.tokens.start.max(referent.tokens.end.saturating_sub(MOST_WORDS))..referent.tokens.end
    }

    /// The hashes by which a later mention finds this one: its content words', and its initials'.
    pub(super) fn handles(&self, referent: &Referent) -> impl Iterator<Item = u64> {
        let is_content = |&token: &usize| {
            !matches!(
                self.tags.pos[token],
                Pos::Determiner | Pos::Adposition | Pos::Coordinator | Pos::Punctuation
            )
        };
        self.words_of(referent)
            .filter(is_content)
            .map(|token| self.hash_at(token))
            .chain(self.initials(referent))
    }

    /// Whether both have several words, and each has one that the other lacks.
    pub(super) fn differ(&self, one: &Referent, other: &Referent) -> bool {
        let hashes = |referent| self.words_of(referent).map(|token| self.hash_at(token));
        let exceeds = |one, other| {
            hashes(one).len() > 1 && hashes(one).any(|word| hashes(other).all(|their| their != word))
        };
        exceeds(one, other) && exceeds(other, one)
    }

    fn initials(&self, referent: &Referent) -> Option<u64> {
        initials(self.document, self.words_of(referent))
    }

    /// 0 outside the document.
    fn hash_at(&self, token: usize) -> u64 {
        if token < self.document.tokens.len() { self.document.word(token).hash } else { 0 }
    }

    fn pos_at(&self, token: usize) -> u8 {
        self.tags.pos.get(token).map_or(u8::MAX, |&pos| pos as u8)
    }

    /// The first of the modifiers that stand before a token.
    fn phrase_start(&self, token: usize) -> usize {
        let modifies = |&&pos: &&Pos| pos.is_noun() || matches!(pos, Pos::Adjective | Pos::Number);
        token - self.tags.pos[..token].iter().rev().take(4).take_while(modifies).count()
    }

    fn is_plural(&self, referent: &Referent) -> bool {
        let head = self.document.key(referent.tokens.end - 1);
        referent.kind == Kind::Nominal && head.ends_with(['s', '们']) && !head.ends_with("ss")
    }

    /// Whether the article calls its subject by this noun: 1 if not, and more the earlier it does. 0 if that is not known.
    fn describes(&self, noun: &Referent, entity: u32) -> u8 {
        let Some(entities) = self.entities else { return 0 };
        let place = |text: &str| {
            let mut words = text.split(|character: char| !character.is_alphanumeric());
            words.position(|word| word.eq_ignore_ascii_case(self.document.key(noun.tokens.end - 1)))
        };
        if place(&entities.title(entity).0).is_some() {
            return 4;
        }
        entities.description(entity).map_or(0, |text| place(&text).map_or(1, |place| 2 + u8::from(place < 6)))
    }

    fn head_vector(&self, referent: &Referent) -> Vector {
        self.vocabulary
            .row(self.document.key(referent.tokens.end - 1))
            .map_or(Vector::ZERO, |row| self.vocabulary.vectors.get(row))
    }
}

/// The hash that the acronym of these tokens has as a word, if two or more of them are capitalised.
pub(super) fn initials(document: &crate::text::Document, tokens: Range<usize>) -> Option<u64> {
    let (mut letters, mut length, mut count) = ([0; 4 * MOST_WORDS], 0, 0);
    let is_capitalised = |&token: &usize| matches!(document.word(token).shape, Shape::Title | Shape::Upper);
    let firsts = tokens.filter(is_capitalised).filter_map(|token| document.key(token).chars().next());
    for letter in firsts.take(MOST_WORDS) {
        length += letter.encode_utf8(&mut letters[length..]).len();
        count += 1;
    }
    str::from_utf8(&letters[..length]).ok().filter(|_| count > 1).map(hash)
}

fn type_code(entity_type: Option<EntityType>) -> u8 {
    entity_type.map_or(u8::MAX, |entity_type| entity_type as u8)
}

/// 2 for one type, 1 for two kinds of place.
fn type_agreement(one: Option<EntityType>, other: Option<EntityType>) -> u8 {
    let is_place = |found| matches!(found, Some(EntityType::Gpe | EntityType::Loc | EntityType::Fac));
    if one == other { 2 } else { (is_place(one) && is_place(other)).into() }
}

/// Exact up to 3, and then two steps to each doubling.
fn logarithm(count: usize) -> u8 {
    if count < 4 {
        count as u8
    } else {
        (2 * count.ilog2() as usize + (count >> (count.ilog2() - 1) & 1)) as u8
    }
}

/// The cosine from 1 to 65, or 0 where a vector is unknown.
fn closeness(one: &Vector, other: &Vector) -> u8 {
    if *one == Vector::ZERO || *other == Vector::ZERO { 0 } else { (33.0 + 32.0 * one.cosine(other)) as u8 }
}
