//! Seeded random texts, options and forged bundles: `link` keeps its promises, and never panics.
//! `SCOPELINK_FUZZ_SECONDS=600` keeps each test going for that long.

mod forged;
mod input;
mod promises;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::LazyLock;
use std::time::Instant;

use fastrand::Rng;
use linker_core::Bundle;
use scopelink::store;

/// `lite`, then its language packs.
static BUNDLES: LazyLock<Vec<Bundle>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("bundles/lite");
    let lite = store::read_bundle(&folder).unwrap();
    let packs = store::packs(&folder, lite.manifest()).unwrap();
    [lite].into_iter().chain(packs).collect()
});

/// Checks seeds from 0 on, and stops once a few have failed.
fn fuzz(quick_rounds: u64, check: impl Fn(&mut Rng)) {
    let seconds = std::env::var("SCOPELINK_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (started, mut failed, mut seed) = (Instant::now(), Vec::new(), 0);
    while failed.len() < 8 && (seed < quick_rounds || started.elapsed().as_secs() < seconds) {
        if catch_unwind(AssertUnwindSafe(|| check(&mut Rng::with_seed(seed)))).is_err() {
            failed.push(seed);
        }
        seed += 1;
    }
    assert!(failed.is_empty(), "of {seed} seeds, these failed: {failed:?}");
    println!("{seed} inputs");
}
