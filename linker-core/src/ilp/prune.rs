//! Drops the choices and scopes that some optimum does without.

use super::{Choice, Program, highest};

/// A score in the unit of [`Alternative::values`].
pub fn scaled(score: impl Into<i64>) -> i64 {
    score.into() << 16
}

/// The value of a scope that is ruled out. It stays far below any other when scores are added to it.
const DEAD: i64 = i64::MIN / 4;

pub fn is_alive(value: i64) -> bool {
    value > DEAD / 2
}

/// A choice that is still in the running.
#[derive(Clone, Copy)]
pub struct Alternative {
    pub choice: u32,
    pub concept: u32,
    /// The scaled score by scope, less the concept's rank in its mention, which breaks ties.
    pub values: [i64; 3],
}

/// Bounds on what a mention's pairs can change.
#[derive(Clone, Copy, Default)]
pub struct Slack {
    /// The most that it loses by changing its scope.
    pub scope: i64,
    /// The most that it loses by leaving its cluster.
    pub cluster: i64,
}

/// Prunes a group: the mentions that cluster pairs connect.
///
/// A *leader* is a concept that is some member's best in a scope that this member may take. Another concept
/// goes if one leader beats it in every member that has it: renaming it keeps every cluster legal.
#[derive(Default)]
pub struct Pruner {
    leaders: Vec<u32>,
    /// The other concepts, each with one bit for each leader that has beaten it everywhere so far.
    rivals: Vec<(u32, u32)>,
    /// The scores of each leader in the member at hand.
    leading: Vec<(usize, [i32; 3])>,
}

/// Past this many leaders or rivals the searches would not be linear, so the group keeps its concepts.
const MOST_LEADERS: usize = u32::BITS as usize;
const MOST_RIVALS: usize = 64;

/// A member of a group.
pub struct Member<'a> {
    first: u32,
    choices: &'a [Choice],
    slack: Slack,
    best: i32,
}

impl<'a> Member<'a> {
    pub fn new(program: &'a Program, mention: u32, slack: Slack) -> Self {
        let range = program.choices_of(mention);
        let choices = &program.choices[range.start as usize..range.end as usize];
        let best = choices.iter().map(|choice| highest(choice.scores)).max().unwrap_or(0);
        Self { first: range.start, choices, slack, best }
    }

    /// The scopes in which no move of this mention alone is sure to beat `choice`.
    fn open_scopes(&self, choice: &Choice) -> [bool; 3] {
        let floor = i64::from(highest(choice.scores)).max(i64::from(self.best) - self.slack.cluster);
        choice.scores.map(|score| i64::from(score) >= floor - self.slack.scope)
    }

    fn leaders(&self) -> impl Iterator<Item = u32> {
        (0..3).filter_map(|scope| {
            let best = self.choices.iter().max_by_key(|choice| (choice.scores[scope], !choice.concept))?;
            Some(best.concept).filter(|_| self.may_take(scope))
        })
    }

    fn may_take(&self, scope: usize) -> bool {
        self.choices.iter().any(|choice| self.open_scopes(choice)[scope])
    }
}

impl Pruner {
    /// Finds the concepts that the group can do without. [`Self::keep`] then answers for its members.
    pub fn survey(&mut self, members: &[Member]) {
        self.leaders.clear();
        self.rivals.clear();
        for leader in members.iter().flat_map(Member::leaders) {
            if !self.leaders.contains(&leader) {
                if self.leaders.len() == MOST_LEADERS {
                    return self.leaders.clear();
                }
                self.leaders.push(leader);
            }
        }
        if members.len() == 1 || self.leaders.len() == 1 {
            return;
        }
        if !members.iter().all(|member| self.compare(member)) {
            self.leaders.clear();
        }
    }

    /// False if there are too many rivals.
    fn compare(&mut self, member: &Member) -> bool {
        let leader_of = |choice: &Choice| self.leaders.iter().position(|&leader| leader == choice.concept);
        self.leading.clear();
        self.leading.extend(member.choices.iter().filter_map(|c| Some((leader_of(c)?, c.scores))));
        for choice in member.choices {
            let open = member.open_scopes(choice);
            if open == [false; 3] || leader_of(choice).is_some() {
                continue;
            }
            let mut winners = 0;
            for &(leader, scores) in &self.leading {
                let beats = |s: usize| (scores[s], choice.concept) > (choice.scores[s], self.leaders[leader]);
                winners |= u32::from((0..3).all(|scope| !open[scope] || beats(scope))) << leader;
            }
            match self.rivals.iter().position(|rival| rival.0 == choice.concept) {
                Some(rival) => self.rivals[rival].1 &= winners,
                None if self.rivals.len() == MOST_RIVALS => return false,
                None => self.rivals.push((choice.concept, winners)),
            }
        }
        true
    }

    /// Appends a member's alternatives, by rising concept.
    pub fn keep(&self, member: &Member, alternatives: &mut Vec<Alternative>) {
        let start = alternatives.len();
        for (choice, index) in member.choices.iter().zip(member.first..) {
            let needed = self.leaders.is_empty()
                || self.leaders.contains(&choice.concept)
                || self.rivals.contains(&(choice.concept, 0));
            if !needed {
                continue;
            }
            let open = member.open_scopes(choice);
            if open != [false; 3] {
                let values = std::array::from_fn(|s| if open[s] { scaled(choice.scores[s]) } else { DEAD });
                alternatives.push(Alternative { choice: index, concept: choice.concept, values });
            }
        }
        alternatives[start..].sort_unstable_by_key(|alternative| alternative.concept);
        for (alternative, rank) in alternatives[start..].iter_mut().zip(0..) {
            alternative.values = alternative.values.map(|value| value - rank);
        }
    }
}
