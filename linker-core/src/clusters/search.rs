//! The left-to-right search: its state, and the actions that are open to a mention.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Cues, Evidence, Features, Ranker, Referent};
use crate::tags::TYPES;
use crate::{EntityType, Kind};

/// How many mentions back a nominal looks, and how many clusters it takes from them.
const WINDOW: usize = 80;
const MOST_RECENT: usize = 20;
/// How many clusters of nominals alone a new name may claim.
const MOST_NAMELESS: usize = 4;
/// A longer mention is compared by its last words.
pub(super) const MOST_WORDS: usize = 8;

/// Joining a cluster, or starting one.
#[derive(Clone, Copy)]
pub struct Action {
    /// The cluster's latest mention. `None` starts a cluster.
    pub antecedent: Option<usize>,
    pub features: Features,
}

/// A cluster, kept at the index of its first mention.
#[derive(Clone, Copy, Default)]
pub(super) struct Cluster {
    pub entity: Option<u32>,
    /// That of its first name, or else of its first nominal.
    pub entity_type: Option<EntityType>,
    pub names: u32,
    pub nominals: u32,
    pub first_name: Option<u32>,
    pub latest: Option<u32>,
}

pub struct Search<'a> {
    pub(super) evidence: Evidence<'a>,
    pub(super) referents: &'a mut [Referent],
    /// The mention at hand.
    pub(super) current: usize,
    has_started: bool,
    has_nominals: bool,
    /// For each mention, the first with the same link or the same cluster of the ILP.
    heads: Vec<u32>,
    /// For each such head, the first mention of the cluster that it joined.
    homes: Vec<u32>,
    pub(super) clusters: Vec<Cluster>,
    /// For each mention passed, the one before it in its cluster.
    previous: Vec<Option<u32>>,
    /// The latest mention with a given word or initials.
    by_word: FxHashMap<u64, u32>,
    /// For each type, the cluster with the most mentions.
    salient: [Option<u32>; TYPES],
}

impl<'a> Search<'a> {
    pub fn new(evidence: Evidence<'a>, referents: &'a mut [Referent]) -> Self {
        let heads = heads(referents);
        let mut clusters = vec![Cluster::default(); referents.len()];
        for (referent, &head) in referents.iter().zip(&heads) {
            clusters[head as usize].entity = clusters[head as usize].entity.or(referent.entity);
        }
        Self {
            evidence,
            current: 0,
            has_started: false,
            has_nominals: referents.iter().any(|referent| referent.kind == Kind::Nominal),
            homes: heads.clone(),
            heads,
            clusters,
            previous: vec![None; referents.len()],
            by_word: FxHashMap::default(),
            salient: [None; TYPES],
            referents,
        }
    }

    pub fn current(&self) -> usize {
        self.current
    }

    /// Moves on to the next mention that has a choice. Unless it [takes](Self::take) one, it starts a cluster.
    pub fn advance(&mut self) -> bool {
        while self.current < self.referents.len() {
            if std::mem::replace(&mut self.has_started, true) {
                self.enrol();
                self.current += 1;
            }
            let is_first = self.heads.get(self.current) == Some(&(self.current as u32));
            if is_first && self.takes_part(self.current) {
                return true;
            }
        }
        false
    }

    /// Without nominals, links have settled all but the NIL names.
    fn takes_part(&self, mention: usize) -> bool {
        let referent = &self.referents[mention];
        referent.kind != Kind::Concept
            && !referent.tokens.is_empty()
            && (self.has_nominals || self.cluster_of(mention).entity.is_none())
    }

    pub(super) fn home(&self, mention: usize) -> usize {
        self.homes[self.heads[mention] as usize] as usize
    }

    pub(super) fn cluster_of(&self, mention: usize) -> &Cluster {
        &self.clusters[self.home(mention)]
    }

