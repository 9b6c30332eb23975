//! Titles and URLs.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::bundle::Posting;
use crate::linker::Reading;
use crate::text::phrase_key;
use crate::{Article, Linker};

const URL_START: &str = "https://en.wikipedia.org/wiki/";

/// Reads each article of a result once.
pub(super) struct Articles<'a> {
    reading: &'a Reading<'a>,
    described: bool,
    known: FxHashMap<u32, Arc<Article>>,
}

impl<'a> Articles<'a> {
    pub fn new(reading: &'a Reading, described: bool) -> Self {
        Self { reading, described, known: FxHashMap::default() }
    }

    pub fn get(&mut self, id: u32) -> Arc<Article> {
        let Reading { linker, tables, .. } = self.reading;
        let read = || {
            if let Some(own) = linker.custom.entity(id) {
                let description =
                    Some(own.description.clone()).filter(|text| self.described && !text.is_empty());
                return Arc::new(Article {
                    id,
                    title: own.name.clone(),
                    url: own.url.clone(),
                    qid: None,
                    local_title: None,
                    description,
                });
            }
            let (title, qid) = linker.entities.title(id);
            let local_title = tables.pack.as_ref().and_then(|pack| pack.local_title(id, &title));
            let description = self.described.then(|| linker.entities.description(id)).flatten();
            Arc::new(Article { id, url: url(&title), title, qid, local_title, description })
        };
        self.known.entry(id).or_insert_with(read).clone()
    }
}

/// As MediaWiki writes it.
fn url(title: &str) -> String {
    const HEX: &[u8; 16] = b"0123456789ABCDEF";
    let mut url = String::with_capacity(URL_START.len() + title.len());
    url.push_str(URL_START);
    for byte in title.bytes() {
        match byte {
            b' ' => url.push('_'),
            b'a'..=b'z'
            | b'A'..=b'Z'
            | b'0'..=b'9'
            | b'('
            | b')'
            | b','
            | b'-'
            | b'.'
            | b'_'
            | b':'
            | b'/'
            | b'!'
            | b'*'
            | b'~'
            | b';'
            | b'@'
            | b'$' => url.push(byte.into()),
            _ => url.extend([b'%', HEX[usize::from(byte >> 4)], HEX[usize::from(byte & 15)]].map(char::from)),
        }
    }
    url
}

impl Linker {
    /// The own entity or the article with a title as people type it: with underscores, in another case, or a redirect.
    pub(crate) fn entity_titled(&self, title: &str) -> Option<u32> {
        self.custom.titled(title).or_else(|| self.article_titled(title))
    }

    pub(crate) fn article_titled(&self, title: &str) -> Option<u32> {
        use crate::bundle::origin::{REDIRECT, TITLE};
        let title = title.trim().replace('_', " ");
        let first = title.chars().next()?;
        let capitalised: String = first.to_uppercase().chain(title.chars().skip(1)).collect();
        self.entities.find(&capitalised).or_else(|| self.entities.find(&title)).or_else(|| {
            let (lexicon, key) = (&self.languages[0].lexicon, phrase_key(&title, None));
            let listed = |origins: u8| {
                lexicon.postings(lexicon.get(&key)?).find(|posting| posting.origins & origins != 0)
            };
            let recased = || self.entities.find_by(&title, |other| phrase_key(other, None) == key);
            let entity = |posting: Posting| posting.entity;
            listed(TITLE).map(entity).or_else(recased).or_else(|| listed(REDIRECT).map(entity))
        })
    }
}
