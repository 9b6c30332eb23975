//! Templates. Their definitions are programs that only MediaWiki can run, so the common ones that
//! carry prose or facts are imitated here, and the rest show nothing.

use crate::dump::{Page, PageKind};

/// Takes a template's name and arguments. Returns the wikitext it shows, and notes what it says of the page.
pub fn expand<'a>(mut parts: impl Iterator<Item = &'a str>, page: &mut Page) -> String {
    let name = parts.next().unwrap_or_default().replace('_', " ").trim().to_lowercase();
    let name = name.strip_prefix("template:").unwrap_or(&name);
    let arguments = Arguments(parts.collect());
    note_facts(name, &arguments, page);
    show(name, &arguments).unwrap_or_default()
}

struct Arguments<'a>(Vec<&'a str>);

impl<'a> Arguments<'a> {
    /// The arguments that have no name, or a number for one.
    fn positional(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().copied().filter_map(|argument| match split_name(argument) {
            Some((name, value)) => name.parse::<u8>().is_ok().then_some(value),
            None => Some(argument.trim()),
        })
    }

    fn at(&self, index: usize) -> Option<&'a str> {
        self.positional().nth(index).filter(|value| !value.is_empty())
    }

    fn named(&self, names: &[&str]) -> Option<&'a str> {
        let mut named = self.0.iter().copied().filter_map(split_name);
        named.find(|(name, value)| names.contains(name) && !value.is_empty()).map(|(_, value)| value)
    }
}

fn split_name(argument: &str) -> Option<(&str, &str)> {
    let (name, value) = argument.split_once('=').filter(|(name, _)| !name.contains('['))?;
    Some((name.trim(), value.trim()))
}

fn note_facts(name: &str, arguments: &Arguments, page: &mut Page) {
    if matches!(name, "short description" | "简短描述" | "簡短描述") {
        page.description = page.description.take().or(arguments.at(0).map(str::to_owned));
    } else if marks_disambiguation(name) {
        page.kind = PageKind::Disambiguation;
    } else if page.infobox.is_none() && arguments.named(&["embed", "child"]).is_none() {
        page.infobox = infobox(name).map(str::to_owned);
    }
}

fn marks_disambiguation(name: &str) -> bool {
    const NAMES: &str = "disambiguation|disambiguation cleanup|disambig|disambig-cleanup|disamb|dab|hndis|\
        hndis-cleanup|geodis|numberdis|mathdab|roaddis|schooldis|surname|given name|sia|set index|\
        set index article|shipindex|ship index|desambiguación|des|消歧义|消歧義";
    // These end alike, but only change how a title looks or point to another page.
    const NOTES: [&str; 4] = ["italic ", "redirect", "r ", "other uses"];
    NAMES.split('|').any(|known| known == name)
        || name.ends_with(" disambiguation") && !NOTES.iter().any(|n| name.starts_with(n))
}

fn infobox(name: &str) -> Option<&str> {
    if matches!(name, "taxobox" | "automatic taxobox" | "speciesbox" | "chembox" | "drugbox") {
        return Some(name);
    }
    let subject = ["infobox ", "ficha de "].iter().find_map(|prefix| name.strip_prefix(prefix));
    subject.map(str::trim)
}

