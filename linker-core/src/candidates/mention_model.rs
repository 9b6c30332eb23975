//! The mention model: log-linear in features of a mention, a query and an entity (Shahbazi et al., eq. 3).

use super::{Group, Query, TieKind};
use crate::bundle::{Class, Facts, Posting, origin, trait_of};
use crate::math::ln;
use crate::vector::dot;

pub const LEXICAL_FEATURES: usize = 64;

/// The user's own and pinned entities have no counts to learn from.
const CHOSEN_BY_USER: f32 = 5.0;
/// English training text has no translations to learn this from.
const RENDERING_WEIGHT: f32 = 0.6;

/// An entity that a query found.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub query: Query,
    pub posting: Posting,
    pub facts: Facts,
    /// ln P(entity | query)
    pub prior: f32,
}

impl Hit {
    pub fn comes_from(&self, origins: u8) -> f32 {
        f32::from(self.posting.origins & origins != 0)
    }

    pub fn has_trait(&self, traits: u8) -> f32 {
        f32::from(self.facts.traits & traits != 0)
    }

    pub fn is(&self, class: Class) -> f32 {
        f32::from(self.facts.class == class)
    }

    /// ln of the links in the mention's own case, and in the other.
    pub fn links(&self, group: &Group) -> (f32, f32) {
        let (capital, lower) = (self.posting.capital_links.ln(), self.posting.lower_links.ln());
        (lower + group.capital * (capital - lower), capital + group.capital * (lower - capital))
    }

    #[inline]
    pub fn features(&self, group: &Group) -> [f32; LEXICAL_FEATURES] {
        let Facts { links, editions, news, names, .. } = self.facts;
        let (own_case, other_case) = self.links(group);
        let unlinked = f32::from(self.posting.capital_links.0 == 0 && self.posting.lower_links.0 == 0);
        let (name, acronym, person) = (f32::from(group.is_name), f32::from(group.is_acronym), group.types[0]);
        let popularity = links.ln() / 4.0;
        let tie = group.ties[0].filter(|_| !matches!(self.query, Query::Expanded(_)));
        let named_before =
            f32::from(tie.is_some_and(|tie| {
                matches!(tie.kind, TieKind::Surname | TieKind::FirstName | TieKind::Acronym)
            }));
        let mut features = [0.0; LEXICAL_FEATURES];
        let common = [
            self.prior / 2.0,
            own_case / 3.0,
            other_case / 3.0,
            unlinked,
            self.comes_from(origin::TITLE),
            self.comes_from(origin::BASE_TITLE),
            self.comes_from(origin::REDIRECT),
            self.comes_from(origin::ALIAS),
            self.comes_from(origin::PART),
            self.comes_from(origin::DEMONYM),
            self.comes_from(origin::SENSE),
            self.comes_from(origin::ACRONYM) * acronym,
            self.comes_from(origin::ACRONYM) * (1.0 - acronym),
            self.comes_from(origin::PART) * self.is(Class::Per),
            self.comes_from(origin::PART) * self.has_trait(trait_of::TEAM),
            self.comes_from(origin::TITLE) * (1.0 - name),
            popularity,
            popularity * name,
            popularity * unlinked,
            editions.ln() / 3.0,
            news.ln() / 3.0,
            names.ln() / 3.0,
            self.has_trait(trait_of::WORK),
            self.has_trait(trait_of::DATED),
            self.has_trait(trait_of::UNSEEN),
            self.has_trait(trait_of::CULTURE),
            self.is(Class::Concept) * group.capital,
            self.is(Class::Concept) * (1.0 - group.capital),
            name * ln(0.02 + group.type_agreement(&group.types, self.facts.class)) / 2.0,
            name,
            person,
            acronym,
            named_before,
            named_before * tie.map_or(0.0, |tie| tie.nil),
            f32::from(matches!(self.query, Query::Expanded(_))) * self.prior / 2.0,
            f32::from(group.has_legal_form) * (self.is(Class::Org) - 0.5),
            f32::from(self.query.is_loose()) * person,
            f32::from(self.query.is_loose()) * popularity,
            (1.0 - name) * f32::from(!matches!(self.facts.class, Class::Concept | Class::Unknown)),
            (1.0 - name) * f32::from(self.posting.origins == 0),
            name * f32::from(self.posting.origins & !origin::ACRONYM == 0 && self.query == Query::Exact),
            name * self.comes_from(origin::TITLE) * f32::from(group.is_phrase),
            name * f32::from(group.is_phrase),
            self.is(Class::Gpe) * name,
            self.has_trait(trait_of::TEAM),
            self.comes_from(origin::REDIRECT) * (1.0 - name),
            f32::from(self.query.is_loose()) * (1.0 - name),
            1.0,
        ];
        features[..common.len()].copy_from_slice(&common);
        features[common.len() + self.query.index()] = 1.0;
        features
    }

    #[inline]
    pub(super) fn score(&self, group: &Group, weights: &[f32; LEXICAL_FEATURES]) -> f32 {
        match self.query {
            Query::Own | Query::Pinned => CHOSEN_BY_USER,
            _ => dot(&self.features(group), weights) - RENDERING_WEIGHT * self.query.cost(),
        }
    }
}
