//! The readable text of an HTML page, with a map back to its source.

use std::ops::Range;

use html5gum::{DefaultEmitter, Token, Tokenizer};

/// Elements whose content is not prose.
const UNREAD: &str =
    "script style template noscript textarea select iframe noembed noframes xmp svg math rt rp";

/// Elements that are read but may not hold a link.
const UNMARKABLE: &str = "a button title";

/// Elements that end a sentence and a mention.
const BLOCKS: &str = "address article aside blockquote body button caption center dd details dialog div dl dt \
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre \
    section select summary table td textarea th title tr ul";

#[derive(Default)]
pub struct Page {
    pub text: String,
    runs: Vec<Run>,
}

/// A stretch without markup. Where the two ranges differ in length it is one character reference.
struct Run {
    text: Range<usize>,
    source: Range<usize>,
    is_markable: bool,
}

/// Follows the outermost open element of a list, which is all that is needed of the tree.
#[derive(Default)]
struct Inside {
    name: Vec<u8>,
    depth: usize,
}

impl Inside {
    fn open(&mut self, list: &str, name: &[u8]) {
        if self.depth == 0 && is_among(list, name) {
            *self = Self { name: name.to_vec(), depth: 1 };
        } else if self.depth > 0 && self.name == name && is_among("svg math template", name) {
            self.depth += 1;
        }
    }

    fn close(&mut self, name: &[u8]) {
        // The end tags of ruby text may be left out.
        if self.depth > 0 && (self.name == name || name == b"ruby" && is_among("rt rp", &self.name)) {
            self.depth -= 1;
        }
    }
}

fn is_among(list: &str, name: &[u8]) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|known| known == name)
}

fn tokens(source: &str) -> impl Iterator<Item = Token<usize>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(source, emitter).flatten()
}

impl Page {
    pub fn read(source: &str) -> Self {
        let mut page = Self::default();
        let [mut unread, mut unmarkable, mut preformatted] = <[Inside; 3]>::default();
        for token in tokens(source) {
            match token {
                Token::StartTag(tag) => {
                    if unread.depth == 0 {
                        page.part_at(&tag.name);
                        unmarkable.open(UNMARKABLE, &tag.name);
                        preformatted.open("pre", &tag.name);
                    }
                    if !(tag.self_closing && is_among("svg math", &tag.name)) {
                        unread.open(UNREAD, &tag.name);
                    }
                }
                Token::EndTag(tag) => {
                    unread.close(&tag.name);
                    if unread.depth == 0 {
                        page.part_at(&tag.name);
                        unmarkable.close(&tag.name);
                        preformatted.close(&tag.name);
                    }
                }
                Token::String(text) if unread.depth == 0 => {
                    let span = text.span.start..text.span.end;
                    page.push_text(source, span, unmarkable.depth == 0, preformatted.depth > 0);
                }
                _ => {}
            }
        }
        page
    }

    fn part_at(&mut self, tag: &[u8]) {
        if tag == b"br" {
            self.text.push('\n');
        } else if is_among(BLOCKS, tag) && !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push_str("\n\n");
        }
    }

    fn push_text(&mut self, source: &str, span: Range<usize>, is_markable: bool, keeps_lines: bool) {
        let mut at = span.start;
        let mut rest = source.get(span).unwrap_or_default();
        while !rest.is_empty() {
            let start = self.text.len();
            let length = if rest.starts_with('&') {
                let (length, decoded) = reference(rest);
                self.text.push_str(&decoded);
                length
            } else {
                let plain = rest.split('&').next().unwrap_or(rest);
                let flow = |character| {
                    if !keeps_lines && matches!(character, '\r' | '\n') { ' ' } else { character }
                };
                self.text.extend(plain.chars().map(flow));
                plain.len()
            };
            self.runs.push(Run { text: start..self.text.len(), source: at..at + length, is_markable });
            at += length;
            rest = &rest[length..];
        }
    }

    /// The runs that a span of the text touches, cut to it, as source spans, and whether each may be a link.
    fn pieces(&self, span: &Range<usize>) -> impl DoubleEndedIterator<Item = (Range<usize>, bool)> {
        self.touched(span, |run| &run.text)
            .iter()
            .map(|run| (carry(span, &run.text, &run.source), run.is_markable))
    }

    fn touched(&self, span: &Range<usize>, side: fn(&Run) -> &Range<usize>) -> &[Run] {
        let after = &self.runs[self.runs.partition_point(|run| side(run).end <= span.start)..];
        &after[..after.partition_point(|run| side(run).start < span.end)]
    }

    /// The shortest span of the source that holds a span of the text.
    pub fn source_span(&self, span: &Range<usize>) -> Range<usize> {
        hull(self.pieces(span).map(|(piece, _)| piece))
    }

    /// The text within a span of the source.
    pub fn text_span(&self, span: &Range<usize>) -> Range<usize> {
        hull(self.touched(span, |run| &run.source).iter().map(|run| carry(span, &run.source, &run.text)))
    }

    /// The spans of the source to wrap in links so that a span of the text is marked and the markup stays valid.
    pub fn markable(&self, span: &Range<usize>) -> Vec<Range<usize>> {
        let mut joined: Vec<Range<usize>> = Vec::new();
        for (piece, _) in self.pieces(span).filter(|&(_, is_markable)| is_markable) {
            match joined.last_mut() {
                Some(last) if last.end == piece.start => last.end = piece.end,
                _ => joined.push(piece),
            }
        }
        joined
    }
}

