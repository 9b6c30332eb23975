use std::path::PathBuf;

use anyhow::Result;
use scopelink::dump::sql::{is_sql, language, read_facts};

use crate::fixtures::*;

pub fn facts(paths: &[PathBuf]) -> Result<Vec<String>> {
    let mut facts = Vec::new();
    read_facts(paths, |title, fact| {
        facts.push(format!("{title}: {fact:?}"));
        Ok(())
    })?;
    Ok(facts)
}

#[test]
fn tables_are_joined_by_page_id() {
    let folder = Folder::new();
    let properties = sql(
        "page_props",
        &["pp_page", "pp_propname", "pp_value", "pp_sortkey"],
        r"(7,'wikibase_item','Q90',NULL),(7,'wikibase-shortdesc','It\'s\nwet',NULL),(2,'wikibase_item','Q1',NULL),
          (4,'disambiguation','',NULL),(4,'page_image','A.png',NULL),(99,'wikibase_item','Q2',NULL)",
    );
    let redirects = sql(
        "redirect",
        &["rd_from", "rd_namespace", "rd_title", "rd_interwiki", "rd_fragment"],
        "(3,0,'Lake_Varn',NULL,'Shore'),(4,4,'Rules','',''),(7,0,'Word','wikt','')",
    );
    let translations = sql(
        "langlinks",
        &["ll_from", "ll_lang", "ll_title"],
        "(7,'es','Río Oskel'),(7,'de','Varn#Fluss'),(7,'fr',''),(7,'it','~')",
    );
    let not_utf8: Vec<u8> = translations.bytes().map(|byte| if byte == b'~' { 0xff } else { byte }).collect();
    let paths = [
        folder.write("page_props.sql.gz", gz(&properties)),
        folder.write("redirect.sql", redirects),
        folder.write("page.sql.gz", gz(PAGE_SQL)),
        folder.write("langlinks.sql", not_utf8),
    ];
    assert_eq!(
        facts(&paths).unwrap(),
        [
            "Oskel (river),(Ruritania): Exists",
            "Varn: Exists",
            "Oskel (river),(Ruritania): Qid(90)",
            r#"Oskel (river),(Ruritania): Description("It's\nwet")"#,
            "Varn: Disambiguation",
            r#"L'Öskel: RedirectsTo("Lake Varn")"#,
            r#"Oskel (river),(Ruritania): Translation { language: "es", title: "Río Oskel" }"#,
        ]
    );
}

#[test]
fn a_dump_that_is_cut_off_anywhere_is_an_error() {
    let folder = Folder::new();
    let up_to_footer = &PAGE_SQL.as_bytes()[..PAGE_SQL.find(" on 2026").unwrap()];
    for (name, content) in [("page.sql", up_to_footer), ("page.sql.gz", &gz(PAGE_SQL))] {
        for length in 0..content.len() {
            assert_fails(facts(&[folder.write(name, &content[..length])]), &[name, "at line"]);
        }
    }
}

#[test]
fn errors_say_what_is_wrong_and_where() {
    let folder = Folder::new();
    let read = |content: &str| facts(&[folder.write("a.sql", content)]);
    assert_fails(read(&PAGE_SQL.replace("'Varn',", "")), &["a.sql at line 14", "5 values", "6 columns"]);
    assert_fails(read(&PAGE_SQL.replace("page_title", "name")), &["no column `page_title`"]);
    assert_fails(read(&sql("redirect", &["rd_from"], "(1)")), &["page.sql.gz"]);
    assert_fails(read(&sql("pagelinks", &["pl_from"], "(1)")), &["`pagelinks`"]);
}

#[test]
fn the_name_tells_the_format_and_the_wiki() {
    let path = "dumps/zhwiki-20261101-page.sql.gz".as_ref();
    assert!(is_sql(path) && !is_sql("sql/enwiki.xml.bz2".as_ref()));
    assert_eq!(language(path).unwrap(), "zh");
    assert_fails(language("page.sql".as_ref()), &["keep its name"]);
}
