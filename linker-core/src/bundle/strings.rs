//! A front-coded list of strings.

use std::ops::Range;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

const BLOCK: usize = 16;
/// Far above any title or description. It bounds what a forged section can make each look-up cost.
const LONGEST_STRING: usize = 4096;

/// Each string is stored as the length that it shares with the one before, the rest, and a line feed.
#[derive(Serialize, Deserialize)]
pub struct StoredStrings<'a> {
    /// Little-endian `u32` offsets of each block's first string.
    blocks: &'a [u8],
    data: &'a [u8],
}

pub struct Strings {
    blocks: Bytes,
    data: Bytes,
}

impl Strings {
    /// `stored` must point into `section`.
    pub fn new(section: &Bytes, stored: StoredStrings) -> Self {
        Self { blocks: section.slice_ref(stored.blocks), data: section.slice_ref(stored.data) }
    }

    pub fn open(bundle: &super::Bundle, name: &str) -> Result<Self, crate::Error> {
        let section = bundle.section(name)?;
        Ok(Self::new(section, super::decode(name, section)?))
    }

    /// `None` past the end, and for an empty string.
    pub fn get(&self, index: usize) -> Option<String> {
        let (mut rest, mut string) = (self.block(index / BLOCK)?, Vec::with_capacity(64));
        for _ in 0..=index % BLOCK {
            rest = read_next(rest, &mut string)?;
        }
        String::from_utf8(string).ok().filter(|string| !string.is_empty())
    }

    /// Visits the strings of a sorted range, from a little before the first that is not `is_before`, for as
    /// long as `visit` returns true.
    pub fn seek(
        &self,
        range: Range<usize>,
        mut is_before: impl FnMut(&str) -> bool,
        mut visit: impl FnMut(usize, &str) -> bool,
    ) -> Option<()> {
        let (mut low, mut high) = (range.start / BLOCK, range.end.div_ceil(BLOCK));
        let mut string = Vec::with_capacity(64);
        while low + 1 < high {
            let middle = low.midpoint(high);
            read_next(self.block(middle)?, &mut string)?;
            *if is_before(str::from_utf8(&string).ok()?) { &mut low } else { &mut high } = middle;
        }
        let mut rest = self.block(low)?;
        for index in low * BLOCK..range.end {
            rest = read_next(rest, &mut string)?;
            if index >= range.start && !visit(index, str::from_utf8(&string).ok()?) {
                break;
            }
        }
        Some(())
    }

    fn block(&self, block: usize) -> Option<&[u8]> {
        self.data.get(u32::from_le_bytes(*self.blocks.as_chunks().0.get(block)?) as usize..)
    }

    #[cfg(feature = "write")]
    pub fn write<S: AsRef<str>>(strings: impl IntoIterator<Item = S>) -> Vec<u8> {
        let (mut blocks, mut data, mut previous) = (Vec::new(), Vec::new(), Vec::new());
        for (index, string) in strings.into_iter().enumerate() {
            let string = string.as_ref().replace('\n', " ").into_bytes();
            if index % BLOCK == 0 {
                blocks.extend((data.len() as u32).to_le_bytes());
                previous.clear();
            }
            let shared = previous.iter().zip(&string).take(255).take_while(|(a, b)| a == b).count();
            data.push(shared as u8);
            data.extend(&string[shared..]);
            data.push(b'\n');
            previous = string;
        }
        super::encode(&StoredStrings { blocks: &blocks, data: &data })
    }
}

/// Turns `string` into the one that follows it at the start of `data`, and returns the data after that.
fn read_next<'a>(data: &'a [u8], string: &mut Vec<u8>) -> Option<&'a [u8]> {
    let (&shared, tail) = data.split_first()?;
    let length = tail.iter().take(LONGEST_STRING).position(|&byte| byte == b'\n')?;
    string.truncate(shared.into());
    string.extend_from_slice(&tail[..length]);
    Some(&tail[length + 1..])
}
