//! Converts between a text's bytes and the units that files and JavaScript count in.

use std::ops::Range;

/// Bytes between two stored counts: the most that one conversion scans.
const BLOCK: usize = 32;

/// An index over one text, built in one pass, that converts offsets in any order.
pub struct Offsets<'a> {
    text: &'a [u8],
    /// The least first byte of a character that counts twice.
    doubled: u8,
    /// The units before each block. Empty for ASCII, where units are bytes.
    before: Vec<usize>,
}

impl<'a> Offsets<'a> {
    pub fn code_points(text: &'a str) -> Self {
        Self::new(text, u8::MAX)
    }

    pub fn utf16(text: &'a str) -> Self {
        Self::new(text, 0xF0)
    }

    fn new(text: &'a str, doubled: u8) -> Self {
        let mut offsets = Self { text: text.as_bytes(), doubled, before: Vec::new() };
        if !text.is_ascii() {
            let mut units = 0;
            offsets.before.push(0);
            for block in text.as_bytes().chunks_exact(BLOCK) {
                units += offsets.count(block);
                offsets.before.push(units);
            }
        }
        offsets
    }

    #[inline]
    fn count(&self, bytes: &[u8]) -> usize {
        bytes.iter().map(|&byte| usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= self.doubled)).sum()
    }

    /// The units before a byte offset.
    #[inline]
    pub fn unit(&self, byte: usize) -> usize {
        match self.before.get(byte / BLOCK) {
            Some(before) => before + self.count(&self.text[byte - byte % BLOCK..byte]),
            None => byte,
        }
    }

    /// The units of the whole text.
    pub fn total(&self) -> usize {
        self.unit(self.text.len())
    }

    pub fn units(&self, bytes: &Range<usize>) -> Range<usize> {
        self.unit(bytes.start)..self.unit(bytes.end)
    }

    /// `None` past the end, and inside a surrogate pair.
    pub fn byte(&self, unit: usize) -> Option<usize> {
        if self.before.is_empty() {
            return (unit <= self.text.len()).then_some(unit);
        }
        let block = self.before.partition_point(|&before| before <= unit) - 1;
        let mut units = self.before[block];
        for at in block * BLOCK..self.text.len() {
            let width = self.count(&self.text[at..=at]);
            if width > 0 && units >= unit {
                return (units == unit).then_some(at);
            }
            units += width;
        }
        (units == unit).then_some(self.text.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conversions_agree_with_counting() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let alphabet = &['a', 'é', '中', '🚲'][..random.usize(1..=4)];
            let text: String = (0..random.usize(..150)).filter_map(|_| random.choice(alphabet)).collect();
            let (points, utf16) = (Offsets::code_points(&text), Offsets::utf16(&text));
            for byte in (0..=text.len()).filter(|&byte| text.is_char_boundary(byte)) {
                let before = &text[..byte];
                for (offsets, units) in
                    [(&points, before.chars().count()), (&utf16, before.encode_utf16().count())]
                {
                    assert_eq!(offsets.unit(byte), units);
                    assert_eq!(offsets.byte(units), Some(byte));
                }
            }
            if let Some(pair) = text.find('🚲') {
                assert_eq!(utf16.byte(utf16.unit(pair) + 1), None);
            }
            assert_eq!(points.byte(text.chars().count() + 1), None);
        }
    }
}
