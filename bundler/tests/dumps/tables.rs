use std::path::Path;

use anyhow::Result;
use scopelink::dump::table::read_table;

use crate::fixtures::*;

pub const TABLE: &str = "qid\tlinks\ttitle\nQ1\t3\t\"Öskel\" (song)\n\t0\tVarn\n";

pub fn rows(path: &Path) -> Result<Vec<[String; 2]>> {
    let mut rows = Vec::new();
    read_table(path, ["title", "qid"], |row| {
        rows.push(row.map(str::to_owned));
        Ok(())
    })?;
    Ok(rows)
}

#[test]
fn columns_are_picked_by_name_however_the_file_was_saved() {
    let folder = Folder::new();
    let from_windows = format!("\u{feff}{TABLE}\n \n\t\t\n").replace('\n', "\r\n").replace("title", "Title");
    for (name, content) in [
        ("a.tsv.zst", zst(TABLE)),
        ("utf16.tsv", from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("windows.tsv", from_windows.into_bytes()),
    ] {
        assert_eq!(rows(&folder.write(name, content)).unwrap(), [["\"Öskel\" (song)", "Q1"], ["Varn", ""]]);
    }
}

#[test]
fn errors_name_the_file_and_the_line() {
    let folder = Folder::new();
    assert_fails(rows(&folder.write("a.tsv", "title\tlinks\n")), &["a.tsv", "no column \"qid\""]);
    assert_fails(rows(&folder.write("a.tsv", format!("{TABLE}short\n"))), &["a.tsv, line 4"]);
    let parse = |[qid]: [&str; 1]| Ok(qid.trim_start_matches('Q').parse::<u32>().map(drop)?);
    assert_fails(read_table(&folder.write("a.tsv", TABLE), ["qid"], parse), &["a.tsv, line 3"]);
}
