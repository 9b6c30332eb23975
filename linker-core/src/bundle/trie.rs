//! Reads the maps that the `fst` crate writes.
//!
//! The crate's own reader panics on forged bytes, and decodes all of a node to follow one transition.
//! This one checks every access, so that damage only makes keys go missing.

use bytes::Bytes;

use super::touch;
use crate::Error;

const VERSION: u64 = 3;
/// The bytes that a node with one transition can name in its first six bits, from 1 on.
const COMMON_INPUTS: &[u8; 63] = b"te/oasripcnw.hlm-du012g=:bf3y5&_4v9678k%?xCDASFIBEjPTzRNM+LOqHG";
/// A node with more transitions than this has a table by input byte.
const MOST_UNINDEXED: usize = 32;
/// The address of the final node that has no transitions.
const LEAF: u32 = 0;

/// A map from byte strings to 32-bit values.
pub struct Trie {
    bytes: Bytes,
    root: u32,
    keys: u32,
}

/// A position after some prefix of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cursor {
    /// The address of the node's last byte. Nodes are read backward.
    node: u32,
    output: u32,
}

/// The layout of a node with any number of transitions.
struct Fork {
    count: usize,
    /// Where its inputs start; the first transition's is last, as are its address and its output.
    inputs: usize,
    address_bytes: usize,
    output_bytes: usize,
    is_final: bool,
}

impl Trie {
    pub fn open(section: &str, bytes: Bytes) -> Result<Self, Error> {
        let word = |at: Option<usize>| Some(u64::from_le_bytes(*bytes.get(at?..)?.first_chunk()?));
        let from_end = |back| u32::try_from(word(bytes.len().checked_sub(back))?).ok();
        match (word(Some(0)), from_end(20), from_end(12)) {
            (Some(VERSION), Some(keys), Some(root)) if root.max(keys / 64) as usize <= bytes.len() => {
                Ok(Self { bytes, root, keys })
            }
            _ => Err(Error::damaged(section, "it is not an fst")),
        }
    }

    pub fn keys(&self) -> u32 {
        self.keys
    }

    #[inline]
    pub fn root(&self) -> Cursor {
        Cursor { node: self.root, output: 0 }
    }

    /// Reads on through `bytes`; `None` if no key goes that way.
    #[inline(always)]
    pub fn advance(&self, mut cursor: Cursor, bytes: &[u8]) -> Option<Cursor> {
        for &byte in bytes {
            let state = self.byte(cursor.node as usize)?;
            cursor = if state & 0x80 != 0 {
                let (input, at) = self.only_input(cursor, state)?;
                if input != byte {
                    return None;
                }
                self.follow_only(cursor, state, at)?
            } else {
                let fork = self.fork(cursor, state)?;
                self.follow(cursor, &fork, self.find(&fork, byte)?)?
            };
        }
        Some(cursor)
    }

