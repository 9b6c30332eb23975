//! Reads and checks a user's list of entities: rows of a spreadsheet, or objects through serde.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::sheet::{self, Row};
use crate::{Error, OwnEntity};

/// Words that follow a comma inside one name, as in "Acme, Inc.".
const NAME_ENDINGS: [&str; 9] = ["inc", "ltd", "llc", "llp", "plc", "co", "corp", "jr", "sr"];

/// Reads CSV as spreadsheets save it: comma, semicolon or tab, with `name` and `url` in a header row.
pub fn parse_list(text: &str) -> Result<Vec<OwnEntity>, Error> {
    let text = text.trim_start_matches('\u{feff}');
    for delimiter in [b',', b';', b'\t'] {
        let mut rows = sheet::rows(text, delimiter);
        if let Some(header) = rows.find_map(|row| header(&row)) {
            let rows = rows.filter(|row| !row.is_blank() && self::header(row).is_none());
            return rows.map(|row| row_entity(&header, &row).map_err(at("line", row.line))).collect();
        }
    }
    Err(Error::option(
        "entities",
        "no header row has the columns `name` and `url`, and no `[` starts a JSON list",
    ))
}

/// Checks the objects of a JSON or JavaScript list.
pub fn check_list(entries: Vec<Entry>) -> Result<Vec<OwnEntity>, Error> {
    entries.into_iter().zip(1..).map(|(entry, number)| entry.check().map_err(at("entry", number))).collect()
}

fn at(place: &'static str, number: usize) -> impl Fn(String) -> Error {
    move |reason| Error::option("entities", format!("{place} {number}: {reason}"))
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    Url,
    Aliases,
    Description,
    Type,
}

impl Column {
    fn named(name: &str) -> Option<Self> {
        match name.trim().to_ascii_lowercase().as_str() {
            "name" => Some(Self::Name),
            "url" => Some(Self::Url),
            "aliases" | "alias" => Some(Self::Aliases),
            "description" => Some(Self::Description),
            "type" => Some(Self::Type),
            _ => None,
        }
    }
}

fn header(row: &Row) -> Option<Vec<Option<Column>>> {
    let columns: Vec<_> = row.cells.iter().map(|cell| Column::named(cell)).collect();
    (columns.contains(&Some(Column::Name)) && columns.contains(&Some(Column::Url))).then_some(columns)
}

fn row_entity(header: &[Option<Column>], row: &Row) -> Result<OwnEntity, String> {
    if row.has_open_quote {
        return Err("a quotation mark is never closed".into());
    }
    if row.cells.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
        return Err(
            "it has more cells than the header; put quotes around a cell that holds the separator".into()
        );
    }
    let cells = header.iter().zip(&row.cells);
    Entry(cells.filter_map(|(&column, cell)| Some((column?, Value::Text(cell.clone())))).collect()).check()
}

/// One entity as the user wrote it, not yet checked. Keys may be in any case; others are ignored.
pub struct Entry(Vec<(Column, Value)>);

enum Value {
    Text(String),
    List(Vec<String>),
}

impl Entry {
    fn check(self) -> Result<OwnEntity, String> {
        let mut entity = OwnEntity::default();
        let mut entity_type = String::new();
        for (column, value) in self.0 {
            let field = match column {
                Column::Name => &mut entity.name,
                Column::Url => &mut entity.url,
                Column::Description => &mut entity.description,
                Column::Type => &mut entity_type,
                Column::Aliases => {
                    entity.aliases.extend(value.into_aliases());
                    continue;
                }
            };
            let Value::Text(text) = value else { return Err("only `aliases` may be a list".into()) };
            if !field.is_empty() && !text.is_empty() {
                return Err(format!("one column comes twice, with \"{field}\" and \"{text}\""));
            }
            field.push_str(&if column == Column::Url { text.trim().to_owned() } else { one_line(&text) });
        }
        if entity.name.is_empty() {
            return Err("`name` is missing".into());
        }
        check_url(&entity.url).map_err(|reason| format!("the `url` of \"{}\" {reason}", entity.name))?;
        if !entity_type.is_empty() {
            let parsed = entity_type.to_ascii_uppercase().parse();
            entity.entity_type = Some(parsed.map_err(|reason| format!("the `type` {reason}"))?);
        }
        Ok(entity)
    }
}

