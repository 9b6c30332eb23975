//! The second pass: lines become paragraphs, and links and bold terms become spans of them.

use std::ops::Range;

use super::{
    GAP, Markers,
    lines::{self, Line},
    run_length,
};
use crate::dump::{Link, Page, PageKind, site::Site};

const GAP_BYTE: u8 = GAP as u8;
const MARKERS: Markers = Markers::new(&[b'[', b']', b'\'', b'&', b'_', b'(', b')', b'\t', b'\r', GAP_BYTE]);
const LONGEST_ENTITY: usize = 12;

struct Writer<'a> {
    site: &'a Site,
    page: &'a mut Page,
    /// Where the current paragraph starts in the page's text.
    paragraph: usize,
    bold_since: Option<usize>,
    in_external_link: bool,
    /// Text before this offset belongs to a finished span, so tidying leaves it alone.
    settled: usize,
}

/// Fills in the text, links and bold terms of `page`.
pub fn write(markup: &str, site: &Site, page: &mut Page) {
    page.text.reserve(markup.len());
    let mut writer =
        Writer { site, page, paragraph: 0, bold_since: None, in_external_link: false, settled: 0 };
    for line in lines::classify(markup) {
        match line {
            Line::Prose(line) => writer.line(line),
            Line::Item(item) => {
                writer.end_paragraph();
                writer.line(item);
                writer.end_paragraph();
            }
            Line::Break => writer.end_paragraph(),
        }
    }
    writer.end_paragraph();
    page.text.truncate(page.text.trim_end().len());
}

