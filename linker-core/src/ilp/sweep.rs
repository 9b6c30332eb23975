//! Dynamic programming over one component, from its first mention to its last.
//!
//! Of the mentions behind, only those with an edge to one ahead still matter. They hold *seats*, and a state
//! is what was decided for them. A name with three antecedents needs three seats however often it repeats.

use std::cmp::Reverse;

use super::prune::{is_alive, scaled};
use super::reduce::{Coupling, Edge, Node, Reduced};
use super::{Decision, best_scope};

const SEATS: usize = 8;
/// The side of a mention that starts a cluster.
const NEW_SIDE: usize = SEATS;
const MOST_ALTERNATIVES: usize = 1 << 10;

/// Sixteen bits a seat: the alternative, the side (numbered by first seat) and the scope.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Seating(u128);

impl Seating {
    fn get(self, seat: usize) -> Seated {
        let bits = (self.0 >> (16 * seat)) as u16 as usize;
        Seated { alternative: bits >> 6, side: bits >> 2 & 15, scope: bits & 3 }
    }

    fn set(&mut self, seat: usize, seated: Seated) {
        self.0 |= ((seated.alternative << 6 | seated.side << 2 | seated.scope) as u128) << (16 * seat);
    }
}

#[derive(Clone, Copy, Default)]
struct Seated {
    alternative: usize,
    side: usize,
    scope: usize,
}

#[derive(Clone, Copy, Default)]
struct State {
    seating: Seating,
    value: i64,
    /// Where this state came from in the trail, and what the newest mention did.
    previous: u32,
    decision: Decision,
}

/// Buffers that serve every component in turn.
#[derive(Default)]
pub struct Sweep {
    members: Vec<u32>,
    seats: Vec<u32>,
    /// The seat of the earlier mention of each edge that ends at the mention at hand.
    arrivals: Vec<(usize, Coupling)>,
    states: Vec<State>,
    successors: Vec<State>,
    /// Every kept state's `previous` and `decision`, in which `side` is the mention that it joined.
    trail: Vec<(u32, Decision)>,
}

impl Sweep {
    /// The mentions of the last component solved, in order.
    pub fn members(&self) -> &[u32] {
        &self.members
    }

    /// Decides the component's mentions. False if it ran out of seats or states, and may have missed the optimum.
    pub fn solve(
        &mut self,
        reduced: &Reduced,
        edges: &[Edge],
        most: usize,
        decisions: &mut [Decision],
    ) -> bool {
        self.members.clear();
        self.members.extend(edges.iter().flat_map(|edge| [edge.earlier, edge.later]));
        self.members.sort_unstable();
        self.members.dedup();
        self.seats.clear();
        self.trail.clear();
        self.states.clear();
        self.states.push(State::default());
        let (mut exact, mut ahead) = (true, edges);
        // The most that the edges from behind to ahead can make one state gain on another.
        let mut stake = 0;
        for index in 0..self.members.len() {
            let mention = self.members[index];
            let (arriving, rest) = ahead.split_at(ahead.iter().take_while(|e| e.later == mention).count());
            ahead = rest;
            stake += reduced.nodes[mention as usize].stake;
            stake -= arriving.iter().map(|edge| edge.coupling.stake()).sum::<i64>();
            let seat_of = |edge: &Edge| self.seats.iter().position(|&seated| seated == edge.earlier);
            self.arrivals.clear();
            self.arrivals.extend(arriving.iter().filter_map(|edge| Some((seat_of(edge)?, edge.coupling))));
            exact &= self.arrivals.len() == arriving.len() && reduced.of(mention).len() <= MOST_ALTERNATIVES;
            self.expand(reduced, mention);
            self.seats.push(mention);
            self.seats.retain(|&seated| reduced.nodes[seated as usize].matters_after(mention));
            self.seats.truncate(SEATS);
            exact &= self.select(stake, most);
        }
        self.retrace(reduced, decisions);
        exact
    }

