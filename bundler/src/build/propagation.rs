//! Wikipedia links only the first mention of a thing, and never an article's own subject. This marks the rest.

use std::ops::Range;

use linker_core::text::Document;
use rustc_hash::FxHashMap;

use super::catalog::title_parts::surname;
use super::catalog::{Catalog, RowId};
use super::inputs::Genre;
use crate::dump::Page;

#[derive(Clone, Debug)]
pub struct Marked {
    pub tokens: Range<usize>,
    pub entity: RowId,
    /// An editor made this link.
    pub explicit: bool,
}

/// The page's links, bold titles, and later uses of their words or of a linked person's surname, in text order.
pub fn mark(page: &Page, genre: Genre, document: &Document, catalog: &Catalog) -> Vec<Marked> {
    let subject = catalog.subject(page, genre);
    let links = page.links.iter().map(|link| (&link.span, catalog.resolve(&link.target)));
    let mut explicit: Vec<_> = links
        .chain(page.bold.iter().map(|span| (span, subject)))
        .map(|(span, entity)| (document.tokens_in(span.clone()), entity))
        .collect();
    explicit.sort_by_key(|(tokens, _)| tokens.start);
    let mut explicit = explicit.into_iter().filter(|(tokens, _)| !tokens.is_empty()).peekable();

    // By first word, the earlier mentions that later text may repeat.
    let mut known: FxHashMap<u32, Vec<(Range<usize>, RowId)>> = FxHashMap::default();
    let words = |tokens: Range<usize>| document.tokens[tokens].iter().map(|token| token.word);
    let capitalised =
        |token: usize| token < document.tokens.len() && document.word(token).shape.is_capitalised();
    let (mut marked, mut at) = (Vec::new(), 0);
    while at < document.tokens.len() {
        if let Some((tokens, entity)) = explicit.next_if(|(tokens, _)| tokens.start <= at) {
            let Some(entity) = entity.filter(|_| tokens.start == at) else {
                at = at.max(tokens.end);
                continue;
            };
            let title = catalog.title(entity);
            let last = tokens.end - 1..tokens.end;
            let is_surname = catalog.row(entity).is_person()
                && surname(title) == Some(&page.text[document.span(last.clone())]);
            for form in [Some(tokens.clone()), is_surname.then_some(last)].into_iter().flatten() {
                let forms = known.entry(document.tokens[form.start].word).or_default();
                // A relative does not take the surname from the article's subject.
                if !forms.iter().any(|(other, owner)| {
                    Some(*owner) == subject && words(other.clone()).eq(words(form.clone()))
                }) {
                    forms.push((form, entity));
                }
            }
            at = tokens.end;
            marked.push(Marked { tokens, entity, explicit: true });
            continue;
        }
        let free_until = explicit.peek().map_or(document.tokens.len(), |(tokens, _)| tokens.start);
        let forms = known
            .get(&document.tokens[at].word)
            .map_or(&[][..], |forms| &forms[forms.len().saturating_sub(8)..]);
        let repeats = |(form, _): &&(Range<usize>, RowId)| {
            at + form.len() <= free_until && words(form.clone()).eq(words(at..at + form.len()))
        };
        match forms.iter().filter(repeats).max_by_key(|(form, _)| form.len()) {
            // Part of a longer name is not a mention.
            Some((form, entity))
                if !(capitalised(at) && (capitalised(at + form.len()) || at > 0 && capitalised(at - 1))) =>
            {
                marked.push(Marked { tokens: at..at + form.len(), entity: *entity, explicit: false });
                at += form.len();
            }
            _ => at += 1,
        }
    }
    marked
}
