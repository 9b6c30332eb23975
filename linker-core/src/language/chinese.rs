//! Splits Chinese into words along the most probable path, and folds traditional characters to simplified.

use serde::{Deserialize, Serialize};

use super::Cost;
use crate::Error;
use crate::bundle::decode;
use crate::text::Segmenter;

pub const SEGMENTER_SECTION: &str = "segmenter";
/// The most characters in a word of the dictionary.
pub const LONGEST_WORD: usize = 12;

/// Characters from this one to the end of the unified ideographs have a code; rarer ones stand alone.
const FIRST_CODED: u32 = 0x3400;
const CODES: usize = 0xa000 - FIRST_CODED as usize;
/// A longer run is segmented in overlapping windows, so that it needs no allocation.
const WINDOW: usize = 96;
const UNKNOWN_CHARACTER: Cost = Cost::nats(19);

/// What a character costs in each part of a name that the dictionary lacks.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct NameCosts {
    /// In a transliterated name.
    pub foreign: Cost,
    pub surname: Cost,
    pub given: Cost,
}

impl NameCosts {
    pub const NEVER: Self = Self { foreign: Cost::NEVER, surname: Cost::NEVER, given: Cost::NEVER };
}

/// The section. Nodes of the trie are in breadth-first order, and the first ones are the characters.
#[derive(Serialize, Deserialize)]
pub struct Chinese {
    /// By code: what to add to it for the simplified form.
    folds: Vec<i16>,
    names: Vec<NameCosts>,
    /// The cost of a word being an unknown foreign name, and an unknown Chinese person.
    openings: [Cost; 2],
    /// By node: its last character, and the cost of the word that ends there.
    labels: Vec<u16>,
    costs: Vec<Cost>,
    /// Stored as each node's number of children; in memory, where they end.
    children: Vec<u32>,
}

fn code(character: char) -> u16 {
    u32::from(character).wrapping_sub(FIRST_CODED).min(CODES as u32) as u16
}

impl Chinese {
    pub fn open(section: &[u8]) -> Result<Self, Error> {
        let mut chinese: Self = decode(SEGMENTER_SECTION, section)?;
        let mut end = CODES as u32;
        for children in &mut chinese.children {
            end = end.saturating_add(*children);
            *children = end;
        }
        let nodes = [chinese.labels.len(), chinese.costs.len(), chinese.children.len()];
        if nodes != [end as usize; 3] || [chinese.folds.len(), chinese.names.len()] != [CODES; 2] {
            return Err(Error::damaged(SEGMENTER_SECTION, "its tables differ in length"));
        }
        Ok(chinese)
    }

    pub fn fold(&self, character: char) -> char {
        let step = self.folds.get(usize::from(code(character))).copied().unwrap_or(0);
        char::from_u32(u32::from(character).wrapping_add_signed(step.into())).unwrap_or(character)
    }

    pub fn name_costs(&self, character: char) -> NameCosts {
        self.names_of(code(character))
    }

    #[inline]
    fn names_of(&self, code: u16) -> NameCosts {
        self.names.get(usize::from(code)).copied().unwrap_or(NameCosts::NEVER)
    }

    #[inline]
    fn child(&self, node: usize, code: u16) -> Option<usize> {
        let end = *self.children.get(node)? as usize;
        let start = node.checked_sub(1).map_or(CODES, |before| self.children[before] as usize);
        self.labels[start..end].binary_search(&code).ok().map(|index| start + index)
    }

    /// For each position, the length of the first word on the cheapest path from there.
    fn best_lengths(&self, codes: &[u16]) -> [u8; WINDOW] {
        let [foreign_opening, person_opening] = self.openings.map(Cost::wide);
        let (mut totals, mut lengths) = ([0; WINDOW + 1], [1; WINDOW]);
        // The cheapest path from the next position that starts inside a foreign name, and that name's length.
        let mut foreign = (u32::MAX / 2, 0);
        for (start, &first) in codes.iter().enumerate().rev() {
            let coded = usize::from(first) < CODES;
            let alone = if coded { self.costs[usize::from(first)] } else { Cost::NEVER };
            let mut best = (alone.min(UNKNOWN_CHARACTER).wide() + totals[start + 1], 1);
            let mut offer =
                |cost: u32, length: usize| best = best.min((cost + totals[start + length], length));

            let mut node = coded.then_some(usize::from(first));
            for (length, &next) in (2..=LONGEST_WORD).zip(&codes[start + 1..]) {
                node = node.and_then(|node| self.child(node, next));
                let Some(node) = node else { break };
                offer(self.costs[node].wide(), length);
            }
            let names = self.names_of(first);
            if names.surname != Cost::NEVER {
                let mut cost = person_opening + names.surname.wide();
                for (length, &next) in (2..=3).zip(&codes[start + 1..]) {
                    cost += self.names_of(next).given.wide();
                    offer(cost, length);
                }
            }
            let continued = (foreign.0 + names.foreign.wide(), foreign.1 + 1);
            best = best.min((foreign_opening + continued.0, continued.1));
            foreign = continued.min((names.foreign.wide() + totals[start + 1], 1));
            (totals[start], lengths[start]) = (best.0, best.1 as u8);
        }
        lengths
    }
}