    /// [`Trie::advance`] from the root for many keys. They go a byte at a time together, so that their cache
    /// misses overlap instead of each waiting for the one before. An empty key gives `None`.
    pub fn advance_each<'k>(&self, keys: impl Iterator<Item = &'k [u8]>) -> Vec<Option<Cursor>> {
        const TOGETHER: usize = 64;
        let mut keys = keys.enumerate();
        let (mut ends, mut walks) = (Vec::with_capacity(keys.size_hint().0), Vec::with_capacity(TOGETHER));
        loop {
            while walks.len() < TOGETHER
                && let Some((index, key)) = keys.next()
            {
                ends.push(None);
                walks.push((index, key, self.root()));
            }
            if walks.is_empty() {
                return ends;
            }
            touch(walks.iter().map(|walk| self.bytes.get(walk.2.node as usize)));
            walks.retain_mut(|(index, key, cursor)| {
                let Some(next) =
                    key.split_off_first().and_then(|byte| self.advance(*cursor, std::slice::from_ref(byte)))
                else {
                    return false;
                };
                *cursor = next;
                if key.is_empty() {
                    ends[*index] = Some(next);
                }
                !key.is_empty()
            });
        }
    }

    /// The value of the key that ends at the cursor.
    #[inline]
    pub fn value(&self, cursor: Cursor) -> Option<u32> {
        if cursor.node == LEAF {
            return Some(cursor.output);
        }
        let fork =
            self.fork(cursor, self.byte(cursor.node as usize).filter(|state| state & 0xc0 == 0x40)?)?;
        Some(cursor.output.wrapping_add(self.number(fork.start(), fork.output_bytes)?))
    }

    #[inline]
    pub fn get(&self, key: &[u8]) -> Option<u32> {
        self.value(self.advance(self.root(), key)?)
    }

    /// Each byte that some key has next, in order, and the cursor after it.
    pub fn branches(&self, cursor: Cursor) -> impl Iterator<Item = (u8, Cursor)> {
        let state = self.byte(cursor.node as usize);
        let only = state.filter(|state| state & 0x80 != 0).and_then(|state| {
            let (input, at) = self.only_input(cursor, state)?;
            Some((input, self.follow_only(cursor, state, at)?))
        });
        let fork = state.filter(|state| state & 0x80 == 0).and_then(|state| self.fork(cursor, state));
        let several = (0..fork.as_ref().map_or(0, |fork| fork.count)).map_while(move |index| {
            let fork = fork.as_ref()?;
            Some((self.byte(fork.inputs + fork.count - 1 - index)?, self.follow(cursor, fork, index)?))
        });
        only.into_iter().chain(several)
    }

    /// The key with a value, in a map whose values rise with its keys.
    pub fn key_of(&self, value: u32) -> Option<Vec<u8>> {
        let (mut key, mut cursor) = (Vec::new(), self.root());
        // Addresses fall along every path, so this ends.
        while self.value(cursor) != Some(value) {
            let byte;
            (byte, cursor) = self.branches(cursor).take_while(|(_, next)| next.output <= value).last()?;
            key.push(byte);
        }
        Some(key)
    }

    /// The header is never a node, so this also refuses [`LEAF`].
    #[inline]
    fn byte(&self, at: usize) -> Option<u8> {
        self.bytes.get(at).copied().filter(|_| at != LEAF as usize)
    }

    /// A little-endian number of up to four bytes. The footer leaves room to read four at any node.
    #[inline]
    fn number(&self, at: usize, size: usize) -> Option<u32> {
        let word = u32::from_le_bytes(*self.bytes.get(at..)?.first_chunk()?);
        Some(word & ((1_u64 << (8 * size.min(4))) - 1) as u32)
    }

    /// The transition's target is `delta` bytes before the node's `start`.
    #[inline]
    fn step(cursor: Cursor, start: usize, delta: u32, output: u32) -> Option<Cursor> {
        let node = if delta == 0 { LEAF } else { (start as u32).checked_sub(delta)? };
        Some(Cursor { node, output: cursor.output.wrapping_add(output) })
    }

    /// The input of a node with one transition, and the lowest address read.
    #[inline]
    fn only_input(&self, cursor: Cursor, state: u8) -> Option<(u8, usize)> {
        let at = cursor.node as usize;
        match COMMON_INPUTS.get(usize::from(state & 0x3f).wrapping_sub(1)) {
            Some(&input) => Some((input, at)),
            None => Some((self.byte(at - 1)?, at - 1)),
        }
    }

    #[inline]
    fn follow_only(&self, cursor: Cursor, state: u8, at: usize) -> Option<Cursor> {
        if state & 0x40 != 0 {
            return Some(Cursor { node: at as u32 - 1, ..cursor });
        }
        let sizes = usize::from(self.byte(at - 1)?);
        let start = (at - 1).checked_sub((sizes >> 4) + (sizes & 15))?;
        Self::step(
            cursor,
            start,
            self.number(start + (sizes & 15), sizes >> 4)?,
            self.number(start, sizes & 15)?,
        )
    }

    #[inline]
    fn fork(&self, cursor: Cursor, state: u8) -> Option<Fork> {
        let (mut at, mut count) = (cursor.node as usize - 1, usize::from(state & 0x3f));
        if count == 0 {
            count = match self.byte(at)? {
                1 => 256,
                count => count.into(),
            };
            at -= 1;
        }
        let sizes = usize::from(self.byte(at)?);
        let inputs = at.checked_sub(count + if count > MOST_UNINDEXED { 256 } else { 0 })?;
        let fork = Fork {
            count,
            inputs,
            address_bytes: sizes >> 4,
            output_bytes: sizes & 15,
            is_final: state & 0x40 != 0,
        };
        (fork.body_bytes() <= inputs).then_some(fork)
    }

    #[inline]
    fn find(&self, fork: &Fork, byte: u8) -> Option<usize> {
        if fork.count > MOST_UNINDEXED {
            return Some(usize::from(*self.bytes.get(fork.inputs + fork.count + usize::from(byte))?))
                .filter(|&index| index < fork.count);
        }
        let matches = |at: usize| {
            let sixteen = wide::u8x16::from_array(*self.bytes.get(at..)?.first_chunk()?);
            Some(sixteen.simd_eq(wide::u8x16::splat(byte)).to_bitmask())
        };
        let more = if fork.count > 16 { matches(fork.inputs + 16)? << 16 } else { 0 };
        fork.count.checked_sub(1 + (matches(fork.inputs)? | more).trailing_zeros() as usize)
    }

    #[inline]
    fn follow(&self, cursor: Cursor, fork: &Fork, index: usize) -> Option<Cursor> {
        let delta = self.number(fork.inputs - (index + 1) * fork.address_bytes, fork.address_bytes)?;
        let output = self.number(
            fork.inputs - fork.count * fork.address_bytes - (index + 1) * fork.output_bytes,
            fork.output_bytes,
        )?;
        Self::step(cursor, fork.start(), delta, output)
    }
}

