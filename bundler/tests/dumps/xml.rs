use std::io::Read;

use linker_core::Language;
use scopelink::dump::{self, PageKind};

use crate::fixtures::*;

/// Pages whose text hardly packs, so that a few hundred span several chunks and pieces.
fn numbered_pages(count: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut noise = || (0..5000).map(|_| random.lowercase()).collect::<String>();
    (0..count).map(|number| page(&format!("Page {number}"), &noise())).collect()
}

fn multistream(pages: &[String]) -> Vec<u8> {
    let streams = pages.chunks(10).map(<[String]>::concat);
    let streams = [header("enwiki", "0.11")].into_iter().chain(streams).chain([FOOTER.to_owned()]);
    streams.flat_map(|stream| bz2(&stream)).collect()
}

#[test]
fn every_packing_and_version_gives_the_same_pages() {
    let (folder, body) = (Folder::new(), page("Oskel", ARTICLE));
    let xml = export(&body);
    let expected = pages(&folder.extract("a.xml", &xml).unwrap()).unwrap();
    assert_eq!(
        (expected[0].title.as_str(), expected[0].year, expected[0].links.len()),
        ("Oskel", Some(2026), 4)
    );
    for (name, content) in [
        ("a.xml.zst", zst(&xml)),
        ("a.xml.gz", gz(&xml)),
        ("a1.xml-p1p9.bz2", bz2(&xml)),
        ("multistream.xml.bz2", multistream(std::slice::from_ref(&body))),
        ("older.xml", (header("enwiki", "0.10") + &body + FOOTER).into_bytes()),
        ("crlf.xml", format!("\u{feff}<?xml version=\"1.0\"?>\n{xml}").replace('\n', "\r\n").into_bytes()),
        ("utf16.xml", format!("\u{feff}{xml}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ] {
        assert_eq!(pages(&folder.extract(name, content).unwrap()).unwrap(), expected, "{name}");
    }
}

#[test]
fn a_long_dump_keeps_its_order() {
    let corpus = Folder::new();
    let read = pages(&corpus.extract("a.xml.bz2", multistream(&numbered_pages(500))).unwrap()).unwrap();
    assert!(read.iter().map(|page| page.title.clone()).eq((0..500).map(|number| format!("Page {number}"))));
}

#[test]
fn redirects_namespaces_and_slots_are_told_apart() {
    let body = r#"
      <page><title>A &amp; B</title><ns>0</ns><redirect title="C &amp; D" /><revision><text /></revision></page>
      <page><title>E</title><ns>0</ns><redirect title="TimedText:E" /><revision><text /></revision></page>
      <page><title>TimedText:E</title><ns>710</ns><revision><text>Not an article</text></revision></page>
      <page><title>F (desambiguación)</title><ns>0</ns><revision><comment>title guessed</comment>
        <text>Main slot</text><content><role>other</role><text>Other slot</text></content></revision></page>"#;
    let folder = Folder::new();
    let corpus = folder.extract("a.xml", header("eswiki", "0.11") + body + FOOTER).unwrap();
    assert_eq!(corpus.language, Language::Es);
    let [redirect, list] = &pages(&corpus).unwrap()[..] else { panic!("expected two pages") };
    assert_eq!((redirect.title.as_str(), &redirect.kind), ("A & B", &PageKind::Redirect("C & D".into())));
    assert_eq!(
        (list.text.as_str(), &list.kind, list.title_guessed),
        ("Main slot", &PageKind::Disambiguation, true)
    );
}

#[test]
fn a_dump_that_is_cut_off_anywhere_is_an_error() {
    let (folder, body) = (Folder::new(), page("Oskel", "A [[river]]."));
    let xml = export(&body);
    for (name, content) in [
        ("a.xml", xml.trim_end().as_bytes().to_vec()),
        ("a.xml.gz", gz(&xml)),
        ("a.xml.zst", zst(&xml)),
        ("a.xml.bz2", multistream(&[body])),
    ] {
        for length in 0..content.len() {
            assert_fails(folder.extract(name, &content[..length]), &[name, "at byte"]);
        }
    }
}

#[test]
fn an_error_names_the_page_where_the_damage_is() {
    let (folder, numbered) = (Folder::new(), numbered_pages(200));
    let mut content = multistream(&numbered);
    let stream_of_page_150 = multistream(&numbered[..150]).len() - bz2(FOOTER).len();
    content[stream_of_page_150 + 5] ^= 1;
    assert_fails(folder.extract("a.xml.bz2", content), &["a.xml.bz2", "near \"Page 149\""]);
}

#[test]
fn other_files_and_wikis_are_refused_by_name() {
    let folder = Folder::new();
    assert_fails(folder.extract("a.xml", "<html></html>"), &["a.xml", "not a MediaWiki export"]);
    assert_fails(folder.extract("a.xml", header("frwiki", "0.11") + FOOTER), &["\"fr\"", "en, es and zh"]);
    assert_fails(folder.extract("a.xml", export("").repeat(2)), &["its own file"]);
}

#[test]
fn the_date_comes_from_the_file_name() {
    let date = |name: &str| dump::source(name.as_ref()).date;
    assert_eq!(date("x/enwiki-20261101-pages-articles1.xml-p1p41242.bz2").as_deref(), Some("2026-11-01"));
    assert_eq!(date("enwiki-2026-11-01-p10p99.xml.bz2").as_deref(), Some("2026-11-01"));
    assert_eq!(date("enwiki-latest-pages-articles.xml.bz2"), None);
}

#[test]
fn one_stream_too_long_to_unpack_ahead_is_read_whole() {
    let mut content = vec![b'a'; 9 << 20];
    fastrand::Rng::with_seed(1).fill(&mut content[4..]);
    let (folder, mut read) = (Folder::new(), Vec::new());
    let path = folder.write("a.bz2", [bz2(&content), bz2("end")].concat());
    dump::open(&path).unwrap().read_to_end(&mut read).unwrap();
    assert!(read.strip_suffix(b"end") == Some(&content));
}