impl Segmenter for Chinese {
    fn segment(&self, run: &str, folded: &mut String, lengths: &mut Vec<u8>) {
        let (mut codes, mut filled) = ([0; WINDOW], 0);
        let mut characters = run.chars().map(|character| self.fold(character)).peekable();
        while let Some(character) = characters.next() {
            folded.push(character);
            codes[filled] = code(character);
            filled += 1;
            let is_last = characters.peek().is_none();
            if is_last || filled == WINDOW {
                let best = self.best_lengths(&codes[..filled]);
                let mut done = 0;
                while done < if is_last { filled } else { WINDOW - 2 * LONGEST_WORD } {
                    lengths.push(best[done]);
                    done += usize::from(best[done]);
                }
                codes.copy_within(done..filled, 0);
                filled -= done;
            }
        }
    }
}

#[cfg(any(test, feature = "write"))]
impl Chinese {
    /// The section. `words` are folded; characters without a code are left out everywhere.
    pub fn write(
        folds: impl IntoIterator<Item = (char, char)>,
        name_costs: impl Fn(char) -> NameCosts,
        openings: [Cost; 2],
        words: impl IntoIterator<Item = (impl AsRef<str>, Cost)>,
    ) -> Vec<u8> {
        let is_coded = |&code: &u16| usize::from(code) < CODES;
        let mut nodes: std::collections::BTreeMap<(usize, Vec<u16>), (Cost, u32)> =
            (0..CODES as u16).map(|code| ((1, vec![code]), (Cost::NEVER, 0))).collect();
        for (word, cost) in words {
            let codes: Vec<u16> = word.as_ref().chars().map(code).collect();
            if (1..=LONGEST_WORD).contains(&codes.len()) && codes.iter().all(is_coded) {
                let prefix = |length: usize| (length, codes[..length].to_vec());
                for length in 2..=codes.len() {
                    if let std::collections::btree_map::Entry::Vacant(node) = nodes.entry(prefix(length)) {
                        node.insert((Cost::NEVER, 0));
                        nodes.entry(prefix(length - 1)).and_modify(|parent| parent.1 += 1);
                    }
                }
                nodes.entry(prefix(codes.len())).and_modify(|node| node.0 = cost.min(node.0));
            }
        }
        let mut steps = vec![0; CODES];
        for pair in folds.into_iter().map(|(from, to)| [from, to].map(code)) {
            if pair.iter().all(is_coded) {
                steps[usize::from(pair[0])] = pair[1] as i16 - pair[0] as i16;
            }
        }
        let stored = Self {
            folds: steps,
            names: (FIRST_CODED..).take(CODES).filter_map(char::from_u32).map(name_costs).collect(),
            openings,
            labels: nodes
                .keys()
                .map(|(length, codes)| if *length == 1 { 0 } else { codes[length - 1] })
                .collect(),
            costs: nodes.values().map(|node| node.0).collect(),
            children: nodes.values().map(|node| node.1).collect(),
        };
        postcard::to_allocvec(&stored).expect("postcard writes these types")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Document, phrase_key};

    fn section() -> Vec<u8> {
        let names = |character| {
            let within = |set: &str| if set.contains(character) { Cost::nats(4) } else { Cost::NEVER };
            NameCosts { foreign: within("布鲁诺夫"), surname: within("赵"), given: within("晓芸") }
        };
        let words = [("发展", 7), ("中", 5), ("中国", 6), ("国家", 6), ("家", 8), ("说", 5), ("诺", 12)];
        let words = words.map(|(word, nats)| (word, Cost::nats(nats)));
        Chinese::write([('國', '国'), ('發', '发')], names, [Cost::nats(6); 2], words)
    }

    fn words<'t>(text: &'t str, chinese: &Chinese) -> Vec<&'t str> {
        let document = Document::new(text, Some(chinese));
        (0..document.tokens.len()).map(|token| &text[document.span(token..token + 1)]).collect()
    }

    #[test]
    fn a_name_across_two_words_is_no_word_in_either_script() {
        let chinese = Chinese::open(&section()).unwrap();
        assert_eq!(words("发展中国家", &chinese), ["发展", "中", "国家"]);
        assert_eq!(words("發展中國家，中國", &chinese), ["發展", "中", "國家", "，", "中國"]);
        assert_eq!(phrase_key("中國", Some(&chinese)), "中国");
    }

    #[test]
    fn keeps_unknown_names_whole() {
        let chinese = Chinese::open(&section()).unwrap();
        assert_eq!(words("赵晓芸说布鲁诺夫说𠀀", &chinese), ["赵晓芸", "说", "布鲁诺夫", "说", "𠀀"]);
    }

    #[test]
    fn a_long_run_splits_like_its_parts() {
        let chinese = Chinese::open(&section()).unwrap();
        assert_eq!(words(&"发展中国家".repeat(200), &chinese), ["发展", "中", "国家"].repeat(200));
        let name = "布".repeat(1000);
        assert_eq!(words(&name, &chinese).concat(), name);
    }

    #[test]
    fn a_damaged_section_is_refused_or_still_covers_the_text() {
        let (section, mut random) = (section(), fastrand::Rng::with_seed(3));
        for _ in 0..100 {
            let mut damaged = section.clone();
            for _ in 0..20 {
                damaged[random.usize(..section.len())] = random.u8(..128);
            }
            if let Ok(chinese) = Chinese::open(&damaged) {
                assert_eq!(words("赵晓芸说發展中國家", &chinese).concat(), "赵晓芸说發展中國家");
            }
        }
    }
}
