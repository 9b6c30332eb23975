//! Finds which words of the Chinese word list abbreviate a name.

use rustc_hash::FxHashMap;

use super::sources::Sources;

/// The word list's abbreviations and their prefixes, with whether each is whole.
pub struct Abbreviations<'a>(FxHashMap<&'a str, bool>);

impl<'a> Abbreviations<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let mut prefixes = FxHashMap::default();
        for (word, uses) in &sources.words {
            // The list's tags are noisy: a frequent word that the dictionary lacks is likely one too.
            let is_unexplained = uses.count >= 100 && !sources.dictionary.contains_key(word);
            if (matches!(uses.tag.as_str(), "j" | "nt" | "nz") || is_unexplained) && word.chars().count() <= 5
            {
                for (cut, _) in word.char_indices() {
                    prefixes.entry(&word[..cut]).or_insert(false);
                }
                prefixes.insert(word.as_str(), true);
            }
        }
        Self(prefixes)
    }

    pub fn of(&self, words: &[&str]) -> Vec<String> {
        let mut found = Vec::new();
        self.extend(String::new(), words, 1, &mut found);
        found
    }

    /// An abbreviation takes the first or the last character of each word, or all of it, and skips few words.
    fn extend(&self, start: String, words: &[&str], skips: usize, found: &mut Vec<String>) {
        let Some(&is_whole) = self.0.get(start.as_str()) else { return };
        let Some((word, rest)) = words.split_first() else {
            return found.extend(is_whole.then_some(start));
        };
        let (first, last) = (word.ceil_char_boundary(1), word.floor_char_boundary(word.len() - 1));
        let mut parts = vec![&word[..first], word, &word[last..]];
        parts.dedup();
        parts.into_iter().for_each(|part| self.extend(format!("{start}{part}"), rest, skips, found));
        if skips > 0 && !start.is_empty() {
            self.extend(start, rest, skips - 1, found);
        }
    }
}
