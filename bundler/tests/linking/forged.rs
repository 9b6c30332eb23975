//! Sections that were changed and given a matching hash: an error or a well-formed result.

use fastrand::Rng;
use linker_core::{Bundle, Error};
use scopelink::store;

use crate::promises::{assert_well_formed, own_entities};
use crate::{BUNDLES, fuzz, input};

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let length = bytes.len();
    // Lengths and shapes lie at a section's ends. Elsewhere damage must be dense for a text to meet it.
    let (region, changes) = match random.u8(..8) {
        0 => return bytes.truncate(random.usize(..=length)),
        1 => return bytes[random.usize(..=length)..].fill(random.choice([0, 0x7f, 0x80, 0xff]).unwrap()),
        2 => (0..length.min(48), 2),
        3 => (length.saturating_sub(48)..length, 2),
        _ => (0..length, 1 + (length >> random.usize(3..14))),
    };
    for _ in 0..changes.min(length) {
        bytes[random.usize(region.clone())] = random.u8(..);
    }
}

fn forge(bundle: &Bundle, random: &mut Rng) -> Bundle {
    let manifest = bundle.manifest().clone();
    let mut sections: Vec<_> =
        manifest.sections.iter().map(|section| bundle.section(&section.name).unwrap().clone()).collect();
    let section = random.choice(&mut sections).unwrap();
    let mut bytes = section.to_vec();
    mutate(&mut bytes, random);
    *section = bytes.into();
    Bundle::already_verified(manifest, sections).unwrap()
}

#[test]
fn a_forged_section_is_refused_or_harmless() {
    fuzz(200, |random| {
        let mut bundles = BUNDLES.clone();
        let bundle = random.choice(&mut bundles).unwrap();
        *bundle = forge(bundle, random);
        let mut linker = match store::assemble(bundles.remove(0), bundles) {
            Ok(linker) => linker,
            Err(error) => return assert!(matches!(error.downcast_ref(), Some(Error::DamagedSection { .. }))),
        };
        linker.customise(own_entities(), &["Paris".into()]).unwrap();
        for _ in 0..8 {
            let text = input::text(random);
            let options = input::any_options(&text, random);
            match linker.link(&text, &options) {
                Ok(linked) => assert_well_formed(&text, &options, &linked.mentions),
                // The damage may have taken a pinned title.
                Err(error) => assert!(matches!(error, Error::Option { option: "pins", .. }), "{error}"),
            }
        }
    });
}

#[test]
fn a_manifest_cannot_list_sections_without_end() {
    let mut manifest = BUNDLES[0].manifest().clone();
    manifest.sections = vec![manifest.sections[0].clone(); 1000];
    assert!(matches!(manifest.check(), Err(Error::DamagedSection { .. })));
}
