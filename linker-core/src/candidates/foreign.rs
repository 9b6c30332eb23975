//! Further queries for Spanish and Chinese mentions.

use rustc_hash::FxHashMap;

use super::hits::Hits;
use super::queries::ANY;
use super::{Group, Hit, Query, sort_by_falling};
use crate::bundle::{Class, Cursor, Posting, origin, trait_of};
use crate::language::{EnglishQuery, bare_name};
use crate::linker::Reading;
use crate::mentions::Span;
use crate::text::Shape;

const MOST_THEMES: usize = 4;
/// In nats.
const OFF_THEME: f32 = 3.0;
/// In tokens.
const LONGEST_GLOSS: usize = 12;
/// What a title may have after the words that a text uses: "award", "match".
const OPTIONAL_ENDINGS: [&str; 3] = ["", "奖", "赛"];

/// By [`Span::hash`], what each unknown name of the text was put into English as.
pub(super) type Renderings = FxHashMap<u64, Vec<EnglishQuery>>;

/// The names that a passage repeats most. A title names its owner, which a text about that owner leaves
/// out: in a report from Sweden, 议会 is 瑞典议会 and "Gobierno" is "Gobierno de Suecia".
#[derive(Default)]
pub(super) struct Themes(Vec<Theme>);

struct Theme {
    key: String,
    /// After the key, in the pack's lexicon.
    end: Cursor,
    size: f32,
}

impl Themes {
    pub fn find(&mut self, reading: &Reading, spans: &[Span], groups: &[Group]) {
        self.0.clear();
        let lexicon = &reading.tables.lexicon;
        let may_own = |group: &&Group| match group.usage.class {
            _ if !group.is_name || reading.tables.pack.is_none() => false,
            class => class == Class::Gpe || reading.is_chinese() && class != Class::Per,
        };
        for group in groups.iter().filter(may_own) {
            if self.0.get(MOST_THEMES - 1).is_none_or(|last| group.size > last.size) {
                let mut key = String::new();
                reading.document.write_phrase_key(spans[group.first].tokens.clone(), &mut key);
                let end = lexicon.advance(lexicon.root(), key.as_bytes());
                self.0.extend(end.map(|end| Theme { key, end, size: group.size }));
                sort_by_falling(&mut self.0, |theme| theme.size);
                self.0.truncate(MOST_THEMES);
            }
        }
    }

    /// Tries the mention with the commonest theme that makes a name with it, and tells whether one does.
    pub fn each(&self, reading: &Reading, span: &Span, key: &mut String, hits: &mut Hits) -> bool {
        let is_whole = span.entry.is_some_and(|(_, usage)| matches!(usage.class, Class::Per | Class::Gpe));
        if self.0.is_empty() || is_whole || !(span.is_name || span.requested && reading.is_chinese()) {
            return false;
        }
        key.clear();
        reading.document.write_phrase_key(span.tokens.clone(), key);
        let lexicon = &reading.tables.lexicon;
        let entry_after = |cursor, rest: &str| lexicon.entry_at(lexicon.advance(cursor, rest.as_bytes())?);
        let entry = if reading.is_chinese() {
            let mut ends = self.0.iter().filter_map(|theme| lexicon.advance(theme.end, key.as_bytes()));
            ends.find_map(|end| OPTIONAL_ENDINGS.iter().find_map(|ending| entry_after(end, ending)))
        } else {
            key.push_str(" de ");
            let start = lexicon.advance(lexicon.root(), key.as_bytes());
            start.and_then(|start| self.0.iter().find_map(|theme| entry_after(start, &theme.key)))
        };
        // A text on a country is seldom about the one year in which it was the host.
        let is_undated = |posting: &Posting| {
            reading
                .linker
                .entities
                .facts(posting.entity)
                .is_some_and(|facts| facts.traits & trait_of::DATED == 0)
        };
        entry.inspect(|&entry| hits.add_entry(Query::Longer, lexicon, entry, &is_undated)).is_some()
    }
}

/// The counts of a generic name come from texts on other countries, so a theme's own entity outweighs them.
pub(super) fn prefer_themed(hits: &mut [Hit]) {
    let themed = hits.iter().find(|hit| hit.query == Query::Longer).map(|hit| hit.posting.entity);
    let others = hits.iter_mut().filter(|hit| themed.is_some_and(|themed| themed != hit.posting.entity));
    others.for_each(|hit| hit.prior -= OFF_THEME);
}

/// Tries the English name that Chinese gives in brackets after its own: 吉布森（Mel Gibson）.
pub(super) fn glossed(reading: &Reading, span: &Span, key: &mut String, hits: &mut Hits) {
    let document = &reading.document;
    if !reading.is_chinese() || !span.is_name {
        return;
    }
    let mut after = (span.tokens.end..document.tokens.len()).take(LONGEST_GLOSS).peekable();
    after.next_if(|&token| document.key(token) == "\"");
    if after.next_if(|&token| document.key(token) == "(").is_none() {
        return;
    }
    let is_latin = |&token: &usize| document.word(token).shape != Shape::Han && document.key(token) != ")";
    let start = after.peek().copied().filter(|&token| document.word(token).shape.is_capitalised());
    let (Some(start), Some(last)) = (start, after.take_while(is_latin).last()) else { return };
    key.clear();
    document.write_phrase_key(start..last + 1, key);
    let english = &reading.linker.languages[0].lexicon;
    if let Some(entry) = english.get(key) {
        hits.add_entry(Query::English, english, entry, ANY);
    }
}

/// Tries a Chinese name without its generic ending, and then without the words that it starts with.
pub(super) fn chinese(reading: &Reading, span: &Span, key: &str, hits: &mut Hits) {
    let lexicon = &reading.tables.lexicon;
    let (bare, english) = (bare_name(key), &reading.linker.languages[0].lexicon);
    let is_team = key.ends_with('队') && !key.ends_with("乐队") || key.ends_with("俱乐部");
    let fits = |posting: &Posting| {
        let facts = reading.linker.entities.facts(posting.entity);
        !is_team || facts.is_some_and(|facts| facts.traits & trait_of::TEAM != 0 || facts.class == Class::Org)
    };
    if let Some((lexicon, entry)) =
        [lexicon, english].into_iter().find_map(|lexicon| Some((lexicon, lexicon.get(bare)?)))
    {
        return hits.add_entry(Query::Trimmed, lexicon, entry, &fits);
    }
    // An unknown person must stay NIL, though a namesake is known.
    if span.tokens.clone().any(|token| reading.document.key(token) == "·") {
        return;
    }
    let mut ends = (span.tokens.start + 1..span.tokens.end)
        .filter_map(|start| reading.phrases.exactly(start..span.tokens.end));
    if let Some(end) = ends.find(|end| end.usage.capital_share > 127) {
        let is_surname = end.usage.class == Class::Per;
        hits.add_entry(Query::End, lexicon, end.entry, &|posting| {
            is_surname || posting.origins != origin::PART
        });
    }
}
