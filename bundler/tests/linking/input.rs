//! Random texts and options.

use std::ops::Range;

use fastrand::Rng;
use linker_core::{Kind, Model, Options, Pin};

use crate::BUNDLES;

const PROSE: &str = "Barack Obama~Obama~Michelle Obama~Paris~France~the United States~U.S.~Mercury~mercury~Apple~\
    apple~Apple Inc.~the company~The company said~the city~the president of~Orsolind Vantrigg~Vantrigg~J. K. Rowling~\
    World Health Organization~WHO~The Beatles~McDonald's~Yahoo!~São Paulo~Bogotá~Zürich~Gabriel García Márquez~\
    Springfield, Illinois~Calfornia~climate change~vaccines~guitar~visited~met~is in~was founded by~and~of~in~the~\
    El presidente de España~la ciudad de Nueva York~Estados Unidos~según~la empresa~美国总统~北京大学~巴拉克·奥巴马~\
    访问了~该公司~臺灣~《~》~音乐~。~，~.~.~.~,~\n~\n\n~2024~@acme~Acme Cloud~#NewYork";
const ODDITIES: &str = "\0~\t~-~-\n~'~'s~’~\"~(~)~!~?~&~+~#~@~_~·~…~\u{301}~\u{ad}~\u{200b}~\u{202e}~\u{feff}~\u{a0}~\
    \u{93e}~\u{ff9e}~\u{2bc}~\u{fdfa}~ﬁ~İ~ß~½~𝗦~🙂~\u{fe0f}~שלום~서울~\u{20000}~〇~www.~://~a@b.org~A.~b.~1,2~<b>~s";
/// For pins: articles that the texts name and that they do not, a title as people type it, and an own entity.
const TITLES: [&str; 6] =
    ["Paris", "Mercury (planet)", "Guitar", "Barack Obama", "united_States", "Acme Cloud"];

/// Mostly short, and now and then of several passages.
pub fn text(random: &mut Rng) -> String {
    let [prose, oddities] = [PROSE, ODDITIES].map(|pieces| pieces.split('~').collect::<Vec<_>>());
    let most = if random.u8(..100) == 0 { 2500 } else { 1 << random.usize(..7) };
    let (oddness, mut text) = (random.f32().powi(3), String::new());
    for _ in 0..random.usize(..=most) {
        let pieces = if random.f32() < oddness { &oddities } else { &prose };
        text.push_str(pieces[random.usize(..pieces.len())]);
        text.extend((random.f32() > oddness).then_some(' '));
    }
    match random.u8(..12) {
        0 => text.to_uppercase(),
        1 => text.to_lowercase(),
        _ => text,
    }
}

/// Stretches that start and end anywhere.
pub fn spans(text: &str, random: &mut Rng) -> Vec<Range<usize>> {
    let count = if text.is_empty() { 0 } else { random.usize(..12) };
    let span = |_| {
        let (start, most) = (text.floor_char_boundary(random.usize(..text.len())), 2 << random.usize(..8));
        start..text.ceil_char_boundary(start + random.usize(1..most))
    };
    (0..count).map(span).collect()
}

pub fn pin(span: Range<usize>, random: &mut Rng) -> Pin {
    Pin { span, title: TITLES.get(random.usize(..TITLES.len() + 2)).map(|&title| title.to_owned()) }
}

/// With a language, and neither spans nor pins.
pub fn plain_options(random: &mut Rng) -> Options {
    Options {
        lang: Some(BUNDLES[random.usize(..BUNDLES.len())].manifest().language),
        kinds: Kind::ALL.into_iter().filter(|_| random.u8(..5) > 0).collect(),
        threshold: [0.0, 1.0, 0.35, random.f32()][random.usize(..4)],
        candidates: [0, 3, usize::MAX][random.usize(..3)],
        explain: random.bool(),
        model: if random.bool() { Model::JointClustered } else { random.choice(Model::ALL).unwrap() },
        ..Options::default()
    }
}

pub fn any_options(text: &str, random: &mut Rng) -> Options {
    let plain = plain_options(random);
    let pinned = if random.bool() { spans(text, random) } else { Vec::new() };
    Options {
        lang: plain.lang.filter(|_| random.u8(..4) > 0),
        spans: random.bool().then(|| spans(text, random)),
        pins: pinned.into_iter().map(|span| pin(span, random)).collect(),
        ..plain
    }
}
