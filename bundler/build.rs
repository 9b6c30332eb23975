//! Unpacks and verifies the bundles, so that the command uses them in place at start-up.
//!
//! It does not use `linker-core`, which would then be compiled twice. The format version is checked at run time.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write as _;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

/// A comma-separated list of the bundles to embed, or `none`.
const CHOICE: &str = "SCOPELINK_EMBED";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-env-changed={CHOICE}");
    let choice = std::env::var(CHOICE).unwrap_or_else(|_| "full,lite,es,zh".into());
    let out = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    // Sections of earlier bundles would pile up.
    fs::remove_dir_all(&out)?;
    fs::create_dir(&out)?;

    let mut hashes = BTreeSet::new();
    let mut code = String::from("pub static BUNDLES: &[scopelink::store::Embedded] = &[\n");
    for name in choice.split(',').filter(|&name| name != "none") {
        println!("cargo::rerun-if-changed=bundles");
        let folder = Path::new("bundles").join(name);
        let Ok(manifest) = fs::read_to_string(folder.join("manifest.json")) else { continue };
        let content = match unpack(&folder, &manifest, &out) {
            Ok(sections) => {
                let statics: String = sections.iter().map(|hash| format!("&SECTION_{hash}.0, ")).collect();
                hashes.extend(sections);
                format!("Ok(({manifest:?}, &[{statics}]))")
            }
            Err(error) => {
                println!("cargo::warning={} is not embedded: {error}", folder.display());
                format!("Err({:?})", format!("it was damaged when the binary was compiled: {error}"))
            }
        };
        writeln!(code, "scopelink::store::Embedded {{ name: {name:?}, content: {content} }},")?;
    }
    code.push_str("];\n");
    if !hashes.is_empty() {
        code.push_str("#[repr(C, align(64))] struct Aligned<T: ?Sized>(T);\n");
    }
    // One static for each hash, so that a section which two bundles share is stored once.
    for hash in hashes {
        let bytes = format!("include_bytes!(concat!(env!(\"OUT_DIR\"), \"/{hash}\"))");
        writeln!(code, "static SECTION_{hash}: &Aligned<[u8]> = &Aligned(*{bytes});")?;
    }
    Ok(fs::write(out.join("embedded.rs"), code)?)
}

/// Writes each section to `out` under its hash, and returns the hashes in order.
fn unpack(folder: &Path, manifest: &str, out: &Path) -> Result<Vec<String>> {
    let manifest: serde_json::Value = serde_json::from_str(manifest)?;
    let mut hashes = Vec::new();
    for section in manifest["sections"].as_array().ok_or("the manifest lists no sections")? {
        let file = section["file"].as_str().ok_or("a section has no file")?;
        let size = section["size"].as_u64().ok_or("a section has no size")?;
        let mut bytes = Vec::new();
        fs::File::open(folder.join(file))
            .and_then(|packed| flate2::read::GzDecoder::new(packed).take(size).read_to_end(&mut bytes))
            .map_err(|error| format!("{file}: {error}"))?;
        let hash = format!("{:032X}", twox_hash::XxHash3_128::oneshot(&bytes));
        if section["hash"] != hash.to_lowercase() {
            return Err(format!("{file}: its hash differs from the manifest's").into());
        }
        fs::write(out.join(&hash), bytes)?;
        hashes.push(hash);
    }
    Ok(hashes)
}