impl Writer<'_> {
    fn line(&mut self, line: &str) {
        self.inline(line);
        self.end_bold();
        self.in_external_link = false;
        self.push(" ");
    }

    /// A paragraph without a word in it is what is left around dropped markup, and goes too.
    fn end_paragraph(&mut self) {
        let Page { text, links, bold, .. } = self.page;
        if text[self.paragraph..].contains(char::is_alphanumeric) {
            text.truncate(text.trim_end().len());
            text.push_str("\n\n");
        } else {
            text.truncate(self.paragraph);
            links.truncate(links.partition_point(|link| link.span.start < self.paragraph));
            bold.truncate(bold.partition_point(|span| span.start < self.paragraph));
        }
        self.paragraph = text.len();
        self.settled = text.len();
    }

    /// Appends plain text, with no space at the start of a paragraph or after another.
    fn push(&mut self, plain: &str) {
        let text = &mut self.page.text;
        let after_space = text.len() == self.paragraph || text.ends_with(' ');
        let plain = if after_space { plain.trim_start_matches(' ') } else { plain };
        if !plain.contains("  ") {
            return text.push_str(plain);
        }
        for word in plain.split_inclusive(' ') {
            if word != " " || !text.ends_with(' ') {
                text.push_str(word);
            }
        }
    }

    fn inline(&mut self, mut rest: &str) {
        loop {
            let (plain, markup) = MARKERS.split(rest);
            self.push(plain);
            let length = match markup.as_bytes() {
                [] => return,
                [b'[', b'[', ..] => self.link(markup),
                [b']', b']', ..] if !self.in_external_link => 2,
                [b'[', ..] => self.external_link(markup),
                [b']', ..] if self.in_external_link => {
                    self.in_external_link = false;
                    1
                }
                [b'\'', b'\'', ..] => self.emphasis(run_length(markup, b'\'')),
                [b'&', ..] => self.entity(markup),
                [b'_', b'_', ..] => self.switch(markup),
                [b'(', ..] => self.open_parenthesis(markup),
                [b')', ..] => self.close_parenthesis(),
                [b'\t', ..] => self.show(" "),
                [GAP_BYTE, b',' | b';' | b'.', ..] => self.close_gap(),
                [b'\r' | GAP_BYTE, ..] => 1,
                _ => self.show(&markup[..1]),
            };
            rest = &markup[length..];
        }
    }

    /// Shows `plain` in place of one byte of markup.
    fn show(&mut self, plain: &str) -> usize {
        self.push(plain);
        1
    }

    /// The text written since `start`, without the spaces around it.
    fn span_since(&mut self, start: usize) -> Option<Range<usize>> {
        let written = self.page.text.get(start..)?;
        let span = start + written.len() - written.trim_start().len()..start + written.trim_end().len();
        self.settled = self.page.text.len();
        (span.start < span.end).then_some(span)
    }

    fn link(&mut self, markup: &str) -> usize {
        let inside = &markup[2..];
        let mut brackets = memchr::memchr2_iter(b'[', b']', inside.as_bytes());
        let end = brackets.find(|&at| inside[at..].starts_with("]]") || inside[at..].starts_with("[["));
        let Some(end) = end.filter(|&end| inside[end..].starts_with(']')) else { return 2 };
        let (target, label) = match inside[..end].split_once('|') {
            Some((target, "")) => (target, pipe_trick(target)),
            Some(piped) => piped,
            None => (&inside[..end], inside[..end].trim_start_matches(':')),
        };
        let after = &inside[end + 2..];
        let trail = &after[..self.site.link_trail(after)];

        let start = self.page.text.len();
        self.settled = start;
        self.inline(label);
        self.push(trail);
        if let (Some(span), Some(target)) = (self.span_since(start), self.site.article(target)) {
            self.page.links.push(Link { span, target });
        }
        end + 4 + trail.len()
    }

    /// `[https://example.org label]` shows its label.
    fn external_link(&mut self, markup: &str) -> usize {
        if !["[http://", "[https://", "[ftp://", "[//"].iter().any(|start| markup.starts_with(start)) {
            return self.show("[");
        }
        self.in_external_link = true;
        let end = markup.find([' ', ']']).unwrap_or(markup.len());
        end + usize::from(markup[end..].starts_with(' '))
    }

    /// Two apostrophes switch italics, three bold and five both; any more are shown.
    fn emphasis(&mut self, apostrophes: usize) -> usize {
        if apostrophes == 4 || apostrophes > 5 {
            self.push("'");
        }
        if apostrophes > 2 && self.paragraph == 0 {
            if self.bold_since.is_some() {
                self.end_bold();
            } else {
                self.settled = self.page.text.len();
                self.bold_since = Some(self.settled);
            }
        }
        apostrophes
    }

    fn end_bold(&mut self) {
        let span = self.bold_since.take().and_then(|start| self.span_since(start));
        self.page.bold.extend(span);
    }

    fn entity(&mut self, markup: &str) -> usize {
        let is_named = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'#';
        let length = 2 + markup.bytes().skip(1).take(LONGEST_ENTITY).take_while(is_named).count();
        let Some(entity) = markup.get(..length).filter(|entity| entity.ends_with(';')) else {
            return self.show("&");
        };
        let decoded = html_escape::decode_html_entities(entity);
        match decoded.chars().next() {
            Some('\u{ad}' | '\u{200b}'..='\u{200f}') => {}
            Some(c) if c.is_whitespace() => self.push(" "),
            _ => self.push(&decoded),
        }
        length
    }

    /// A behaviour switch, such as `__NOTOC__`.
    fn switch(&mut self, markup: &str) -> usize {
        let name = markup[2..].split(|c: char| !c.is_uppercase()).next().unwrap_or_default();
        if name.is_empty() || !markup[2 + name.len()..].starts_with("__") {
            return self.show("_");
        }
        if name == "DISAMBIG" {
            self.page.kind = PageKind::Disambiguation;
        }
        name.len() + 4
    }

    /// Dropped markup leaves "Paris , the capital".
    fn close_gap(&mut self) -> usize {
        let loose = self.page.text[self.settled..].trim_end_matches([' ', ',']);
        self.page.text.truncate(self.settled + loose.len());
        1
    }

    /// Dropped pronunciations leave "Paris (; born …)".
    fn open_parenthesis(&mut self, markup: &str) -> usize {
        self.push("(");
        markup.len() - markup[1..].trim_start_matches([' ', ';', ',', GAP]).len()
    }

    /// And they leave "Paris () is". A function's "main()" has no space before it, and stays.
    fn close_parenthesis(&mut self) -> usize {
        let text = &mut self.page.text;
        let loose = text[self.settled..].trim_end_matches([' ', ';', ',']);
        match loose.strip_suffix(" (") {
            Some(before) => text.truncate(self.settled + before.len()),
            None => {
                text.truncate(self.settled + loose.len());
                text.push(')');
            }
        }
        1
    }
}

/// `[[Help:Paris, Texas (film)|]]` shows "Paris, Texas", and `[[Paris, Texas|]]` "Paris".
fn pipe_trick(target: &str) -> &str {
    let name = target.trim_start_matches(':');
    let name = name.split_once(':').map_or(name, |(_, name)| name);
    let qualified = name.rsplit_once(['(', '（']).or_else(|| name.split_once([',', '，']));
    qualified.map_or(name, |(name, _)| name).trim()
}
