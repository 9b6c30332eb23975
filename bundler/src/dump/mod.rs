//! Readers for the files that Wikimedia publishes, and for side tables.

pub mod page;
pub mod site;
pub mod table;
pub mod title;
pub mod wikitext;
pub mod xml;

use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::Path,
};

use anyhow::{Context, Result};
use linker_core::bundle::Source;
pub use page::{Link, Page, PageKind};

const BUFFER_BYTES: usize = 1 << 17;

/// Opens a file, unpacking it if its name ends in `.zst`, `.bz2` or `.gz`.
pub fn open(path: &Path) -> Result<Box<dyn BufRead + Send>> {
    let file = buffered(File::open(path).with_context(|| format!("cannot open {}", path.display()))?);
    Ok(match path.extension().and_then(|extension| extension.to_str()) {
        Some("zst") => Box::new(buffered(zstd::Decoder::with_buffer(file)?)),
        Some("bz2") => Box::new(buffered(bzip2::bufread::MultiBzDecoder::new(file))),
        Some("gz") => Box::new(buffered(flate2::bufread::MultiGzDecoder::new(file))),
        _ => Box::new(file),
    })
}

fn buffered<R: std::io::Read>(reader: R) -> BufReader<R> {
    BufReader::with_capacity(BUFFER_BYTES, reader)
}

/// A file's name, and the date that the name holds as `20261101` or `2026-11-01`.
pub fn source(path: &Path) -> Source {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let number = |field: &str, digits| field.len() == digits && field.bytes().all(|b| b.is_ascii_digit());
    let date = match name.split(['-', '.']).skip(1).collect::<Vec<_>>()[..] {
        [date, ..] if number(date, 8) => Some(format!("{}-{}-{}", &date[..4], &date[4..6], &date[6..])),
        [year, month, day, ..] if number(year, 4) && number(month, 2) && number(day, 2) => {
            Some(format!("{year}-{month}-{day}"))
        }
        _ => None,
    };
    Source { name, date }
}
