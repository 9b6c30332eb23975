//! Packs sections.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::{Section, content_hash};

/// A section's name and its bytes before packing.
pub type RawSection = (String, Vec<u8>);

/// The counterpart of [`super::decode`].
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("sections hold only types that postcard can write")
}

impl Section {
    /// Streams the section's file to `out`, and gives its line in the manifest.
    pub fn pack(name: &str, bytes: &[u8], out: impl Write) -> io::Result<Self> {
        let mut encoder = GzEncoder::new(flate2::CrcWriter::new(out), Compression::new(8));
        encoder.write_all(bytes)?;
        let packed = encoder.finish()?.crc().amount() as usize;
        let hash = content_hash(bytes);
        Ok(Self {
            name: name.to_owned(),
            file: format!("{name}-{}.bin", &hash[..12]),
            packed,
            size: bytes.len(),
            hash,
        })
    }
}