fn show(name: &str, arguments: &Arguments) -> Option<String> {
    if let Some(text) = symbol(name) {
        return Some(text.to_owned());
    }
    let first = || arguments.at(0);
    Some(match name {
        "nowrap" | "nobr" | "nobold" | "noitalic" | "small" | "smaller" | "big" | "larger" | "em"
        | "strong" | "sic" | "abbr" | "tooltip" | "smallcaps" | "sc" | "var" | "mvar" | "math" | "sup"
        | "sub" | "val" | "nihongo" | "vanchor" | "visible anchor" | "not a typo" | "proper name"
        | "versalita" | "esd" | "nts" | "ipa" | "angbr" | "vr" | "keypress" | "key press" | "mono"
        | "code" | "railgauge" | "track gauge" => first()?.to_owned(),
        "lang" | "langx" | "transl" | "transliteration" | "script" | "color" | "resize" => {
            arguments.positional().last()?.to_owned()
        }
        "zh" | "lang-zh" => arguments.named(&["s", "c", "t"]).or_else(first)?.to_owned(),
        "quote" | "blockquote" | "quotation" | "cquote" | "bquote" | "cita" => {
            format!("\n\n{}\n\n", arguments.named(&["text", "quote"]).or_else(first)?)
        }
        "columns-list" | "collist" | "plainlist" | "flatlist" | "lista de columnas" => {
            format!("\n{}\n\n", arguments.positional().last()?)
        }
        "convert" | "cvt" | "convertir" => measure(arguments.positional()),
        "frac" | "sfrac" => arguments.positional().collect::<Vec<_>>().join("/"),
        "oldstyledate" => format!("{} {}", first()?, arguments.at(1)?),
        "chem" | "chem2" => arguments.positional().collect(),
        "as of" => {
            format!("{} of {}", if arguments.named(&["lc"]).is_some() { "as" } else { "As" }, first()?)
        }
        "circa" | "c." => format!("c. {}", first().unwrap_or_default()),
        "us$" | "usd" => format!("US${}", first().unwrap_or_default()),
        "siglo" => format!("siglo {}", first()?),
        "birth date" | "death date" | "start date" | "end date" | "birth date and age"
        | "death date and age" => first()?.to_owned(),
        "flag" | "flagcountry" => link(first()?, first()?),
        "ill" | "interlanguage link" | "illm" => link(first()?, arguments.named(&["lt"]).or_else(first)?),
        "le" | "link-en" | "link-ja" | "link-de" | "link-fr" => arguments.at(2).or_else(first)?.to_owned(),
        "tsl" => arguments.at(3).or_else(|| arguments.at(2))?.to_owned(),
        "uss" | "hms" | "sms" | "ss" | "rms" | "hmas" | "hmcs" => {
            ship(&name.to_uppercase(), first()?, arguments.at(1))
        }
        "ship" => ship(first()?, arguments.at(1)?, arguments.at(2)),
        _ if name.starts_with("lang-") => first()?.to_owned(),
        _ => name.strip_prefix("formatnum:")?.to_owned(),
    })
}

fn symbol(name: &str) -> Option<&'static str> {
    Some(match name {
        "!" => "|",
        "=" => "&#61;",
        "'" | "`" => "&#39;",
        "'s" => "&#39;s",
        "nbsp" | "spaces" | "space" | "thinsp" => " ",
        "ndash" | "en dash" => "–",
        "mdash" | "em dash" => "—",
        "snd" | "spnd" | "sndash" | "spaced ndash" | "spaced en dash" => " – ",
        "·" | "dot" | "middot" => " · ",
        // Templates that open or close a table whose rows stand in the page.
        "(!" | "s-start" | "start box" => "\n{|\n",
        "!)" | "s-end" | "end box" | "end" => "\n|}\n",
        _ => return None,
    })
}

/// `5|to|10|km|mi` reads "5 to 10 km": the source's figure, without the conversion.
fn measure<'a>(arguments: impl Iterator<Item = &'a str>) -> String {
    let mut words = Vec::new();
    for word in arguments {
        words.push(word);
        let joins = matches!(word, "to" | "and" | "or" | "by" | "x" | "-" | "–" | "to(-)" | "and(-)");
        if !joins && word.starts_with(char::is_alphabetic) {
            break;
        }
    }
    words.join(" ").replace("(-)", "")
}

fn ship(prefix: &str, name: &str, number: Option<&str>) -> String {
    let qualifier = number.map(|number| format!(" ({number})")).unwrap_or_default();
    link(&format!("{prefix} {name}{qualifier}"), &format!("{prefix} {name}"))
}

/// Links do not nest. If they did, nested templates would double their text at each level.
fn link(target: &str, label: &str) -> String {
    if target.contains('[') { label.to_owned() } else { format!("[[{target}|{label}]]") }
}
