//! Wikipedia's links as partial labels. They show names that no annotated set has, with their types.

use std::ops::Range;

use anyhow::Result;
use linker_core::bundle::{Class, trait_of};
use linker_core::text::{Document, Shape, hash};
use linker_core::{EntityType, Language};

use super::{Gold, NameLabel, Text, Types, mark_name};
use crate::build::catalog::title_parts::{split_qualifier, surname};
use crate::build::catalog::{Catalog, RowId};
use crate::build::inputs::{Genre, Inputs};
use crate::build::propagation;
use crate::dump::Page;

/// About how many articles lend their first paragraphs.
const ARTICLES: u64 = 9000;
const BYTES_PER_ARTICLE: usize = 1200;

pub fn read(inputs: &Inputs, catalog: &Catalog) -> Result<Vec<Text>> {
    let pages = catalog.rows().filter(|(_, _, row)| row.has_page).count() as u64;
    let is_drawn = |page: &&Page| hash(&page.title).is_multiple_of(pages.div_ceil(ARTICLES).max(1));
    let map = |pages: Vec<Page>, genre| -> Vec<Text> {
        let drawn =
            pages.iter().filter(|page| genre == Genre::Article && !page.title_guessed).filter(is_drawn);
        drawn.map(|page| label(page, catalog)).collect()
    };
    let mut texts = Vec::new();
    inputs.scan(Language::En, map, |more| {
        texts.extend(more);
        Ok(())
    })?;
    Ok(texts)
}

fn label(page: &Page, catalog: &Catalog) -> Text {
    let start = page.text.ceil_char_boundary(BYTES_PER_ARTICLE);
    let end = page.text[start..].find('\n').map_or(page.text.len(), |length| start + length);
    let document = Document::new(&page.text[..end], None);
    let count = document.tokens.len();
    let is_capitalised = |token: usize| token < count && document.word(token).shape.is_capitalised();
    // A small word between capitals may be part of a name that no one linked.
    let is_outside = |token: usize| {
        let is_between = (token.saturating_sub(2)..token).any(is_capitalised)
            && (token + 1..token + 3).any(is_capitalised);
        matches!(document.word(token).shape, Shape::Lower | Shape::Punctuation) && !is_between
    };
    let name = |token| if is_outside(token) { NameLabel::Outside } else { NameLabel::Unknown };
    let mut gold: Vec<Gold> = (0..count).map(|token| Gold { name: name(token), ..Gold::default() }).collect();
    for mention in propagation::mark(page, Genre::Article, &document, catalog) {
        let Range { start, end } = mention.tokens;
        let spelling = &document.text[document.span(start..end)];
        let stands_alone = !is_capitalised(start.wrapping_sub(1)) && !is_capitalised(end);
        if let Some(entity_type) =
            named_type(spelling, mention.entity, catalog).filter(|_| stands_alone && is_capitalised(start))
        {
            mark_name(&mut gold[start..end], Types::only(entity_type));
            gold.iter_mut()
                .skip(end)
                .take(1)
                .filter(|_| document.key(end.min(count - 1)) != "'s")
                .for_each(|next| next.name = NameLabel::Outside);
        } else if (start..end).any(is_capitalised) {
            gold[start..end].fill(Gold::default());
        }
    }
    Text { is_english: true, ..Text::new(&document, gold) }
}

/// The entity's type, if the words are its own name and not a phrase that an editor piped to it.
fn named_type(spelling: &str, entity: RowId, catalog: &Catalog) -> Option<EntityType> {
    let (title, row) = (catalog.title(entity), catalog.row(entity));
    let is_acronym = spelling.len() > 2 && spelling.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_own = spelling == split_qualifier(title).0
        || row.is_person() && Some(spelling) == surname(title)
        || is_acronym;
    // "President of Peru" and "History of Peru" hold a name without being one.
    let is_phrase = spelling.rsplit(' ').next()?.starts_with(char::is_lowercase)
        || spelling.contains(" of ")
            && !matches!(row.class, Class::Org | Class::Fac)
            && row.traits & trait_of::WORK == 0
        || spelling.contains(" in ");
    row.class
        .entity_type()
        .filter(|_| is_own && !is_phrase && row.traits & trait_of::DATED == 0 && row.is_described())
}
