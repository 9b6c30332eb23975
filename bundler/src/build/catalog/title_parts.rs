//! Wikipedia's naming conventions.

/// "Mercury (planet)" gives "Mercury" and "planet".
pub fn split_brackets(title: &str) -> (&str, &str) {
    let parts = title.strip_suffix(')').and_then(|open| open.rsplit_once(" ("));
    parts.unwrap_or((title, ""))
}

/// Like [`split_brackets`], and "Salem, Oregon" gives "Salem" and "Oregon".
pub fn split_qualifier(title: &str) -> (&str, &str) {
    let (name, bracketed) = split_brackets(title);
    match name.split_once(", ") {
        Some((base, place))
            if !place.contains(" and ") && !place.contains('&') && !place.starts_with(char::is_lowercase) =>
        {
            (base, if bracketed.is_empty() { place } else { bracketed })
        }
        _ => (name, bracketed),
    }
}

/// The family name in a person's title, with its particles: "van Gogh".
pub fn surname(title: &str) -> Option<&str> {
    let name = split_qualifier(title).0;
    let name =
        [" Jr.", " Sr.", " II", " III"].iter().fold(name, |name, suffix| name.trim_end_matches(suffix));
    let (rest, last) = name.rsplit_once(' ')?;
    let is_epithet = rest.split(' ').any(|word| matches!(word, "of" | "the"));
    if is_epithet || !last.contains(char::is_lowercase) {
        return None;
    }
    let is_particle =
        |word: &str| word.starts_with(char::is_lowercase) || matches!(word, "Van" | "De" | "Di" | "Le");
    let particles: usize =
        rest.rsplit(' ').take_while(|word| is_particle(word)).map(|word| word.len() + 1).sum();
    Some(&name[name.len() - last.len() - particles..])
}

/// The words of a description up to its first preposition or clause, in lower case.
pub fn description_head(description: &str) -> Vec<String> {
    const ENDS: [&str; 16] = [
        "in", "of", "for", "by", "from", "on", "at", "that", "which", "who", "with", "to", "based",
        "located", "directed", "known",
    ];
    let words =
        description.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).take_while(|word| !ENDS.contains(&word.as_str())).take(10).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_family_names() {
        assert_eq!(surname("Ludwig van Beethoven"), Some("van Beethoven"));
        assert_eq!(surname("Sammy Davis Jr. (singer)"), Some("Davis"));
        assert_eq!(surname("Henry IV of France"), None);
    }
}
