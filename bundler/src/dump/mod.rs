//! Readers for the files that Wikimedia publishes, and for side tables and lists of titles.

mod multistream;
pub mod page;
pub mod site;
pub mod sql;
pub mod table;
pub mod title;
pub mod title_list;
pub mod wikitext;
pub mod xml;

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use linker_core::{Language, bundle::Source};
pub use page::{Link, Page, PageKind};

const BUFFER_BYTES: usize = 1 << 17;

/// Opens a text file, unpacking it if its name ends in `.zst`, `.bz2` or `.gz`.
pub fn open(path: &Path) -> Result<Box<dyn BufRead + Send>> {
    unpack(path, open_packed(path)?)
}

pub fn open_packed(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot open {}", path.display()))
}

/// Like [`open`], for a caller that watches how much of the file is read.
pub fn unpack(path: &Path, file: impl Read + Send + 'static) -> Result<Box<dyn BufRead + Send>> {
    let unpacked: Box<dyn Read + Send> = match path.extension().and_then(|extension| extension.to_str()) {
        Some("zst") => Box::new(zstd::Decoder::new(file)?),
        Some("bz2") => Box::new(multistream::Multistream::new(file)),
        Some("gz") => Box::new(flate2::read::MultiGzDecoder::new(file)),
        _ => Box::new(file),
    };
    let utf8 = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(unpacked);
    Ok(Box::new(BufReader::with_capacity(BUFFER_BYTES, utf8)))
}

/// The language of a dump from the wiki with this code.
pub fn language(path: &Path, code: &str) -> Result<Language> {
    code.parse().ok().with_context(|| {
        format!("{} is from the \"{code}\" Wikipedia; only en, es and zh are read", path.display())
    })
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
