//! The learned weights, which turn features into the objective.

mod network;
mod setting;

pub use network::*;
use serde::{Deserialize, Serialize};
pub use setting::*;

use crate::bundle::{Bundle, decode};
use crate::candidates::LEXICAL_FEATURES;
use crate::{Error, Model};

pub const WEIGHTS_SECTION: &str = "weights";

/// The section.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredWeights {
    pub lexical: Vec<f32>,
    /// [`NETWORK_WEIGHTS`] of them.
    pub network: Vec<f32>,
    /// In the order of [`Model::ALL`].
    pub settings: Vec<Setting>,
}

pub(crate) struct Weights {
    pub lexical: [f32; LEXICAL_FEATURES],
    pub network: Network,
    settings: Vec<Setting>,
}

impl Weights {
    pub fn open(bundle: &Bundle) -> Result<Self, Error> {
        let mut stored: StoredWeights = decode(WEIGHTS_SECTION, bundle.section(WEIGHTS_SECTION)?)?;
        let is_bounded = |weight: &f32| weight.abs() < 1e3;
        let is_sound = stored.settings.len() == Model::ALL.len()
            && stored.lexical.iter().chain(&stored.network).all(is_bounded)
            && stored.settings.iter_mut().flat_map(Setting::numbers_mut).all(|weight| is_bounded(weight));
        match (stored.lexical.try_into(), stored.network[..].try_into()) {
            (Ok(lexical), Ok(network)) if is_sound => {
                Ok(Self { lexical, network: Network::new(network), settings: stored.settings })
            }
            _ => Err(Error::damaged(WEIGHTS_SECTION, "its weights are not for this release's features")),
        }
    }

    pub fn setting(&self, model: Model) -> &Setting {
        &self.settings[model as usize]
    }
}
