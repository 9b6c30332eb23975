//! Options as JavaScript spells them. `web/src/options.ts` has checked their names and types.

use std::ops::Range;

use linker_core::text::Offsets;
use linker_core::{Kind, Language, Model, Options, Pin};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use crate::Failure;

pub fn read<T: DeserializeOwned>(option: &'static str, value: JsValue) -> Result<T, Failure> {
    serde_wasm_bindgen::from_value(value).map_err(|error| Failure::option(option, error))
}

#[derive(Deserialize)]
pub struct LinkOptions {
    lang: Option<Language>,
    kinds: Option<Vec<Kind>>,
    threshold: Option<f32>,
    spans: Option<Vec<Place>>,
    pins: Option<Vec<Place>>,
    candidates: Option<u32>,
    explain: Option<bool>,
    model: Option<Model>,
}

/// A span or a pin, in UTF-16 units.
#[derive(Deserialize)]
struct Place {
    start: u32,
    end: u32,
    title: Option<String>,
}

impl LinkOptions {
    pub fn in_bytes(self, offsets: &Offsets) -> Result<Options, Failure> {
        let default = Options::default();
        let spans =
            self.spans.map(|spans| spans.iter().map(|span| span.in_bytes("spans", offsets)).collect());
        let pin = |pin: Place| Ok(Pin { span: pin.in_bytes("pins", offsets)?, title: pin.title });
        Ok(Options {
            lang: self.lang,
            kinds: self.kinds.unwrap_or(default.kinds),
            threshold: self.threshold.unwrap_or(default.threshold),
            spans: spans.transpose()?,
            pins: self.pins.into_iter().flatten().map(pin).collect::<Result<_, Failure>>()?,
            candidates: self.candidates.map_or(default.candidates, |count| count as usize),
            explain: self.explain.unwrap_or(default.explain),
            model: self.model.unwrap_or(default.model),
        })
    }
}

impl Place {
    fn in_bytes(&self, option: &'static str, offsets: &Offsets) -> Result<Range<usize>, Failure> {
        let byte = |unit: u32| {
            let fault = || format!("offset {unit} lies past the end of the text or inside a surrogate pair");
            offsets.byte(unit as usize).ok_or_else(|| Failure::option(option, fault()))
        };
        Ok(byte(self.start)?..byte(self.end)?)
    }
}
