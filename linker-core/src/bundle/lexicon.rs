//! The lexicon: an fst from phrase keys to entries, each with the entities that the phrase can name.

use bytes::Bytes;

use serde::{Deserialize, Serialize};

use super::{Bundle, Class, Cursor, LogCount, Trie, touch};
use crate::Error;

pub const PHRASES_SECTION: &str = "phrases";
pub const POSTINGS_SECTION: &str = "postings";
/// The most entities that one entry lists.
pub const MAX_POSTINGS: usize = 31;

const HEADER_BYTES: usize = 5;
const POSTING_BYTES: usize = 6;

pub struct Lexicon {
    phrases: Trie,
    postings: Bytes,
}

/// Names an entry of one lexicon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntryId(u32);

/// How a phrase is used in the corpus. Shares run from 0 to 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// The class of the entity that the phrase most often names when it is capitalised.
    pub class: Class,
    /// Of the articles that have the phrase capitalised, the share that link it. Smoothed.
    pub capital_link_share: u8,
    /// The same, in lower case.
    pub lower_link_share: u8,
    /// Of its uses inside a sentence, the share that are capitalised; without any, what its entities suggest.
    pub capital_share: u8,
    /// How many articles have the phrase.
    pub articles: LogCount,
}

/// One entity that a phrase can name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Posting {
    pub entity: u32,
    /// Links with the phrase as a capitalised anchor.
    pub capital_links: LogCount,
    /// Links with it as a lower-case anchor, and its uses in this sense as a common noun.
    pub lower_links: LogCount,
    /// The [`origin`] flags.
    pub origins: u8,
}

/// Why a phrase lists an entity, besides links.
pub mod origin {
    /// The whole title.
    pub const TITLE: u8 = 1;
    /// The title without its "(qualifier)" or ", place".
    pub const BASE_TITLE: u8 = 2;
    pub const REDIRECT: u8 = 4;
    pub const ALIAS: u8 = 8;
    /// A surname, or another part of the title.
    pub const PART: u8 = 16;
    /// Written in capitals.
    pub const ACRONYM: u8 = 32;
    pub const DEMONYM: u8 = 64;
    /// A dictionary's sense of a common noun.
    pub const SENSE: u8 = 128;
}

impl Lexicon {
    pub fn open(bundle: &Bundle) -> Result<Self, Error> {
        Ok(Self {
            phrases: Trie::open(PHRASES_SECTION, bundle.section(PHRASES_SECTION)?.clone())?,
            postings: bundle.section(POSTINGS_SECTION)?.clone(),
        })
    }

    #[inline]
    pub fn root(&self) -> Cursor {
        self.phrases.root()
    }

    /// Reads on through `bytes`; `None` if no key goes that way.
    #[inline(never)]
    pub fn advance(&self, cursor: Cursor, bytes: &[u8]) -> Option<Cursor> {
        self.phrases.advance(cursor, bytes)
    }

    /// Reads many keys at once, which is faster. Gives the cursor after each, and its entry.
    pub fn advance_each<'k>(
        &self,
        keys: impl Iterator<Item = &'k [u8]>,
    ) -> Vec<Option<(Cursor, Option<EntryId>)>> {
        let ends = self.phrases.advance_each(keys);
        let ends: Vec<_> =
            ends.into_iter().map(|end| end.map(|cursor| (cursor, self.entry_at(cursor)))).collect();
        touch(
            ends.iter()
                .map(|end| self.postings.get(end.and_then(|end| end.1).map_or(0, |entry| entry.0 as usize))),
        );
        ends
    }

    /// Each byte that some key has next, and the cursor after it.
    pub fn branches(&self, cursor: Cursor) -> impl Iterator<Item = (u8, Cursor)> {
        self.phrases.branches(cursor)
    }

    /// The entry whose key ends at the cursor.
    #[inline]
    pub fn entry_at(&self, cursor: Cursor) -> Option<EntryId> {
        self.phrases.value(cursor).map(EntryId)
    }

    pub fn get(&self, key: &str) -> Option<EntryId> {
        self.entry_at(self.advance(self.root(), key.as_bytes())?)
    }

    #[inline]
    fn record(&self, entry: EntryId) -> (&[u8; HEADER_BYTES], &[u8]) {
        let record = self.postings.get(entry.0 as usize..).and_then(|rest| rest.split_first_chunk());
        record.unwrap_or((&[0; HEADER_BYTES], &[]))
    }

    #[inline]
    pub fn usage(&self, entry: EntryId) -> Usage {
        let &[first, capital_link_share, lower_link_share, capital_share, articles] = self.record(entry).0;
        let class = Class::from_bits(first >> 5);
        Usage { class, capital_link_share, lower_link_share, capital_share, articles: LogCount(articles) }
    }

    /// The entry's entities, the likeliest first.
    #[inline]
    pub fn postings(&self, entry: EntryId) -> impl ExactSizeIterator<Item = Posting> + Clone {
        let (header, rest) = self.record(entry);
        let postings = rest.as_chunks::<POSTING_BYTES>().0.iter().take(usize::from(header[0]) & MAX_POSTINGS);
        postings.map(|&[capital, lower, origins, high, middle, low]| Posting {
            entity: u32::from_be_bytes([0, high, middle, low]),
            capital_links: LogCount(capital),
            lower_links: LogCount(lower),
            origins,
        })
    }
}

/// Writes a lexicon from entries in key order.
#[cfg(feature = "write")]
pub struct LexiconWriter {
    phrases: fst::MapBuilder<Vec<u8>>,
    postings: Vec<u8>,
}

#[cfg(feature = "write")]
impl Default for LexiconWriter {
    fn default() -> Self {
        Self { phrases: fst::MapBuilder::memory(), postings: Vec::new() }
    }
}

#[cfg(feature = "write")]
impl LexiconWriter {
    pub fn push(&mut self, key: &str, usage: Usage, postings: &[Posting]) -> Result<(), fst::Error> {
        let postings = &postings[..postings.len().min(MAX_POSTINGS)];
        self.phrases.insert(key, self.postings.len() as u64)?;
        let first = (usage.class as u8) << 5 | postings.len() as u8;
        self.postings.extend([
            first,
            usage.capital_link_share,
            usage.lower_link_share,
            usage.capital_share,
            usage.articles.0,
        ]);
        for posting in postings {
            let [_, high, middle, low] = posting.entity.to_be_bytes();
            self.postings.extend([
                posting.capital_links.0,
                posting.lower_links.0,
                posting.origins,
                high,
                middle,
                low,
            ]);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<[super::RawSection; 2], fst::Error> {
        Ok([(PHRASES_SECTION.into(), self.phrases.into_inner()?), (POSTINGS_SECTION.into(), self.postings)])
    }
}
