//! The nouns by which descriptions, infoboxes and qualifiers say what a thing is.

use std::sync::LazyLock;

use linker_core::bundle::{Class, trait_of};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub(super) struct Noun {
    pub class: Class,
    pub traits: u8,
    /// It says more than the title table, whose classes are heuristic.
    pub is_sure: bool,
}

/// Nouns after a bar have other senses too.
const LISTS: [(Class, u8, &str); 11] = [
    (
        Class::Per,
        0,
        "births deaths person officeholder biography politician footballer actor actress writer god goddess \
         deity pharaoh superhero supervillain character | king queen hero ruler",
    ),
    (
        Class::Org,
        0,
        "company organization organisation university party agency band newspaper denomination league \
         corporation manufacturer publisher broadcaster airline legislature ministry | school department \
         division court army force forces corps regiment unit body institute society government magazine \
         journal channel label diocese archdiocese alliance coalition business bank",
    ),
    (Class::Org, trait_of::TEAM, "team club | franchise"),
    (
        Class::Gpe,
        0,
        "| settlement country city town village municipality commune province county district colony \
         constituency kingdom empire polity regency arrondissement suburb neighborhood neighbourhood",
    ),
    (
        Class::Loc,
        0,
        "planet moon galaxy constellation | river mountain lake island islands sea desert star volcano \
         stratovolcano valley inlet estuary bay strait peninsula forest park plateau glacier coast subregion",
    ),
    (
        Class::Fac,
        0,
        "| building airport station bridge road venue stadium museum castle palace mansion residence \
         cemetery monument square street highway mall temple mosque fort fortress dam tower hotel prison",
    ),
    (
        Class::Misc,
        trait_of::WORK,
        "film album song novel sitcom poem soundtrack manga | single book series episode ep play musical \
         comics opera",
    ),
    (Class::Misc, trait_of::CULTURE, "language dialect | languages"),
    (
        Class::Per,
        trait_of::CULTURE,
        "| people peoples tribe tribes citizens nationals inhabitants americans adherents",
    ),
    // Things that are made.
    (
        Class::Misc,
        0,
        "software aircraft airliner helicopter microprocessor console browser protocol | television ship game \
         system program application format standard specification framework interface toolkit engine tool \
         distribution package suite database computer smartphone processor device product model car automobile \
         vehicle tank bomber missile rifle gun weapon boat battleship destroyer submarine spacecraft satellite \
         telescope painting sculpture statue anthem chart index dictionary encyclopedia document text story \
         essay license technology algorithm method drug",
    ),
    // Things that happen, and ideas.
    (
        Class::Misc,
        0,
        "conflict election treaty religion | war battle invasion offensive campaign operation attack \
         rebellion uprising revolution massacre shooting incident disaster earthquake cyclone hurricane \
         pandemic event festival holiday day month year decade century period era epoch ceremony \
         tournament competition championship season tour expedition mission spaceflight flight award awards \
         prize decoration medal title degree act law statute amendment case agreement plan project initiative \
         movement ideology philosophy theory doctrine style genre culture alphabet script currency genus \
         species subspecies subfamily clade breed variety dinosaur virus disease",
    ),
];

pub(super) fn find(word: &str) -> Option<Noun> {
    static NOUNS: LazyLock<FxHashMap<&str, Noun>> = LazyLock::new(|| {
        let mut nouns = FxHashMap::default();
        for (class, traits, list) in LISTS {
            for (words, is_sure) in list.split('|').zip([true, false]) {
                nouns.extend(words.split_whitespace().map(|word| (word, Noun { class, traits, is_sure })));
            }
        }
        nouns
    });
    NOUNS.get(word).copied()
}
