//! Chooses the postings that one bundle keeps.

use anyhow::Result;
use linker_core::bundle::{LexiconWriter, Posting, RawSection, origin};

use super::Entry;

/// The most namesakes that are listed whatever they are worth.
const NAMESAKES: usize = 8;
/// The share of its worth that a phrase keeps where it only lets a concept of the tail be found in a text.
const TAIL_CONCEPT: f32 = 0.2;

/// A bundle's entities.
#[derive(Clone, Copy)]
pub struct Selection {
    pub entities: u32,
    /// From this id on, a title has to earn its place like any other name.
    pub tail: u32,
    /// Whether the tail's titles are searched for a phrase that the lexicon lacks, as the English ones are.
    pub is_searched: bool,
}

pub fn is_title(posting: &Posting, rank: usize) -> bool {
    posting.origins & origin::TITLE != 0 || posting.origins & origin::BASE_TITLE != 0 && rank < NAMESAKES
}

impl Selection {
    /// Every phrase, by its worth alone.
    pub const ALL: Self = Self { entities: u32::MAX, tail: 0, is_searched: false };

    fn postings(self, entry: &Entry) -> impl Iterator<Item = (usize, &(Posting, f32))> {
        entry.postings.iter().enumerate().filter(move |(_, (posting, _))| posting.entity < self.entities)
    }

    /// What each posting gives for having its phrase in the lexicon.
    pub fn worths(self, entry: &Entry) -> impl Iterator<Item = f32> {
        self.postings(entry).map(move |(rank, &(posting, worth))| match posting {
            _ if posting.entity < self.tail && is_title(&posting, rank) => f32::INFINITY,
            _ if posting.entity < self.tail || !self.is_searched || !is_title(&posting, 0) => worth,
            _ if posting.lower_links > posting.capital_links => TAIL_CONCEPT * worth,
            _ => 0.0,
        })
    }
}

/// The lexicon's sections, with the postings that are worth at least `least_worth`.
pub fn write(entries: &[Entry], selection: Selection, least_worth: f32) -> Result<[RawSection; 2]> {
    let (mut writer, mut postings) = (LexiconWriter::default(), Vec::new());
    for entry in entries.iter().filter(|entry| selection.worths(entry).any(|worth| worth >= least_worth)) {
        let is_kept = |&(rank, (posting, worth)): &(usize, &(Posting, f32))| {
            // The phrase hides the tail's titles from the search.
            let is_sure =
                posting.entity < selection.tail || rank == 0 || posting.origins & origin::TITLE != 0;
            *worth >= least_worth || is_sure && is_title(posting, rank)
        };
        postings.clear();
        postings.extend(selection.postings(entry).filter(is_kept).map(|(_, pair)| pair.0));
        writer.push(&entry.key, entry.usage, &postings)?;
    }
    Ok(writer.finish()?)
}
