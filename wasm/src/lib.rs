//! The WebAssembly binding of `linker-core`. Its one caller is `web/src/engine/`, which does all I/O.

mod failure;
mod loading;
mod options;
mod results;

use failure::Failure;
use js_sys::Array;
use linker_core::text::Offsets;
use linker_core::{Collection, DEFAULT_THRESHOLD, MAX_TEXT_BYTES, own};
use loading::Loading;
use options::LinkOptions;
use results::Results;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Linker(linker_core::Linker);

#[wasm_bindgen]
impl Linker {
    #[wasm_bindgen(constructor)]
    pub fn new(bundle: Loading) -> Result<Self, Failure> {
        Ok(Self(linker_core::Linker::new(bundle.finish()?)?))
    }

    #[wasm_bindgen(js_name = addPack)]
    pub fn add_pack(&mut self, pack: Loading) -> Result<(), Failure> {
        Ok(self.0.add_pack(pack.finish()?)?)
    }

    #[wasm_bindgen(js_name = setDefaultLanguage)]
    pub fn set_default_language(&mut self, language: JsValue) -> Result<(), Failure> {
        self.0.set_default_language(options::read("languages", language)?);
        Ok(())
    }

    /// `entities` is a list, or the text of a CSV file.
    pub fn customise(&mut self, entities: JsValue, blocked: Vec<String>) -> Result<(), Failure> {
        let entities = match entities.as_string() {
            Some(sheet) => own::parse_list(&sheet)?,
            None => own::check_list(options::read("entities", entities)?)?,
        };
        Ok(self.0.customise(entities, &blocked)?)
    }

    pub fn link(&self, text: &str, options: JsValue) -> Result<JsValue, Failure> {
        let offsets = Offsets::utf16(text);
        let options = options::read::<LinkOptions>("options", options)?.in_bytes(&offsets)?;
        let mut results = Results::default();
        results.push(&self.0.link(text, &options)?, &offsets);
        Ok(results.into())
    }

    #[wasm_bindgen(js_name = linkAll)]
    pub fn link_all(&self, texts: &Array, options: JsValue) -> Result<JsValue, Failure> {
        let options = options::read::<LinkOptions>("options", options)?.in_bytes(&Offsets::utf16(""))?;
        let (mut collection, mut results) = (Collection::default(), Results::default());
        // One text at a time comes into this memory.
        for text in texts.iter().filter_map(|text| text.as_string()) {
            let mut linked = self.0.link(&text, &options)?;
            self.0.cluster_across(&mut collection, &text, &mut linked);
            results.push(&linked, &Offsets::utf16(&text));
        }
        Ok(results.into())
    }
}

#[wasm_bindgen(js_name = maxTextBytes)]
pub fn max_text_bytes() -> usize {
    MAX_TEXT_BYTES
}

#[wasm_bindgen(js_name = defaultThreshold)]
pub fn default_threshold() -> f32 {
    DEFAULT_THRESHOLD
}