impl Value {
    fn into_aliases(self) -> impl Iterator<Item = String> {
        let aliases = match self {
            Self::List(aliases) => aliases,
            Self::Text(cell) => split_aliases(&cell),
        };
        aliases.into_iter().map(|alias| one_line(&alias)).filter(|alias| !alias.is_empty())
    }
}

/// Commas separate only in a cell that has no clearer separator.
fn split_aliases(cell: &str) -> Vec<String> {
    const SEPARATORS: [char; 3] = ['|', ';', '\n'];
    if cell.contains(SEPARATORS) {
        return cell.split(SEPARATORS).map(String::from).collect();
    }
    let mut aliases: Vec<String> = Vec::new();
    for part in cell.split(',') {
        let word = part.trim().trim_end_matches('.');
        match aliases.last_mut() {
            Some(last) if NAME_ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(word)) => {
                last.extend([",", part]);
            }
            _ => aliases.push(part.to_owned()),
        }
    }
    aliases
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn check_url(url: &str) -> Result<(), &'static str> {
    let lower = url.to_ascii_lowercase();
    let has_scheme = url.split(['/', '?', '#']).next().is_some_and(|first| first.contains(':'));
    if url.is_empty() {
        Err("is missing")
    } else if url.contains(char::is_control) {
        // Browsers drop these, so they could hide a scheme.
        Err("holds a line break or another control character")
    } else if has_scheme && !lower.starts_with("http://") && !lower.starts_with("https://") {
        Err("must be an http, https or relative URL")
    } else if lower.starts_with("www.") {
        Err("would be read as a relative path; put https:// before it")
    } else {
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entry(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entry {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object with `name` and `url`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match Column::named(&key) {
                Some(column) => {
                    self.0.extend(map.next_value::<Option<Value>>()?.map(|value| (column, value)))
                }
                None => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string, or a list of strings for `aliases`")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Value::List)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::EntityType;

    #[test]
    fn every_spreadsheet_dialect_gives_the_same_entity() {
        let expected = OwnEntity {
            name: "Quill".into(),
            url: "/quill".into(),
            aliases: vec!["Quill, Inc.".into(), "QL".into()],
            description: "pens; \"fine\" ink".into(),
            entity_type: Some(EntityType::Org),
        };
        for text in [
            "name,url,aliases,description,type\nQuill,/quill,\"Quill, Inc.|QL\",\"pens; \"\"fine\"\" ink\",ORG",
            "\u{feff}Our list;;\r\n\r\nType;Notes; URL ;NAME;Description;Aliases\r\n;;;\r\n\
             org;x;/quill; Quill ;\"pens;\r\n\"\"fine\"\" ink\";Quill, Inc., QL;;\r\n",
            "Name\tUrl\tAlias\tAlias\tDescription\tType\rQuill\t/quill\tQuill, Inc.\tQL\tpens; \"fine\" ink\tOrg\r",
        ] {
            assert_eq!(parse_list(text), Ok(vec![expected.clone()]), "{text}");
        }
    }

    #[test]
    fn only_web_and_relative_urls_are_taken() {
        for url in ["https://a.example/x:y", "HTTP://a.example", "/a:b", "a/b", "#a", "?q=a:b", "../a"] {
            assert_eq!(check_url(url), Ok(()), "{url}");
        }
        for url in
            ["javascript:go()", "JavaScript://%0Ago()", "java\tscript:x", "\u{1}data:,", "www.a.example", ""]
        {
            assert!(check_url(url).is_err(), "{url}");
        }
    }

    #[test]
    fn a_row_that_could_be_misread_is_refused_by_line() {
        for (row, reason) in [
            ("B,/b,pens, ink", "line 4: it has more cells"),
            ("B,/b,\"pens\nC,/c,ink", "line 4: a quotation mark"),
            ("B,,pens", "line 4: the `url` of \"B\" is missing"),
            (",/b,pens", "line 4: `name` is missing"),
        ] {
            let error = parse_list(&format!("name,url,description\r\nA,/a\r\n\r\n{row}\r\n")).unwrap_err();
            assert!(error.to_string().contains(reason), "{error}");
        }
    }
}
