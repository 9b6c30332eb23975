//! The first pass. Open brackets wait on a stack; when one closes, its content is at the end of the
//! output, where it is replaced by what it shows. So inner constructs are resolved before outer ones.

use std::fmt::Write;

use super::{
    GAP, Markers, run_length,
    tags::{Role, Tag},
    templates, variants,
};
use crate::dump::{
    Page,
    site::{Place, Site},
    title,
};

const MARKERS: Markers = Markers::new(b"{}[]|<");

/// Each level copies its content, so anything nested deeper shows nothing.
const MAX_DEPTH: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    Template,
    /// `{{{1}}}`, which only means something inside a template's own page.
    Parameter,
    Link,
    Variant,
}

struct Open {
    bracket: Bracket,
    /// Where its content starts in the output.
    start: usize,
    /// Where its pipes start in `Expander::pipes`.
    first_pipe: usize,
}

struct Expander<'a> {
    site: &'a Site,
    page: &'a mut Page,
    output: String,
    stack: Vec<Open>,
    /// Where the pipes of all open brackets are in the output.
    pipes: Vec<usize>,
    /// How many of each [`Bracket`] are on the stack.
    depths: [usize; 4],
    /// Tags that nothing closes in the rest of the page, so that no search fails twice.
    unclosed: Vec<String>,
}

/// Returns the remaining markup, and notes the page's kind, description, infobox and categories.
pub fn expand(wikitext: &str, site: &Site, page: &mut Page) -> String {
    let mut expander = Expander {
        site,
        page,
        output: String::with_capacity(wikitext.len()),
        stack: Vec::new(),
        pipes: Vec::new(),
        depths: [0; 4],
        unclosed: Vec::new(),
    };
    let mut rest = wikitext;
    loop {
        let (plain, markup) = MARKERS.split(rest);
        expander.output.push_str(plain);
        if markup.is_empty() {
            return expander.output;
        }
        rest = &markup[expander.step(markup, plain.ends_with('-'))..];
    }
}