    fn expand(&mut self, reduced: &Reduced, mention: u32) {
        let node = &reduced.nodes[mention as usize];
        self.successors.clear();
        let first_in_trail = self.trail.len().saturating_sub(self.states.len()) as u32;
        for (state, previous) in self.states.iter().zip(first_in_trail..) {
            let mut seated = [Seated::default(); SEATS];
            let mut concepts = [0; SEATS];
            for (seat, &holder) in self.seats.iter().enumerate() {
                seated[seat] = state.seating.get(seat);
                concepts[seat] = reduced.of(holder)[seated[seat].alternative].concept;
            }
            for (rank, alternative) in reduced.of(mention).iter().enumerate().take(MOST_ALTERNATIVES) {
                let may_join = |&seat: &usize| {
                    let holder = &reduced.nodes[self.seats[seat] as usize];
                    seated[seat].side == seat
                        && concepts[seat] == alternative.concept
                        && holder.group == node.group
                        && holder.last_cluster_edge >= mention
                };
                let open_seats = if node.is_frustrated { self.seats.len() } else { 0 };
                for side in (0..open_seats).filter(may_join).chain([NEW_SIDE]) {
                    let mut values = alternative.values;
                    for &(seat, coupling) in &self.arrivals {
                        let scores = match coupling {
                            Coupling::Scope(scores) => scores[seated[seat].scope],
                            Coupling::Cluster(scores) if seated[seat].side == side => scores,
                            Coupling::Cluster(_) if node.is_frustrated => continue,
                            Coupling::Cluster(scores) if concepts[seat] == alternative.concept => scores,
                            Coupling::Cluster(_) => continue,
                        };
                        values = std::array::from_fn(|scope| values[scope] + scaled(scores[scope]));
                    }
                    let best = best_scope(values);
                    let scopes = if node.last_scope_edge > mention { 0..3 } else { best..best + 1 };
                    for scope in scopes.filter(|&scope| is_alive(values[scope])) {
                        let newest = Seated { alternative: rank, side, scope };
                        let joined = self.seats.get(side).copied().unwrap_or(mention);
                        self.successors.push(State {
                            seating: reseat(reduced, &self.seats, &seated, mention, newest),
                            value: state.value + values[scope],
                            previous,
                            decision: Decision {
                                choice: alternative.choice,
                                scope: scope as u8,
                                side: joined,
                            },
                        });
                    }
                }
            }
        }
    }

    /// Keeps the best successor for each seating. False if more than `most` could still win.
    fn select(&mut self, stake: i64, most: usize) -> bool {
        let top = self.successors.iter().map(|state| state.value).max().unwrap_or(0);
        self.successors.retain(|state| state.value >= top - stake);
        self.successors.sort_by_key(|state| (state.seating, Reverse(state.value)));
        self.successors.dedup_by_key(|state| state.seating);
        let fits = self.successors.len() <= most;
        if !fits {
            self.successors.sort_by_key(|state| (Seating::default(), Reverse(state.value)));
            self.successors.truncate(most);
        }
        std::mem::swap(&mut self.states, &mut self.successors);
        for state in &mut self.states {
            state.value -= top;
            self.trail.push((state.previous, state.decision));
        }
        fits
    }

    /// No seat is left after the last mention, so one state is, at the end of the trail.
    fn retrace(&self, reduced: &Reduced, decisions: &mut [Decision]) {
        let mut place = self.trail.len() - 1;
        for &mention in self.members.iter().rev() {
            decisions[mention as usize] = self.trail[place].1;
            place = self.trail[place].0 as usize;
        }
        for &mention in &self.members {
            let joined = decisions[mention as usize].side;
            decisions[mention as usize].side = match reduced.nodes[mention as usize].is_frustrated {
                true if joined == mention => mention + 1,
                true => decisions[joined as usize].side,
                false => 0,
            };
        }
    }
}

impl Node {
    fn matters_after(&self, mention: u32) -> bool {
        self.last_cluster_edge.max(self.last_scope_edge) > mention
    }
}

/// The seating after `mention`, which forgets whatever no edge ahead can see.
fn reseat(reduced: &Reduced, seats: &[u32], seated: &[Seated], mention: u32, newest: Seated) -> Seating {
    let (mut seating, mut seat) = (Seating::default(), 0);
    let mut renamed = [None; SEATS + 1];
    for (&holder, old) in seats.iter().zip(seated).chain([(&mention, &newest)]) {
        let node = &reduced.nodes[holder as usize];
        if !node.matters_after(mention) || seat == SEATS {
            continue;
        }
        let mut new = Seated { alternative: 0, side: seat, scope: 0 };
        if node.last_cluster_edge > mention {
            new.alternative = old.alternative;
            new.side = *renamed[old.side].get_or_insert(seat);
        }
        if node.last_scope_edge > mention {
            new.scope = old.scope;
        }
        seating.set(seat, new);
        seat += 1;
    }
    seating
}
