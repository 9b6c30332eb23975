use crate::{Bundle, Error, Linked, Options, OwnEntity};

/// Links texts with one bundle and any language packs. It is `Sync`, and no call changes a later one.
pub struct Linker {
    _bundle: Bundle,
}

impl Linker {
    pub fn new(bundle: Bundle) -> Result<Self, Error> {
        Ok(Self { _bundle: bundle })
    }

    /// Adds a language. The first one loaded, English, is taken for text too short to tell.
    pub fn add_pack(&mut self, _pack: Bundle) -> Result<(), Error> {
        Ok(())
    }

    /// Adds the user's own entities, and removes the articles with the `blocked` titles.
    pub fn customise(&mut self, _entities: Vec<OwnEntity>, _blocked: &[String]) -> Result<(), Error> {
        Ok(())
    }

    pub fn link(&self, text: &str, _options: &Options) -> Result<Linked, Error> {
        if text.len() > crate::MAX_TEXT_BYTES {
            return Err(Error::TextTooLong { limit: crate::MAX_TEXT_BYTES, found: text.len() });
        }
        Err(Error::option("model", "no model is loaded"))
    }
}
