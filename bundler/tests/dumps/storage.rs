use std::{collections::BTreeMap, fs, io::Write};

use anyhow::{Result, bail};
use scopelink::build::{cache::Key, spill::Counter};

use crate::fixtures::*;

#[test]
fn a_stage_runs_again_only_for_other_inputs() {
    let folder = Folder::new();
    let run = |input: &str, result: u32| {
        let key = Key::of_file(&folder.write("input", input)).unwrap();
        folder.cache().stage("count", &key, || Ok(result)).unwrap()
    };
    let first = run("a", 1);
    assert_eq!(run("a", 2), first);
    let other = run("b", 3);
    assert!(other.0 == 3 && other.1 != first.1);
}

#[test]
fn an_interrupted_stage_leaves_nothing_that_is_used_or_piles_up() {
    let folder = Folder::new();
    let cache = folder.cache();
    let interrupted = cache.file("stage", &0, |file| {
        file.write_all(b"half of a long result")?;
        bail!("interrupted")
    });
    assert_fails(interrupted, &["interrupted"]);
    let (path, _) = cache.file("stage", &0, |file| Ok(file.write_all(b"whole")?)).unwrap();
    assert_eq!(fs::read(path).unwrap(), b"whole");
    assert_eq!(fs::read_dir(cache.folder()).unwrap().count(), 1);
}

#[test]
fn damaged_cached_pages_are_reported() {
    let folder = Folder::new();
    let corpus = folder.extract("a.xml", export(&page("Oskel", ARTICLE))).unwrap();
    let path = fs::read_dir(folder.cache().folder()).unwrap().next().unwrap().unwrap().path();
    let mut bytes = fs::read(&path).unwrap();
    bytes[40] ^= 1;
    fs::write(&path, bytes).unwrap();
    assert_fails(pages(&corpus), &["damaged", "delete it"]);
}

#[test]
fn counts_that_spill_equal_counts_in_memory() {
    let folder = Folder::new();
    let mut random = fastrand::Rng::with_seed(1);
    let (mut counter, mut expected) = (Counter::new(folder.0.path(), 1 << 16), BTreeMap::new());
    for _ in 0..100_000 {
        let key = random.u32(..20_000).to_string().repeat(random.usize(..2) * 60).into_bytes();
        let counts = [1, random.u32(..1 << 20)];
        counter.add(&key, counts).unwrap();
        let total: &mut [u32; 2] = expected.entry(key).or_default();
        *total = [total[0] + 1, total[1].saturating_add(counts[1])];
    }
    let counted = counter.finish().unwrap().collect::<Result<Vec<_>>>().unwrap();
    assert!(counted.into_iter().eq(expected));
}

#[test]
fn counts_past_the_budget_need_the_disk() {
    let mut counter = Counter::new(&Folder::new().0.path().join("missing"), 1 << 16);
    let added = (0..100_000).try_for_each(|key| counter.add(format!("{key:0200}").as_bytes(), [1]));
    assert_fails(added, &["cannot keep counts"]);
}