impl Expander<'_> {
    /// Handles the markup at the start of `text`, and returns its length.
    fn step(&mut self, text: &str, after_hyphen: bool) -> usize {
        let innermost = self.stack.last().map(|open| open.bracket);
        match text.as_bytes() {
            [b'{', b'{', b'{', next, ..] if *next != b'{' => self.open(Bracket::Parameter, 3),
            [b'{', b'{', ..] => self.open(Bracket::Template, 2),
            [b'{', ..] if after_hyphen && self.site.language == "zh" => {
                self.output.pop();
                self.open(Bracket::Variant, 1)
            }
            [b'}', b'-', ..] if innermost == Some(Bracket::Variant) => self.close_variant(),
            [b'}', b'}', ..] if innermost == Some(Bracket::Parameter) => {
                let open = self.close(Bracket::Parameter);
                self.replace(&open, "");
                run_length(&text[..text.floor_char_boundary(3)], b'}')
            }
            [b'}', b'}', ..] if self.depth(Bracket::Template) > 0 => self.close_template(),
            [b'}', b'}', ..] => 2,
            [b'[', b'[', ..] => {
                self.output.push_str("[[");
                self.open(Bracket::Link, 2)
            }
            // In `[[File:A|[https://b c]]]` the first bracket ends the external link.
            [b']', b']', b']', after @ ..] if after.first() != Some(&b']') && self.in_file() => 1,
            [b']', b']', ..] if innermost == Some(Bracket::Link) => self.close_link(),
            [b'<', b'!', b'-', b'-', ..] => text.find("-->").map_or(text.len(), |end| end + 3),
            [b'<', ..] => match Tag::parse(text) {
                Some(tag) => self.tag(&tag, text),
                None => {
                    self.output.push('<');
                    1
                }
            },
            _ => {
                if text.starts_with('|') && innermost.is_some() {
                    self.pipes.push(self.output.len());
                }
                self.output.push_str(&text[..1]);
                1
            }
        }
    }

    fn depth(&self, bracket: Bracket) -> usize {
        self.depths[bracket as usize]
    }

    fn open(&mut self, bracket: Bracket, length: usize) -> usize {
        self.stack.push(Open { bracket, start: self.output.len(), first_pipe: self.pipes.len() });
        self.depths[bracket as usize] += 1;
        length
    }

    /// Takes the innermost `bracket` off the stack, with any that were left open inside it.
    fn close(&mut self, bracket: Bracket) -> Open {
        loop {
            let open = self.stack.pop().expect("callers check that such a bracket is open");
            self.depths[open.bracket as usize] -= 1;
            if open.bracket == bracket {
                return open;
            }
            self.pipes.truncate(open.first_pipe);
        }
    }

    fn replace(&mut self, open: &Open, shown: &str) {
        self.pipes.truncate(open.first_pipe);
        self.output.truncate(open.start);
        self.output.push_str(shown);
        if shown.is_empty() {
            self.leave_gap();
        }
    }

    /// Inside brackets a gap would end up in a title or an argument.
    fn leave_gap(&mut self) {
        if self.stack.is_empty() {
            self.output.push(GAP);
        }
    }

    fn close_template(&mut self) -> usize {
        let open = self.close(Bracket::Template);
        let mut shown = String::new();
        if self.depth(Bracket::Template) < MAX_DEPTH {
            let pipes = &self.pipes[open.first_pipe..];
            let starts = [open.start].into_iter().chain(pipes.iter().map(|pipe| pipe + 1));
            let ends = pipes.iter().copied().chain([self.output.len()]);
            let parts = starts.zip(ends).map(|(start, end)| &self.output[start..end]);
            shown = templates::expand(parts, self.page);
        }
        self.replace(&open, &shown);
        2
    }

    fn close_variant(&mut self) -> usize {
        let open = self.close(Bracket::Variant);
        let mut shown = String::new();
        if self.depth(Bracket::Variant) < MAX_DEPTH {
            shown = variants::choose(&self.output[open.start..]).to_owned();
        }
        self.replace(&open, &shown);
        2
    }

    fn link_target(&self, open: &Open) -> &str {
        let end = self.pipes.get(open.first_pipe).copied().unwrap_or(self.output.len());
        let target = &self.output[open.start..end];
        &target[..target.floor_char_boundary(title::MAX_BYTES)]
    }

    fn in_file(&self) -> bool {
        let link = self.stack.last().filter(|open| open.bracket == Bracket::Link);
        link.is_some_and(|open| self.site.place(self.link_target(open)) == Place::File)
    }

    fn close_link(&mut self) -> usize {
        let open = self.close(Bracket::Link);
        let target = self.link_target(&open);
        let place = self.site.place(target);
        if place == Place::Category {
            let category = target.split_once(':').and_then(|(_, name)| title::normalise(name));
            self.page.categories.extend(category);
        }
        self.pipes.truncate(open.first_pipe);
        match place {
            Place::Article | Place::Elsewhere => self.output.push_str("]]"),
            Place::File | Place::Category | Place::Translation => self.output.truncate(open.start - 2),
        }
        2
    }

    fn tag(&mut self, tag: &Tag, text: &str) -> usize {
        match tag.role {
            Role::Inline => {}
            Role::Space => self.output.push(' '),
            Role::Block => self.output.push_str("\n\n"),
            Role::Table => self.output.push_str(if tag.closing { "\n|}\n" } else { "\n{|\n" }),
            Role::Hidden | Role::Literal => return tag.length + self.opaque(tag, &text[tag.length..]),
        }
        tag.length
    }

    /// Handles the content of a tag that holds no wikitext, and returns its length with the closing tag.
    fn opaque(&mut self, tag: &Tag, text: &str) -> usize {
        if tag.closing || tag.empty {
            self.leave_gap();
            return 0;
        }
        if self.unclosed.contains(&tag.name) {
            return 0;
        }
        let Some(closing) = tag.find_closing(text) else {
            self.unclosed.push(tag.name.clone());
            return 0;
        };
        if tag.role == Role::Hidden {
            self.leave_gap();
        } else {
            for c in text[..closing.start].chars() {
                if "[]{}|'*=:_".contains(c) {
                    write!(self.output, "&#{};", u32::from(c)).expect("strings accept any write");
                } else {
                    self.output.push(c);
                }
            }
        }
        closing.end
    }
}
