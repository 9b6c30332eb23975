//! Counts more keys than fit in memory.

use std::{
    array,
    borrow::Cow,
    cmp::Reverse,
    collections::BinaryHeap,
    convert::Infallible,
    fs::File,
    io, iter,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use grenad::{ChunkCreator, MergeFunction, SortAlgorithm, Sorter};
use rustc_hash::FxHashMap;

/// Sums `N` counts for each key, saturating at `u32::MAX`.
pub struct Counter<const N: usize> {
    /// Frequent keys are summed here, and reach the sorter once each time it fills.
    recent: FxHashMap<Box<[u8]>, [u32; N]>,
    recent_bytes: usize,
    recent_limit: usize,
    sorter: Sorter<Sum<N>, TemporaryFiles>,
}

impl<const N: usize> Counter<N> {
    /// A table slot with its spare capacity, and the allocator's overhead for the key.
    const ENTRY_BYTES: usize = 2 * size_of::<(Box<[u8]>, [u32; N])>() + 24;

    /// Uses about `memory_bytes` (at least 10 MB), and beyond that nameless files in `folder`.
    pub fn new(folder: &Path, memory_bytes: usize) -> Self {
        let mut sorter = Sorter::builder(Sum).chunk_creator(TemporaryFiles(folder.to_owned()));
        // The sorter's buffer doubles, so it can reach twice its threshold.
        sorter.dump_threshold(memory_bytes / 4).sort_algorithm(SortAlgorithm::Unstable);
        Self {
            recent: FxHashMap::default(),
            recent_bytes: 0,
            recent_limit: memory_bytes / 2,
            sorter: sorter.build(),
        }
    }

    pub fn add(&mut self, key: &[u8], counts: [u32; N]) -> Result<()> {
        if let Some(total) = self.recent.get_mut(key) {
            *total = sum(*total, counts);
            return Ok(());
        }
        self.recent.insert(key.into(), counts);
        self.recent_bytes += Self::ENTRY_BYTES + key.len();
        if self.recent_bytes > self.recent_limit { self.flush() } else { Ok(()) }
    }

    /// Each key once, in byte order, with its sums.
    pub fn finish(mut self) -> Result<impl Iterator<Item = Result<(Vec<u8>, [u32; N])>> + use<N>> {
        self.flush()?;
        let mut merged = self.sorter.into_stream_merger_iter().context(SPILL_FAILED)?;
        Ok(iter::from_fn(move || {
            let entry = merged.next().context(SPILL_FAILED).transpose()?;
            Some(entry.map(|(key, counts)| (key.to_vec(), decode(counts))))
        }))
    }

    fn flush(&mut self) -> Result<()> {
        self.recent_bytes = 0;
        for (key, counts) in self.recent.drain() {
            self.sorter.insert(key, counts.map(u32::to_le_bytes).as_flattened()).context(SPILL_FAILED)?;
        }
        Ok(())
    }
}

/// Keeps the `most` items with the highest counts.
pub struct MostFrequent<T> {
    kept: BinaryHeap<Reverse<(u32, T)>>,
    most: usize,
}

impl<T: Ord> MostFrequent<T> {
    pub fn new(most: usize) -> Self {
        Self { kept: BinaryHeap::new(), most }
    }

    pub fn offer(&mut self, count: u32, item: T) {
        self.kept.push(Reverse((count, item)));
        if self.kept.len() > self.most {
            self.kept.pop();
        }
    }

    /// The most frequent first.
    pub fn finish(self) -> Vec<(u32, T)> {
        self.kept.into_sorted_vec().into_iter().map(|item| item.0).collect()
    }
}

/// [`MostFrequent`] over a stream.
pub fn most_frequent<T: Ord>(
    mut items: impl Iterator<Item = Result<(u32, T)>>,
    most: usize,
) -> Result<Vec<(u32, T)>> {
    let mut kept = MostFrequent::new(most);
    items.try_for_each(|item| item.map(|(count, item)| kept.offer(count, item)))?;
    Ok(kept.finish())
}

const SPILL_FAILED: &str = "cannot keep counts in the cache folder";

fn sum<const N: usize>(a: [u32; N], b: [u32; N]) -> [u32; N] {
    array::from_fn(|index| a[index].saturating_add(b[index]))
}

fn decode<const N: usize>(bytes: &[u8]) -> [u32; N] {
    array::from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index]))
}

struct Sum<const N: usize>;

impl<const N: usize> MergeFunction for Sum<N> {
    type Error = Infallible;

    fn merge<'a>(&self, _key: &[u8], values: &[Cow<'a, [u8]>]) -> Result<Cow<'a, [u8]>, Infallible> {
        if let [only] = values {
            return Ok(only.clone());
        }
        let total = values.iter().map(|value| decode(value)).fold([0; N], sum);
        Ok(total.map(u32::to_le_bytes).as_flattened().to_vec().into())
    }
}

/// The system's temporary folder may itself be in memory.
struct TemporaryFiles(PathBuf);

impl ChunkCreator for TemporaryFiles {
    type Chunk = File;
    type Error = io::Error;

    fn create(&self) -> io::Result<File> {
        tempfile::tempfile_in(&self.0)
    }
}
