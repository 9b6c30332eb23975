/// Bytes between two stored offsets.
const BLOCK: usize = 32;

/// Converts between a text's UTF-8 bytes and its UTF-16 units, in any order, after one linear pass.
///
/// A lone surrogate arrives as U+FFFD, which is one unit too.
pub struct Offsets<'a> {
    text: &'a str,
    /// The units before each block. Empty for ASCII, where units are bytes.
    before: Vec<u32>,
}

impl<'a> Offsets<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut before = Vec::new();
        if !text.is_ascii() {
            let mut total = 0;
            before.push(0);
            before.extend(text.as_bytes().as_chunks::<BLOCK>().0.iter().map(|block| {
                total += count_units(block);
                total
            }));
        }
        Self { text, before }
    }

    pub fn to_units(&self, byte: usize) -> u32 {
        match self.before.get(byte / BLOCK) {
            Some(before) => before + count_units(&self.text.as_bytes()[byte - byte % BLOCK..byte]),
            None => byte as u32,
        }
    }

    /// `None` past the end, and inside a surrogate pair.
    pub fn to_bytes(&self, unit: u32) -> Option<usize> {
        if self.before.is_empty() {
            return Some(unit as usize).filter(|&byte| byte <= self.text.len());
        }
        let block = self.before.partition_point(|&before| before <= unit) - 1;
        let (mut byte, mut units) = (block * BLOCK, self.before[block]);
        while units < unit || !self.text.is_char_boundary(byte) {
            units += count_units(self.text.as_bytes().get(byte..=byte)?);
            byte += 1;
        }
        (units == unit).then_some(byte)
    }
}

/// The units of the characters that begin in `bytes`: one each, and a second for four-byte characters.
pub fn count_units(bytes: &[u8]) -> u32 {
    bytes.iter().map(|&byte| u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_encoding_each_prefix() {
        for text in
            (0..70).flat_map(|shift| ["", "é", "🚲 中é🚲🚲"].map(|tail| "a".repeat(shift) + &tail.repeat(9)))
        {
            let offsets = Offsets::new(&text);
            let boundaries: Vec<_> = (0..=text.len())
                .filter_map(|byte| Some((text.get(..byte)?.encode_utf16().count() as u32, byte)))
                .collect();
            for &(unit, byte) in &boundaries {
                assert_eq!(offsets.to_units(byte), unit);
            }
            for unit in 0..text.len() as u32 + 2 {
                let expected =
                    boundaries.iter().find(|boundary| boundary.0 == unit).map(|boundary| boundary.1);
                assert_eq!(offsets.to_bytes(unit), expected, "unit {unit} of {text:?}");
            }
        }
    }
}
