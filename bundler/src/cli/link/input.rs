//! Reads files as a stream of documents that are not yet parsed, in batches worth a thread's while.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use linker_core::MAX_TEXT_BYTES;

use crate::documents::is_blank;

/// A line has room for the longest text with escapes and mentions.
const MAX_LINE_BYTES: usize = 8 * MAX_TEXT_BYTES;

const BATCH_BYTES: usize = 64 << 10;

/// A whole file, or one line of JSON Lines.
pub struct Record {
    pub file: Arc<str>,
    pub line: Option<usize>,
    /// Counts the records of all files.
    pub number: usize,
    pub content: Result<String>,
}

/// Calls `send` with the records in order, until it returns false. A file that fails is a record too.
pub fn read(paths: &[impl AsRef<Path>], jsonl: bool, mut send: impl FnMut(Vec<Record>) -> bool) {
    let mut numbers = 1..;
    for path in paths.iter().map(AsRef::as_ref) {
        let file: Arc<str> = if path == "-" { "stdin".into() } else { path.to_string_lossy().into() };
        let mut send = |batch: Vec<(Option<usize>, Result<String>)>| {
            let record = |((line, content), number)| Record { file: file.clone(), line, number, content };
            send(batch.into_iter().zip(&mut numbers).map(record).collect())
        };
        let is_wanted = if jsonl {
            read_lines(path, &mut send).unwrap_or_else(|error| send(vec![(None, Err(error))]))
        } else {
            send(vec![(None, read_text(path))])
        };
        if !is_wanted {
            return;
        }
    }
}

pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    open(path)?.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_TEXT_BYTES, "it is over the limit of {} MiB", MAX_TEXT_BYTES >> 20);
    utf8(bytes)
}

fn read_lines(
    path: &Path,
    send: &mut impl FnMut(Vec<(Option<usize>, Result<String>)>) -> bool,
) -> Result<bool> {
    let mut reader = BufReader::with_capacity(BATCH_BYTES, open(path)?);
    let mut batch = Vec::new();
    for number in 1.. {
        // The next read may wait, for a program that itself waits for the answers so far.
        if !batch.is_empty() && !reader.buffer().contains(&b'\n') && !send(std::mem::take(&mut batch)) {
            return Ok(false);
        }
        let mut line = Vec::new();
        if reader.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        ensure!(
            line.len() <= MAX_LINE_BYTES,
            "line {number} is over the limit of {} MiB",
            MAX_LINE_BYTES >> 20
        );
        let line = utf8(line);
        if !line.as_ref().is_ok_and(|line| is_blank(line)) {
            batch.push((Some(number), line));
        }
    }
    Ok(true)
}

/// Strips a byte-order mark, and turns the UTF-16 that it may announce into UTF-8.
fn open(path: &Path) -> io::Result<impl Read> {
    let bytes: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

fn utf8(bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        anyhow!("it is not UTF-8 at byte {}; save it as UTF-8", error.utf8_error().valid_up_to() + 1)
    })
}
