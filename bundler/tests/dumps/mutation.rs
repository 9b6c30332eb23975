//! Seeded mutations of good input: a reader gives an error or a sound result, and never panics.
//! `SCOPELINK_FUZZ_SECONDS=600` keeps each test going for that long.

use std::{
    env,
    io::Cursor,
    panic::{AssertUnwindSafe, catch_unwind},
    time::Instant,
};

use fastrand::Rng;
use scopelink::dump::{self, Page, site::Site, wikitext, xml::Export};

use crate::{fixtures::*, sql::facts, tables};

const QUICK_ROUNDS: u64 = 3000;

const WIKITEXT_TOKENS: &str = "{{~}}~{{{~}}}~[[~]]~[~]~|~-{~}-~''~'''~\n~\n\n~\n*~\n{|~\n|}~==~<ref>~</ref>~<nowiki>~\
    </nowiki>~<!--~-->~<p>~&#10;~&nbsp;~&#0;~\u{a0}~\u{3000}~\x7f~\r~ (~)~,~ ~:~#~%c3~河~é~__~[http://~File:~\
    {{nowrap|~{{ship|~{{!}}~{{a}}~zh-cn:";

fn mutate(original: &[u8], tokens: &[&str], random: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..1 << random.usize(..7) {
        let start = random.usize(..=bytes.len());
        let end = random.usize(start..=bytes.len().min(start + 60));
        let (replaced, replacement) = match random.u8(..8) {
            0 => (start..end, Vec::new()),
            1 => (start..end.min(start + 1), vec![random.u8(..)]),
            2 => (end..end, bytes[start..end].repeat(random.usize(..20))),
            _ => (start..start, tokens[random.usize(..tokens.len())].into()),
        };
        bytes.splice(replaced, replacement);
    }
    bytes
}

/// `tokens` are pieces of the format's syntax, separated by `~`.
fn fuzz(originals: &[&[u8]], tokens: &str, check: impl Fn(&[u8])) {
    let seconds = env::var("SCOPELINK_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (started, tokens) = (Instant::now(), tokens.split('~').collect::<Vec<_>>());
    let mut seed = 0;
    while seed < QUICK_ROUNDS || started.elapsed().as_secs() < seconds {
        let mut random = Rng::with_seed(seed);
        let input = mutate(originals[random.usize(..originals.len())], &tokens, &mut random);
        let outcome = catch_unwind(AssertUnwindSafe(|| check(&input)));
        assert!(outcome.is_ok(), "seed {seed}: {:?}", String::from_utf8_lossy(&input));
        seed += 1;
    }
    println!("{seed} inputs");
}

fn assert_sound(page: &Page) {
    assert!(
        !page.text.contains("\n\n\n") && page.text.split("\n\n").all(|paragraph| !paragraph.contains('\n'))
    );
    for span in page.links.iter().map(|link| &link.span).chain(&page.bold) {
        let text = &page.text[span.clone()];
        assert!(!text.is_empty() && text.trim() == text && !text.contains('\n'), "{text:?}");
    }
    assert!(page.links.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start));
    for target in page.links.iter().map(|link| &link.target) {
        assert!(
            (1..=255).contains(&target.len()) && !target.contains(['\t', '\n', '|', '#', '_']),
            "{target:?}"
        );
    }
}

#[test]
fn wikitext() {
    let sites = ["en", "es", "zh"].map(Site::new);
    fuzz(&[ARTICLE.as_bytes(), b"'''a''' [[b|c]]d", b""], WIKITEXT_TOKENS, |input| {
        assert_sound(&wikitext::parse(&String::from_utf8_lossy(input), &sites[input.len() % 3]));
    });
}

#[test]
fn xml() {
    let xml = export(&(page("Oskel", ARTICLE) + &page("L", "#REDIRECT [[Oskel]]")));
    let packed = [bz2(&xml[..400]), bz2(&xml[400..])].concat();
    let tokens =
        "<~>~/>~</~&~&amp;~&#x0;~\"~<page>~</page>~<text>~<![CDATA[~]]>~<!--~<!DOCTYPE ~<?~é~BZh91AY&SY";
    fuzz(&[xml.as_bytes(), &packed], tokens, |input| {
        let path = if input.starts_with(b"BZh") { "a.xml.bz2" } else { "a.xml" }.as_ref();
        let text = dump::unpack(path, Cursor::new(input.to_vec())).unwrap();
        let pages = Export::new(path, text).and_then(|(site, export)| {
            export.map(|page| Ok(page?.parse(&site))).collect::<anyhow::Result<Vec<_>>>()
        });
        match pages {
            Ok(pages) => pages.iter().flatten().for_each(assert_sound),
            failure => assert_fails(failure, &["a.xml", "at byte"]),
        }
    });
}

#[test]
fn sql_dumps() {
    let folder = Folder::new();
    let pages = folder.write("page.sql", PAGE_SQL);
    let links = sql("langlinks", &["ll_from", "ll_lang", "ll_title"], r"(7,'es','Río \'O\''),(4,'zh','湖')");
    fuzz(
        &[PAGE_SQL.as_bytes(), links.as_bytes()],
        "(~)~,~;~'~\\~`~\n~NULL~99999999999~é~INSERT INTO ",
        |input| {
            let mutated = folder.write("a.sql", input);
            let paths =
                if input.starts_with(b"CREATE") { vec![pages.clone(), mutated] } else { vec![mutated] };
            match facts(&paths) {
                Ok(facts) => assert!(facts.len() <= input.len()),
                failure => assert_fails(failure, &["a.sql"]),
            }
        },
    );
}

#[test]
fn side_tables() {
    let folder = Folder::new();
    fuzz(&[tables::TABLE.as_bytes()], "\t~\n~\r~\"~\u{feff}~é~title", |input| {
        match tables::rows(&folder.write("a.tsv", input)) {
            Ok(rows) => assert!(rows.as_flattened().iter().all(|field| !field.contains(['\t', '\n']))),
            failure => assert_fails(failure, &["a.tsv"]),
        }
    });
}
