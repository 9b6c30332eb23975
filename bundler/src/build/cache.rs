//! Keeps each finished stage on disk under the hash of its inputs, so that a build resumes.

use std::{
    fmt,
    fs::{self, File},
    io::{BufRead, BufReader, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use twox_hash::XxHash3_128;

use super::progress::Progress;

/// Stands for a file or a stage's result in the keys of later stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(u128);

impl Key {
    pub fn of(value: &impl Serialize) -> Result<Self> {
        Ok(Self(XxHash3_128::oneshot(&postcard::to_stdvec(value)?)))
    }

    /// The hash of a file's content.
    pub fn of_file(path: &Path) -> Result<Self> {
        let hash = || -> std::io::Result<u128> {
            let mut file = BufReader::with_capacity(1 << 18, File::open(path)?);
            let mut hasher = XxHash3_128::new();
            while !file.fill_buf()?.is_empty() {
                hasher.write(file.buffer());
                file.consume(file.buffer().len());
            }
            Ok(hasher.finish_128())
        };
        hash().map(Self).with_context(|| format!("cannot read {}", path.display()))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub fn new(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(Self { folder: folder.to_owned() })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The stored result of the stage `name` for these `inputs`, or else what `compute` returns.
    pub fn stage<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        inputs: &impl Serialize,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<(T, Key)> {
        let mut computed = None;
        let (path, key) = self.file(name, inputs, |file| {
            let progress = Progress::spinner(name);
            let (value, _) = computed.insert((compute()?, progress));
            postcard::to_io(value, file)?;
            Ok(())
        })?;
        let value = match computed {
            // A stage is reported only once it is safe on disk.
            Some((value, progress)) => {
                progress.finish();
                value
            }
            None => postcard::from_bytes(&fs::read(&path)?).with_context(|| damaged(&path))?,
        };
        Ok((value, key))
    }

    /// Like [`Cache::stage`], for a result that is streamed. The file appears whole or not at all.
    pub fn file(
        &self,
        name: &str,
        inputs: &impl Serialize,
        write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
    ) -> Result<(PathBuf, Key)> {
        let key = Key::of(&(env!("CARGO_PKG_VERSION"), name, inputs))?;
        let path = self.folder.join(format!("{}-{key}", name.replace(|c: char| !c.is_alphanumeric(), "-")));
        if !path.exists() {
            write_whole(&path, write)?;
        }
        Ok((path, key))
    }
}

/// Writes beside `path` and renames. The next attempt overwrites what an interrupted one left.
fn write_whole(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    let unwritable = || format!("cannot write {}", path.display());
    let partial = path.with_extension("partial");
    let file = File::options().create(true).append(true).open(&partial).with_context(unwritable)?;
    // Another build may be at the same stage: wait, and take its result.
    file.lock().with_context(unwritable)?;
    if path.exists() {
        return Ok(());
    }
    file.set_len(0).with_context(unwritable)?;
    let mut writer = BufWriter::new(&file);
    write(&mut writer)?;
    writer
        .flush()
        .and_then(|()| file.sync_data())
        .and_then(|()| fs::rename(partial, path))
        .with_context(unwritable)
}

pub(super) fn damaged(path: &Path) -> String {
    format!("the cached file {} is damaged: delete it and build again", path.display())
}
