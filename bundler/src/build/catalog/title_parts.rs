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

/// The words of a description up to its head noun, in lower case.
pub fn description_head(description: &str) -> Vec<String> {
    const ENDS: &str = "in of for by from on at that which who with to as between during where whose under known \
        built made held written given sold run spoken set born found led fought native responsible available";
    /// What follows these and "of" is the head.
    const PARTS: &str = "one type kind form line brand class version any";
    let is_in = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    let mut head: Vec<String> = Vec::new();
    for word in
        description.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
    {
        let word = word.to_lowercase();
        match head.last() {
            Some(last) if word == "of" && is_in(PARTS, last) => head.clear(),
            Some(last) if last == "and" && is_in("a an the one", &word) => break,
            Some(_) if is_in(ENDS, &word) || head.len() == 10 => break,
            _ => head.push(word),
        }
    }
    // "A card game originally designed and published by …"
    let is_verbal = |word: &mut String| {
        let ends = word.len() > 5 && ["ed", "ly", "ing"].iter().any(|ending| word.ends_with(ending));
        word == "and"
            || ends && !is_in("family assembly subfamily", word) && super::nouns::find(word).is_none()
    };
    while head.len() > 1 && head.pop_if(is_verbal).is_some() {}
    // "One of the largest lakes"
    if let Some(last) = head.last_mut().filter(|last| super::nouns::find(last).is_none()) {
        last.truncate(
            last.strip_suffix('s')
                .filter(|one| super::nouns::find(one).is_some())
                .map_or(last.len(), str::len),
        );
    }
    head
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_head_nouns() {
        let head = |description| description_head(description).pop().unwrap();
        assert_eq!(head("card game originally designed and published by a club"), "game");
        assert_eq!(head("one of the largest lakes in Peru"), "lake");
        assert_eq!(head("Office building in Oslo"), "building");
    }

    #[test]
    fn finds_family_names() {
        assert_eq!(surname("Ludwig van Beethoven"), Some("van Beethoven"));
        assert_eq!(surname("Sammy Davis Jr. (singer)"), Some("Davis"));
        assert_eq!(surname("Henry IV of France"), None);
    }
}