impl Fork {
    /// Before the inputs lie the addresses, the outputs and the final output.
    #[inline]
    fn body_bytes(&self) -> usize {
        self.count * (self.address_bytes + self.output_bytes) + usize::from(self.is_final) * self.output_bytes
    }

    #[inline]
    fn start(&self) -> usize {
        self.inputs - self.body_bytes()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn random_map(random: &mut fastrand::Rng) -> (BTreeMap<Vec<u8>, u32>, Vec<u8>) {
        let (alphabet, count) = (random.u8(1..), random.usize(..1500));
        let keys: std::collections::BTreeSet<Vec<u8>> = (0..count)
            .map(|_| (0..random.usize(..7)).map(|_| random.u8(..=alphabet).wrapping_add(b'a')).collect())
            .collect();
        let gap = random.u32(1..100_000);
        let map: BTreeMap<_, _> = keys.into_iter().zip((0..).map(|index| index * gap)).collect();
        let bytes = fst::Map::from_iter(map.iter().map(|(key, &value)| (key, value.into())))
            .unwrap()
            .into_fst()
            .into_inner();
        (map, bytes)
    }

    fn list(trie: &Trie, cursor: Cursor, key: Vec<u8>, all: &mut Vec<(Vec<u8>, u32)>) {
        all.extend(trie.value(cursor).map(|value| (key.clone(), value)));
        trie.branches(cursor).for_each(|(byte, next)| list(trie, next, [&key[..], &[byte]].concat(), all));
    }

    #[test]
    fn reads_what_the_fst_crate_writes() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..40 {
            let (map, bytes) = random_map(&mut random);
            let (trie, mut all) = (Trie::open("test", bytes.into()).unwrap(), Vec::new());
            list(&trie, trie.root(), Vec::new(), &mut all);
            assert_eq!(all, Vec::from_iter(map.clone()));
            let ends = trie.advance_each(map.keys().map(Vec::as_slice));
            assert!(
                map.keys()
                    .zip(ends)
                    .all(|(key, end)| key.is_empty() || end == trie.advance(trie.root(), key))
            );
            for (key, &value) in &map {
                let other = [&key[..key.len() / 2], &[random.u8(..)]].concat();
                assert_eq!((trie.get(key), trie.get(&other)), (Some(value), map.get(&other).copied()));
                assert_eq!(trie.key_of(value).as_ref(), Some(key));
            }
        }
    }

    #[test]
    fn damage_loses_keys_and_never_panics() {
        let (mut random, mut lost) = (fastrand::Rng::with_seed(2), 0);
        for _ in 0..200 {
            let (map, mut bytes) = random_map(&mut random);
            for _ in 0..bytes.len() / 20 {
                let at = random.usize(..bytes.len());
                bytes[at] = random.u8(..);
            }
            let Ok(trie) = Trie::open("test", bytes.into()) else { continue };
            lost += map
                .iter()
                .filter(|&(key, &value)| trie.get(key) != Some(value) || trie.key_of(value).is_none())
                .count();
        }
        assert!(lost > 0);
    }
}
