//! Tells lines of prose from headings, tables and lists of sources.

use super::{GAP, run_length};

const LIST_MARKS: [char; 4] = ['*', '#', ':', ';'];

/// Sections that list sources, whose unlinked names would distort how often a name is linked.
const SOURCE_SECTIONS: &str = "references|notes|footnotes|citations|bibliography|further reading|external links|\
    works cited|referencias|notas|bibliografía|enlaces externos|参考文献|參考文獻|参考资料|參考資料|外部链接|外部連結|延伸阅读|延伸閱讀";

pub enum Line<'a> {
    /// It continues the paragraph.
    Prose(&'a str),
    /// A list item without its marks: a paragraph of its own.
    Item(&'a str),
    /// It ends the paragraph and shows nothing.
    Break,
}

pub fn classify(markup: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut open_tables, mut in_sources) = (0_usize, false);
    markup.lines().map(move |line| {
        let line = line.trim_matches(|c: char| c == GAP || c.is_whitespace());
        if line.starts_with('=') && line.ends_with('=') {
            // Many tables are closed by a template that is unknown here; none should swallow the page.
            open_tables = 0;
            if run_length(line, b'=') <= 2 {
                let heading = line.trim_matches(['=', ' ', GAP]).to_lowercase();
                in_sources = SOURCE_SECTIONS.split('|').any(|name| name == heading);
            }
            return Line::Break;
        }
        if line.trim_start_matches([':', ' ']).starts_with("{|") {
            open_tables += 1;
        } else if line.starts_with("|}") {
            open_tables = open_tables.saturating_sub(1);
        }
        if open_tables > 0 || in_sources || line.is_empty() || line.starts_with(['|', '!']) {
            Line::Break
        } else if line.starts_with(LIST_MARKS) {
            Line::Item(line.trim_start_matches(LIST_MARKS))
        } else if line.starts_with("----") {
            Line::Item(line.trim_start_matches('-'))
        } else {
            Line::Prose(line)
        }
    })
}