    /// A passed mention and those before it in its cluster, latest first.
    pub fn members(&self, latest: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(latest), |&member| self.previous[member].map(|before| before as usize))
    }

    fn enrol(&mut self) {
        let (mention, home) = (self.current, self.home(self.current));
        if !self.takes_part(mention) {
            return;
        }
        let referent = &self.referents[mention];
        let cluster = &mut self.clusters[home];
        self.previous[mention] = cluster.latest.replace(mention as u32);
        let is_name = referent.kind == Kind::Name;
        if cluster.entity_type.is_none() || is_name && cluster.names == 0 {
            cluster.entity_type = referent.entity_type;
        }
        cluster.names += u32::from(is_name);
        cluster.nominals += u32::from(!is_name);
        cluster.first_name = cluster.first_name.or(is_name.then_some(mention as u32));
        if let Some(entity_type) = cluster.entity_type {
            let size = |home: u32| self.clusters[home as usize].names + self.clusters[home as usize].nominals;
            let salient = &mut self.salient[entity_type as usize];
            if salient.is_none_or(|rival| size(rival) <= size(home as u32)) {
                *salient = Some(home as u32);
            }
        }
        self.by_word.extend(self.evidence.handles(referent).map(|handle| (handle, mention as u32)));
    }

    /// Replaces `actions` with those of the mention at hand, with their cheap features. Starting comes first.
    pub fn actions(&self, cues: &Cues, actions: &mut Vec<Action>) {
        let referent = &self.referents[self.current];
        let (is_nominal, entity) = (referent.kind == Kind::Nominal, self.clusters[self.current].entity);
        actions.clear();
        actions.push(Action { antecedent: None, features: [0; _] });
        // A name may join names only if all are NIL, and they have a word in common.
        let mut offer = |mention: usize, shares_word: bool| {
            let cluster = self.cluster_of(mention);
            let may_join = match (entity, cluster.entity) {
                (None, None) => is_nominal || cluster.names == 0 || shares_word && !self.is_namesake(cluster),
                (None, Some(_)) => is_nominal,
                (Some(_), other) => other.is_none() && cluster.names == 0,
            };
            let antecedent = cluster.latest.map(|latest| latest as usize);
            if may_join && actions.iter().all(|action| action.antecedent != antecedent) {
                actions.push(Action { antecedent, features: [0; _] });
            }
            actions.len()
        };
        if self.has_nominals {
            let most = if is_nominal { MOST_RECENT } else { MOST_NAMELESS };
            let recent =
                (0..self.current).rev().filter(|&mention| self.referents[mention].kind != Kind::Concept);
            for mention in recent.take(if is_nominal { WINDOW } else { WINDOW / 4 }) {
                if offer(mention, false) > most {
                    break;
                }
            }
        }
        for &mention in self.evidence.handles(referent).filter_map(|handle| self.by_word.get(&handle)) {
            offer(mention as usize, true);
        }
        if is_nominal {
            let salient = self.salient.iter().flatten().map(|&home| home as usize);
            for mention in salient.chain(self.next_name()) {
                offer(mention, false);
            }
        }
        if actions.len() > 1 {
            actions[1..].sort_unstable_by_key(|action| Reverse(action.antecedent));
            self.describe(cues, actions);
        }
    }

    /// "Ada Lind" is neither "Eva Lind" nor "Ada Berg", whatever the rankers make of the shared word.
    fn is_namesake(&self, cluster: &Cluster) -> bool {
        let person = &self.referents[self.current];
        let names =
            cluster.latest.iter().chain(&cluster.first_name).map(|&name| &self.referents[name as usize]);
        person.entity_type == Some(EntityType::Per)
            && names.filter(|other| other.kind == Kind::Name).any(|other| self.evidence.differ(person, other))
    }

    /// The name that follows in the same sentence, as in "the pilot, Ada Lind".
    pub(super) fn next_name(&self) -> Option<usize> {
        let sentence =
            |mention: usize| self.evidence.document.sentence_of(self.referents[mention].tokens.start);
        let mut ahead = (self.current + 1..self.referents.len()).take(4);
        let name = ahead.find(|&next| self.referents[next].kind == Kind::Name && self.takes_part(next))?;
        (sentence(name) == sentence(self.current)).then_some(name)
    }

    /// Keeps the `beam` best actions by F_prune, best first, and completes their features.
    pub fn prune(&self, ranker: &Ranker, beam: usize, actions: &mut Vec<Action>) {
        let mut ranked: Vec<(i32, Action)> =
            actions.iter().map(|a| (ranker.score(&a.features), *a)).collect();
        actions.clear();
        let mut best = None;
        while actions.len() < beam
            && let Some(next) = (0..ranked.len()).rev().max_by_key(|&index| ranked[index].0)
        {
            let (score, mut action) = ranked.remove(next);
            self.complete(&mut action, actions.len(), *best.get_or_insert(score) - score);
            actions.push(action);
        }
    }

    /// Puts the mention at hand, and the later ones that the ILP or its link ties to it, into a cluster.
    pub fn take(&mut self, antecedent: Option<usize>) {
        let Some(home) = antecedent.map(|antecedent| self.home(antecedent)) else { return };
        self.homes[self.current] = home as u32;
        self.clusters[home].entity = self.clusters[home].entity.or(self.clusters[self.current].entity);
    }

    /// Writes the result into the referents.
    pub fn finish(self) {
        let mut count = 0;
        for mention in 0..self.referents.len() {
            let (home, cluster) = (self.home(mention), *self.cluster_of(mention));
            let number = if home == mention { count } else { self.referents[home].cluster };
            count += u32::from(home == mention);
            let referent = &mut self.referents[mention];
            referent.cluster = number;
            if referent.kind == Kind::Nominal {
                referent.entity = cluster.entity;
                referent.entity_type = cluster.entity_type.or(referent.entity_type);
            }
        }
    }
}

/// For each mention, the first one with its link. A NIL mention goes with its cluster of the ILP.
fn heads(referents: &[Referent]) -> Vec<u32> {
    // Keys are entities, or the ILP's clusters above them.
    let cluster_key = |referent: &Referent| 1 << 32 | u64::from(referent.cluster);
    let mut firsts: FxHashMap<u64, u32> =
        FxHashMap::with_capacity_and_hasher(referents.len(), <_>::default());
    let solved = referents.iter().filter(|referent| referent.kind != Kind::Nominal);
    let mut links =
        vec![None; solved.clone().map(|referent| referent.cluster as usize + 1).max().unwrap_or(0)];
    for referent in solved {
        links[referent.cluster as usize] = links[referent.cluster as usize].or(referent.entity);
    }
    let head = |(referent, mention): (&Referent, u32)| match referent.entity {
        Some(entity) => *firsts.entry(entity.into()).or_insert(mention),
        None if referent.kind == Kind::Nominal => mention,
        None => {
            let link = links[referent.cluster as usize];
            *firsts.entry(link.map_or(cluster_key(referent), u64::from)).or_insert(mention)
        }
    };
    referents.iter().zip(0..).map(head).collect()
}
