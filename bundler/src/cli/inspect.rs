//! `scopelink inspect`: what a bundle holds, and whether it is whole.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{DecimalBytes, HumanCount};
use linker_core::{Bundle, Language, Manifest, Neighbours};

use super::printable;
use crate::store;

/// How many neighbours of each sort `--near` shows.
const NEIGHBOURS: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// The bundle, or a language pack
    #[arg(value_name = "full|lite|DIR", default_value = store::default_name())]
    name: PathBuf,
    /// The same, spelt as for `link`
    #[arg(long, value_name = "full|lite|DIR", conflicts_with = "name")]
    bundle: Option<PathBuf>,
    /// Show the words and articles nearest to a word or name in the embedding space
    #[arg(long, value_name = "WORD")]
    near: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    let name = args.bundle.unwrap_or(args.name);
    match args.near {
        Some(word) => show_neighbours(&name, &word),
        None => show_contents(&name),
    }
}

fn show_neighbours(name: &Path, word: &str) -> Result<()> {
    let readings = store::open(name)?.near(word, NEIGHBOURS);
    ensure!(!readings.is_empty(), "the bundle has no vector for {word:?}");
    let mut lines = Vec::new();
    for Neighbours { language, words, titles } in &readings {
        lines.push(format!("{word} ({language})"));
        for (sort, list) in
            words.iter().map(|(language, list)| (language.name(), list)).chain([("articles", titles)])
        {
            let list: Vec<_> = list.iter().map(|(text, cosine)| format!("{text} {cosine:.2}")).collect();
            lines.push(format!("  {sort:<9} {}", list.join(" · ")));
        }
    }
    Ok(writeln!(io::stdout(), "{}", printable(&lines.join("\n")))?)
}

fn show_contents(name: &Path) -> Result<()> {
    let bundle = store::bundle(name)?;
    let is_pack = bundle.manifest().language != Language::En;
    let packs = if is_pack { Vec::new() } else { store::packs(name, bundle.manifest())? };

    let out = &mut io::stdout().lock();
    for part in [&bundle].into_iter().chain(&packs) {
        writeln!(out, "{}", printable(&describe(part.manifest())))?;
        verify(part)?;
    }
    if !is_pack {
        store::assemble(bundle, packs)?;
    }
    Ok(writeln!(out, "The bundle is whole: every section has the size and the hash in its manifest.")?)
}

/// Embedded sections were verified only when the binary was compiled.
fn verify(bundle: &Bundle) -> Result<(), linker_core::Error> {
    bundle.manifest().sections.iter().try_for_each(|section| section.verify(bundle.section(&section.name)?))
}

fn describe(manifest: &Manifest) -> String {
    let Manifest { format, name, language, build, entities, licence, sources, sections } = manifest;
    let mut lines = vec![
        format!("name      {name}"),
        format!("language  {language}"),
        format!("entities  {}", HumanCount((*entities).into())),
        format!("format    {format}"),
        format!("build     {build}"),
        format!("licence   {licence}"),
        "sources".to_owned(),
    ];
    lines.extend(sources.iter().map(|source| match &source.date {
        Some(date) => format!("  {} ({date})", source.name),
        None => format!("  {}", source.name),
    }));

    let row = |name: &str, packed: usize, size: usize| {
        let [packed, size] = [packed, size].map(|bytes| DecimalBytes(bytes as u64).to_string());
        format!("  {name:<24} {packed:>10} {size:>10}")
    };
    lines.push(format!("{:<26} {:>10} {:>10}", "sections", "packed", "unpacked"));
    lines.extend(sections.iter().map(|section| row(&section.name, section.packed, section.size)));
    let packed = sections.iter().map(|section| section.packed).sum();
    lines.push(row("in all", packed, sections.iter().map(|section| section.size).sum()));
    lines.join("\n") + "\n"
}
