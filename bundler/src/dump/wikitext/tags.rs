//! The HTML and extension tags that wikitext allows.

use std::ops::Range;

use memchr::{memchr2, memmem};

/// What a tag does to the prose.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Inline,
    Space,
    Block,
    Table,
    /// Its content is no prose.
    Hidden,
    /// Its content is shown as it is written.
    Literal,
}

pub struct Tag {
    pub name: String,
    pub role: Role,
    pub closing: bool,
    /// It ends in `/>`.
    pub empty: bool,
    pub length: usize,
}

impl Tag {
    /// The tag at the start of `text`. An unknown name, as in `List<T>`, makes it plain text.
    pub fn parse(text: &str) -> Option<Self> {
        let closing = text.starts_with("</");
        let inside = &text[1 + usize::from(closing)..];
        let name_length = inside.bytes().take_while(u8::is_ascii_alphanumeric).count();
        let name = inside[..name_length].to_ascii_lowercase();
        let role = role(&name).filter(|_| inside[name_length..].starts_with([' ', '\n', '\t', '/', '>']))?;
        let end = memchr2(b'<', b'>', inside.as_bytes()).filter(|&end| inside.as_bytes()[end] == b'>')?;
        let empty = inside[..end].trim_end().ends_with('/');
        Some(Self { name, role, closing, empty, length: text.len() - inside.len() + end + 1 })
    }

    /// Where the tag that closes this one is in `text`.
    pub fn find_closing(&self, text: &str) -> Option<Range<usize>> {
        memmem::find_iter(text.as_bytes(), "</").find_map(|start| {
            let closing = Self::parse(&text[start..]).filter(|tag| tag.name == self.name)?;
            Some(start..start + closing.length)
        })
    }
}

fn role(name: &str) -> Option<Role> {
    Some(match name {
        "ref" | "references" | "math" | "chem" | "ce" | "gallery" | "imagemap" | "timeline" | "score"
        | "source" | "syntaxhighlight" | "pre" | "graph" | "hiero" | "mapframe" | "maplink" | "inputbox"
        | "categorytree" | "indicator" | "templatestyles" | "templatedata" | "includeonly" | "section"
        | "rt" | "rp" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Role::Hidden,
        "nowiki" => Role::Literal,
        "table" => Role::Table,
        "br" | "tr" | "td" | "th" | "caption" => Role::Space,
        "p" | "div" | "blockquote" | "center" | "poem" | "hr" | "ul" | "ol" | "li" | "dl" | "dt" | "dd" => {
            Role::Block
        }
        "b" | "i" | "u" | "s" | "q" | "em" | "strong" | "small" | "big" | "sub" | "sup" | "span" | "font"
        | "code" | "tt" | "var" | "kbd" | "samp" | "cite" | "abbr" | "dfn" | "del" | "ins" | "strike"
        | "mark" | "time" | "data" | "bdi" | "bdo" | "wbr" | "ruby" | "rb" | "noinclude" | "onlyinclude" => {
            Role::Inline
        }
        _ => return None,
    })
}
