//! Small dumps in the shapes that Wikimedia publishes.

use std::{fs, io::Write, path::PathBuf};

use anyhow::Result;
use scopelink::{
    build::{cache::Cache, corpus::Corpus},
    dump::Page,
};
use tempfile::TempDir;

pub const ARTICLE: &str = r#"{{Short description|River in [[Ruritania]]}}
{{About|the river|the town|Oskel (town)}}
{{Infobox river
| name = Oskel <!-- not {{lang|xx|Oskl}} -->
| module = {{Infobox protected area|embed=yes|area={{convert|3|ha}}}}
| mouth = [[Lake Varn|the lake]]
}}
[[File:Oskel.jpg|thumb|The '''river''' at [[Brenn]],
from [https://example.org the bridge]]]
The '''Oskel''' ({{IPAc-en|o|s}}; {{lang|de|Öskel}}) is a [[river]] of
{{convert|12|to|14|km|mi}}.<ref name="a">{{cite web|title=[[Atlas]]}}</ref> Its [[mill]]s are ''old''.<ref name=a />

== Course ==
{| class="wikitable"
|-
| [[Cell]] ||
{|
| inner
|}
more of the cell
|}
* It passes [[Brenn#Old town|Brenn]]&nbsp;&amp; [[#Course|turns]].
{{blockquote|text=A [[lake_Varn|lake]] ends it.|author=Anon}}
== References ==
=== Books ===
* Some Author, ''Rivers''
[[Category:Rivers of Ruritania|Oskel]]
[[fr:Oskel]]"#;

pub const PAGE_SQL: &str = r"-- MariaDB dump 10.19
CREATE TABLE `page` (
  `page_id` int(10) unsigned NOT NULL AUTO_INCREMENT,
  `page_namespace` int(11) NOT NULL,
  `page_title` varbinary(255) NOT NULL,
  `page_restrictions` tinyblob,
  `page_is_redirect` tinyint(3) unsigned NOT NULL DEFAULT 0,
  `page_random` double unsigned NOT NULL,
  PRIMARY KEY (`page_id`)
) ENGINE=InnoDB;
INSERT INTO `page` VALUES (7,0,'Oskel_(river),(Ruritania)','a\\',0,1e-05),(2,4,'Rules',NULL,0,0.5);
INSERT INTO `page` VALUES
(3,0,'L\'Öskel',NULL,1,0.5),
(4,0,'Varn','',0,0.5);
-- Dump completed on 2026-11-01
";

/// A dump of `table` with one `INSERT`.
pub fn sql(table: &str, columns: &[&str], rows: &str) -> String {
    let columns: String = columns.iter().map(|column| format!("  `{column}` blob,\n")).collect();
    format!("CREATE TABLE `{table}` (\n{columns}) ENGINE=InnoDB;\nINSERT INTO `{table}` VALUES {rows};\n")
}

pub fn header(database: &str, version: &str) -> String {
    format!(
        r#"<mediawiki xmlns="http://www.mediawiki.org/xml/export-{version}/" version="{version}">
  <siteinfo><dbname>{database}</dbname><namespaces>
    <namespace key="0" case="first-letter" /><namespace key="710" case="first-letter">TimedText</namespace>
  </namespaces></siteinfo>
"#
    )
}

pub const FOOTER: &str = "</mediawiki>\n";

pub fn page(title: &str, wikitext: &str) -> String {
    let text = html_escape::encode_double_quoted_attribute(wikitext);
    format!(
        r#"<page><title>{title}</title><ns>0</ns><id>1</id><revision><id>2</id>
  <timestamp>2026-10-30T12:00:00Z</timestamp><contributor><id>3</id></contributor>
  <text xml:space="preserve">{text}</text></revision></page>
"#
    )
}

pub fn export(pages: &str) -> String {
    header("enwiki", "0.11") + pages + FOOTER
}

pub fn bz2(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(content.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn gz(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

pub fn zst(text: &str) -> Vec<u8> {
    zstd::encode_all(text.as_bytes(), 1).unwrap()
}

pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::write(&path, content).unwrap();
        path
    }

    pub fn cache(&self) -> Cache {
        Cache::new(&self.0.path().join("cache")).unwrap()
    }

    pub fn extract(&self, name: &str, content: impl AsRef<[u8]>) -> Result<Corpus> {
        Corpus::extract(&self.write(name, content), &self.cache())
    }
}

pub fn pages(corpus: &Corpus) -> Result<Vec<Page>> {
    let mut pages = Vec::new();
    let collect = |chunk| {
        pages.extend(chunk);
        Ok(())
    };
    corpus.scan(|chunk| chunk, collect)?;
    Ok(pages)
}

#[track_caller]
pub fn assert_fails<T>(result: Result<T>, expected: &[&str]) {
    let message = format!("{:#}", result.err().expect("it should fail"));
    assert!(expected.iter().all(|part| message.contains(part)), "{message:?} should say {expected:?}");
}
