//! MediaWiki's XML exports, versions 0.10 and 0.11.

use std::{
    io::BufRead,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};

use super::{Page, PageKind, site::Site, title, wikitext};

const DISAMBIGUATION_QUALIFIERS: [&str; 4] = ["(disambiguation)", "(desambiguación)", "(消歧义)", "(消歧義)"];

/// A page of the article namespace whose wikitext is not parsed yet.
#[derive(Debug, Default)]
pub struct RawPage {
    pub title: String,
    pub wikitext: String,
    redirect: Option<String>,
    title_guessed: bool,
    year: Option<u16>,
}

impl RawPage {
    /// `None` for a page that names no article: a redirect to another namespace, or an impossible title.
    pub fn parse(self, site: &Site) -> Option<Page> {
        let title = title::normalise(&self.title)?;
        let mut content = match self.redirect.as_deref().or_else(|| wikitext::redirect(&self.wikitext)) {
            Some(target) => Page { kind: PageKind::Redirect(site.article(target)?), ..Page::default() },
            None => wikitext::parse(&self.wikitext, site),
        };
        if content.kind == PageKind::Article
            && DISAMBIGUATION_QUALIFIERS.iter().any(|end| title.ends_with(end))
        {
            content.kind = PageKind::Disambiguation;
        }
        Some(Page { title, title_guessed: self.title_guessed, year: self.year, ..content })
    }
}

/// An open export, which iterates over the pages of its article namespace.
pub struct Export {
    path: PathBuf,
    xml: Reader<Box<dyn BufRead + Send>>,
    buffer: Vec<u8>,
    /// The title read last, to say where an error is.
    title: String,
    finished: bool,
}

impl Export {
    /// Reads the start of `text`, the unpacked content of the file at `path`.
    pub fn new(path: &Path, text: Box<dyn BufRead + Send>) -> Result<(Site, Self)> {
        let mut xml = Reader::from_reader(text);
        xml.config_mut().expand_empty_elements = true;
        let mut export =
            Self { path: path.to_owned(), xml, buffer: Vec::new(), title: String::new(), finished: false };
        let site = export.site().with_context(|| export.place())?;
        Ok((site, export))
    }

    fn place(&self) -> String {
        let near = if self.title.is_empty() { String::new() } else { format!(", near \"{}\"", self.title) };
        format!("cannot read {} at byte {} of its XML{near}", self.path.display(), self.xml.buffer_position())
    }

    fn site(&mut self) -> Result<Site> {
        for expected in ["mediawiki", "siteinfo"] {
            let found = self.child().context("it does not start as a MediaWiki export does")?;
            if found.is_none_or(|element| element.name().0 != expected) {
                bail!("it is not a MediaWiki export: there is no <{expected}>");
            }
        }
        let (mut database, mut namespaces) = (None, Vec::new());
        while let Some(element) = self.child()? {
            match element.name().0 {
                "dbname" => database = Some(self.text(&element)?),
                "namespaces" => {
                    while let Some(namespace) = self.child()? {
                        let key = attribute(&namespace, "key")?.context("a <namespace> has no key")?;
                        namespaces.push((key.parse()?, self.text(&namespace)?));
                    }
                }
                _ => self.skip(&element)?,
            }
        }
        let database = database.context("<siteinfo> has no <dbname> to tell the wiki's language")?;
        let mut site = Site::new(database.trim().trim_end_matches("wiki"));
        for (number, name) in namespaces {
            site.add_namespace(number, &name);
        }
        Ok(site)
    }

    fn next_page(&mut self) -> Result<Option<RawPage>> {
        while let Some(element) = self.child()? {
            if element.name().0 != "page" {
                self.skip(&element)?;
            } else if let Some(page) = self.page()? {
                return Ok(Some(page));
            }
        }
        // Reading on to the end makes the decompressor verify its last checksum.
        loop {
            match self.xml.read_event_into(&mut self.buffer)? {
                Event::Eof => return Ok(None),
                Event::Start(_) => bail!("more XML follows </mediawiki>: give each part as its own file"),
                _ => self.buffer.clear(),
            }
        }
    }

    fn page(&mut self) -> Result<Option<RawPage>> {
        let (mut page, mut is_article) = (RawPage::default(), None);
        while let Some(element) = self.child()? {
            match element.name().0 {
                "title" => {
                    page.title = self.text(&element)?;
                    self.title.clone_from(&page.title);
                }
                "ns" => is_article = Some(self.text(&element)?.trim() == "0"),
                "redirect" => {
                    page.redirect = attribute(&element, "title")?;
                    self.skip(&element)?;
                }
                "revision" if is_article == Some(true) => self.revision(&mut page)?,
                _ => self.skip(&element)?,
            }
        }
        Ok(is_article.context("a page has no <ns>, as in exports from before 2012")?.then_some(page))
    }

    fn revision(&mut self, page: &mut RawPage) -> Result<()> {
        while let Some(element) = self.child()? {
            match element.name().0 {
                "timestamp" => page.year = self.text(&element)?.get(..4).and_then(|year| year.parse().ok()),
                "comment" => page.title_guessed = self.text(&element)? == "title guessed",
                "text" => page.wikitext = self.text(&element)?,
                _ => self.skip(&element)?,
            }
        }
        Ok(())
    }

    /// The next child of the open element, or `None` at that element's end.
    fn child(&mut self) -> Result<Option<BytesStart<'static>>> {
        loop {
            self.buffer.clear();
            match self.xml.read_event_into(&mut self.buffer)? {
                Event::Start(element) => return Ok(Some(element.into_owned())),
                Event::End(_) => return Ok(None),
                Event::Eof => bail!("the file is cut off"),
                _ => {}
            }
        }
    }

    fn text(&mut self, element: &BytesStart) -> Result<String> {
        self.buffer.clear();
        let escaped = self.xml.read_text_into(element.name(), &mut self.buffer)?;
        Ok(unescape(&escaped)?.into_owned())
    }

    fn skip(&mut self, element: &BytesStart) -> Result<()> {
        self.xml.read_to_end_into(element.name(), &mut self.buffer)?;
        Ok(())
    }
}

impl Iterator for Export {
    type Item = Result<RawPage>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let page = self.next_page().with_context(|| self.place());
        self.finished = !matches!(page, Ok(Some(_)));
        page.transpose()
    }
}

fn attribute(element: &BytesStart, name: &str) -> Result<Option<String>> {
    let Some(attribute) = element.try_get_attribute(name)? else { return Ok(None) };
    Ok(Some(attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned()))
}
