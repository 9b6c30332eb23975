//! What differs from one wiki to the next: its language, namespaces and link trail.

use rustc_hash::FxHashMap;

const FILE_NAMESPACE: i32 = 6;
const CATEGORY_NAMESPACE: i32 = 14;

// A dump lists each namespace under one name only; these are the other names that links use.
const FILE_ALIASES: &str = "file image archivo imagen 文件 档案 檔案 图像 圖像 图片 圖片";
const CATEGORY_ALIASES: &str = "category categoría 分类 分類";
const OTHER_PREFIXES: &str = "media special talk user project wikipedia wp wt template help portal draft \
    mediawiki module mos anexo w wikt wiktionary c commons d wikidata s wikisource q wikiquote b wikibooks \
    n wikinews v wikiversity voy wikivoyage species wikispecies m meta mw wmf foundation doi hdl arxiv \
    iarchive";

/// Where a link leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Article,
    File,
    Category,
    /// The same subject in another language, which is shown beside the page.
    Translation,
    /// Another namespace or project.
    Elsewhere,
}

#[derive(Clone, Debug)]
pub struct Site {
    /// The wiki's language code: `en` for `enwiki`.
    pub language: String,
    prefixes: FxHashMap<String, Place>,
}

impl Site {
    pub fn new(language: &str) -> Self {
        let aliases = [
            (FILE_ALIASES, Place::File),
            (CATEGORY_ALIASES, Place::Category),
            (OTHER_PREFIXES, Place::Elsewhere),
        ];
        let prefixes = aliases
            .into_iter()
            .flat_map(|(names, place)| names.split(' ').map(move |name| (name.to_owned(), place)));
        Self { language: language.to_owned(), prefixes: prefixes.collect() }
    }

    pub fn add_namespace(&mut self, number: i32, name: &str) {
        let place = match number {
            0 => return,
            FILE_NAMESPACE => Place::File,
            CATEGORY_NAMESPACE => Place::Category,
            _ => Place::Elsewhere,
        };
        self.prefixes.insert(name.to_lowercase(), place);
    }

    /// Where a link to `target` leads. A leading colon makes any link an ordinary, visible one.
    pub fn place(&self, target: &str) -> Place {
        let target = target.trim_start();
        let Some((prefix, _)) = target.trim_start_matches(':').split_once(':') else {
            return Place::Article;
        };
        let prefix = prefix.trim();
        let place = match self.prefixes.get(&prefix.to_lowercase().replace('_', " ")) {
            Some(&place) => place,
            None if is_language_code(prefix) => Place::Translation,
            None => return Place::Article,
        };
        if target.starts_with(':') { Place::Elsewhere } else { place }
    }

    /// The title of the article that a link to `target` leads to.
    pub fn article(&self, target: &str) -> Option<String> {
        (self.place(target) == Place::Article).then(|| super::title::normalise(target))?
    }

    /// The length of the letters at the start of `text` that join the link before them.
    pub fn link_trail(&self, text: &str) -> usize {
        let joins = |c: char| match self.language.as_str() {
            "zh" => false,
            "es" => c.is_ascii_lowercase() || "áéíóúñ".contains(c),
            _ => c.is_ascii_lowercase(),
        };
        text.find(|c| !joins(c)).unwrap_or(text.len())
    }
}

/// Dumps do not list the languages, so go by shape: `fr`, `zh-min-nan`, but not the `CSI` of `CSI: Miami`.
fn is_language_code(prefix: &str) -> bool {
    let language = prefix.split('-').next().unwrap_or_default();
    (matches!(language.len(), 2 | 3) || prefix == "simple")
        && prefix.bytes().all(|b| b.is_ascii_lowercase() || b == b'-')
}
