//! Wikitext to prose, in two passes that each take linear time.
//!
//! `expand` resolves what nests and spans lines: templates, references, files, language variants.
//! `prose` then reads the remaining lines, with their links and emphasis.

mod expand;
mod lines;
mod prose;
mod tags;
mod templates;
mod variants;

use super::{Page, site::Site};

/// Stands where markup was dropped. It shows nothing, and keeps its two sides apart.
const GAP: char = '\x7f';

/// The content of a page. Its title and revision are left empty.
pub fn parse(wikitext: &str, site: &Site) -> Page {
    let mut page = Page::default();
    let expanded = expand::expand(wikitext, site, &mut page);
    prose::write(&expanded, site, &mut page);
    page.description = page.description.take().and_then(|markup| {
        let mut description = Page::default();
        prose::write(&markup, site, &mut description);
        let first_line = description.text.lines().next()?;
        (!first_line.eq_ignore_ascii_case("none")).then(|| first_line.to_owned())
    });
    page
}

/// The target of a redirect page, for exports that lack the `<redirect>` element.
pub fn redirect(wikitext: &str) -> Option<&str> {
    const KEYWORDS: [&str; 5] = ["redirect", "redirección", "redireccion", "重定向", "重新導向"];
    let (keyword, link) = wikitext.trim_start().strip_prefix('#')?.split_once("[[")?;
    let keyword = keyword.trim_end().trim_end_matches(':').trim_end().to_lowercase();
    KEYWORDS.contains(&keyword.as_str()).then(|| link.split([']', '|']).next())?
}

/// A set of ASCII bytes at which a pass has work to do.
struct Markers([bool; 256]);

impl Markers {
    const fn new(bytes: &[u8]) -> Self {
        let (mut set, mut index) = ([false; 256], 0);
        while index < bytes.len() {
            set[bytes[index] as usize] = true;
            index += 1;
        }
        Self(set)
    }

    /// Splits `text` before its first marker.
    fn split<'a>(&self, text: &'a str) -> (&'a str, &'a str) {
        text.split_at(text.bytes().position(|byte| self.0[usize::from(byte)]).unwrap_or(text.len()))
    }
}

/// How often `byte` repeats at the start of `text`.
fn run_length(text: &str, byte: u8) -> usize {
    text.bytes().take_while(|&next| next == byte).count()
}