/// Moves the part of `span` that lies in one side of a run to its other side.
fn carry(span: &Range<usize>, from: &Range<usize>, to: &Range<usize>) -> Range<usize> {
    if from.len() != to.len() {
        return to.clone();
    }
    to.start + span.start.saturating_sub(from.start)..to.end - from.end.saturating_sub(span.end)
}

fn hull(mut spans: impl DoubleEndedIterator<Item = Range<usize>>) -> Range<usize> {
    let first = spans.next().unwrap_or_default();
    first.start..spans.next_back().map_or(first.end, |last| last.end)
}

/// The length and the meaning of what starts with `&`: a character reference, or the sign alone.
fn reference(text: &str) -> (usize, String) {
    let name = text.bytes().skip(1).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
    let mut written = &text[..1 + name + usize::from(text[1 + name..].starts_with(';'))];
    let mut decoded = String::new();
    for token in tokens(written) {
        if let Token::String(part) = token {
            decoded.push_str(&String::from_utf8_lossy(&part.value));
        }
    }
    // Some references need no semicolon, and the letters after them are plain text.
    while decoded.chars().nth(1).is_some() && decoded.bytes().last() == written.bytes().last() {
        decoded.pop();
        written = &written[..written.len() - 1];
    }
    (written.len(), decoded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_map_through_tags_and_references() {
        let source = "<title>T</title><p title=\"x\">R&amp;D&nbspin <b>Old</b>\nTown &#233;</p><script>a<b</script>Q&A";
        let page = Page::read(source);
        assert_eq!(page.text, "T\n\nR&D\u{a0}in Old Town é\n\nQ&A");
        for (text, whole, pieces) in [
            ("T", "T", &[][..]),
            ("R&D", "R&amp;D", &["R&amp;D"]),
            ("in", "in", &["in"]),
            ("Old Town", "Old</b>\nTown", &["Old", "\nTown"]),
            ("é", "&#233;", &["&#233;"]),
            ("A", "A", &["A"]),
        ] {
            let span = page.text.find(text).map(|at| at..at + text.len()).unwrap();
            assert_eq!(&source[page.source_span(&span)], whole);
            assert_eq!(page.text_span(&page.source_span(&span)), span);
            assert_eq!(
                page.markable(&span).into_iter().map(|piece| &source[piece]).collect::<Vec<_>>(),
                pieces
            );
        }
    }

    #[test]
    fn the_text_of_tag_soup_is_the_tokenizers_and_maps_into_the_source() {
        let parts = [
            "é",
            "a",
            " ",
            "<",
            ">",
            "&",
            "&amp;",
            "&lt",
            "&#x1F6B2;",
            ";",
            "\r\n",
            "<b>",
            "</b>",
            "<!--c-->",
        ];
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..5000 {
            let source: String = (0..random.usize(..10)).filter_map(|_| random.choice(parts)).collect();
            let page = Page::read(&source);
            let expected = tokens(&source).filter_map(|token| match token {
                Token::String(text) => String::from_utf8(text.value.0).ok(),
                _ => None,
            });
            let words = |text: &str| text.split_whitespace().collect::<String>();
            assert_eq!(words(&page.text), words(&expected.collect::<String>()), "{source:?}");
            for (at, character) in page.text.char_indices() {
                assert!(
                    source.get(page.source_span(&(at..at + character.len_utf8()))).is_some(),
                    "{source:?}"
                );
            }
        }
    }
}
