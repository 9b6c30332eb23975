//! Chinese language-variant markup: `-{zh-cn:软件;zh-tw:軟體}-`.

/// Simplified script first, since the lexicon folds to it.
const PREFERRED: [&str; 9] =
    ["zh-cn", "zh-hans", "zh", "zh-sg", "zh-my", "zh-hant", "zh-tw", "zh-hk", "zh-mo"];

/// What the markup with this content shows.
pub fn choose(content: &str) -> &str {
    let are_flags = |flags: &str| flags.bytes().all(|b| b.is_ascii_alphabetic() || b"-; ".contains(&b));
    let (flags, rules) =
        content.split_once('|').filter(|(flags, _)| are_flags(flags)).unwrap_or(("", content));
    for flag in flags.split(';') {
        match flag.trim() {
            "H" | "T" | "-" => return "",
            "R" => return rules,
            _ => {}
        }
    }
    let choices = rules.split(';').filter_map(|rule| {
        let (variant, text) = rule.split_once(':')?;
        Some((PREFERRED.iter().position(|&known| known == variant.trim())?, text.trim()))
    });
    choices.min_by_key(|&(rank, _)| rank).map_or(rules, |(_, text)| text)
}
