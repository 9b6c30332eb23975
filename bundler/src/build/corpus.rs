//! A dump that is parsed once, and then scanned by every stage that needs its text.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read, Write},
    iter,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use linker_core::{Language, bundle::Source};

use super::{
    cache::{Cache, Key, damaged},
    parallel::map_in_order,
    progress::Progress,
};
use crate::dump::{
    self, Page,
    site::Site,
    xml::{Export, RawPage},
};

/// Raise this when the same dump would give other pages, so that cached ones are not used.
const EXTRACTION_VERSION: u32 = 2;
const CHUNK_BYTES: usize = 1 << 20;
const COMPRESSION_LEVEL: i32 = 1;

#[derive(Clone, Debug)]
pub struct Corpus {
    pub language: Language,
    pub key: Key,
    pub source: Source,
    /// Chunks end to end: a little-endian `u32` length, then pages in postcard and zstd.
    chunks: PathBuf,
}

impl Corpus {
    /// Reads no more than the dump's header.
    pub fn language_of(path: &Path) -> Result<Language> {
        dump::language(path, &Export::new(path, dump::open(path)?)?.0.language)
    }

    pub fn extract(path: &Path, cache: &Cache) -> Result<Self> {
        let (source, language) = (dump::source(path), Self::language_of(path)?);
        let (chunks, key) = cache.file("pages", &(EXTRACTION_VERSION, Key::of_file(path)?), |file| {
            let packed = dump::open_packed(path)?;
            let progress = Progress::bar(&format!("reading {}", source.name), packed.metadata()?.len());
            let (site, mut export) = Export::new(path, dump::unpack(path, progress.watch(packed))?)?;
            let batches = iter::from_fn(|| next_batch(&mut export).transpose());
            map_in_order(batches, |batch| pack(batch, &site), |chunk| write_chunk(file, &chunk?))?;
            progress.finish();
            Ok(())
        })?;
        Ok(Self { language, key, source, chunks })
    }

    /// Maps chunks of about a megabyte in parallel, and folds the results in the dump's order.
    /// The chunks are the same on every machine.
    pub fn scan<T: Send>(
        &self,
        map: impl Fn(Vec<Page>) -> T + Sync,
        mut fold: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let damaged = || damaged(&self.chunks);
        let mut file = BufReader::new(File::open(&self.chunks).with_context(damaged)?);
        let chunks = iter::from_fn(|| read_chunk(&mut file).with_context(damaged).transpose());
        map_in_order(chunks, |chunk| unpack(&chunk).map(&map), |mapped| fold(mapped.with_context(damaged)?))
    }
}

fn next_batch(export: &mut Export) -> Result<Option<Vec<RawPage>>> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while bytes < CHUNK_BYTES
        && let Some(page) = export.next().transpose()?
    {
        bytes += size_of::<RawPage>() + page.wikitext.len();
        batch.push(page);
    }
    Ok((!batch.is_empty()).then_some(batch))
}

fn pack(batch: Vec<RawPage>, site: &Site) -> Result<Vec<u8>> {
    let pages: Vec<Page> = batch.into_iter().filter_map(|page| page.parse(site)).collect();
    let mut compressor = zstd::bulk::Compressor::new(COMPRESSION_LEVEL)?;
    compressor.include_checksum(true)?;
    Ok(compressor.compress(&postcard::to_stdvec(&pages)?)?)
}

fn unpack(chunk: &[u8]) -> Result<Vec<Page>> {
    Ok(postcard::from_bytes(&zstd::decode_all(chunk)?)?)
}

fn write_chunk(file: &mut impl Write, chunk: &[u8]) -> Result<()> {
    file.write_all(&u32::try_from(chunk.len())?.to_le_bytes())?;
    file.write_all(chunk).context("cannot write to the cache")
}

fn read_chunk(file: &mut impl BufRead) -> Result<Option<Vec<u8>>> {
    if file.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let (mut length, mut chunk) = ([0; 4], Vec::new());
    file.read_exact(&mut length)?;
    file.take(u32::from_le_bytes(length).into()).read_to_end(&mut chunk)?;
    Ok(Some(chunk))
}
