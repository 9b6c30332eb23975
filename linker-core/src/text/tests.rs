use unicode_normalization::UnicodeNormalization;

use super::*;

fn tokens(text: &str) -> Vec<&str> {
    let document = Document::new(text, None);
    (0..document.tokens.len()).map(|token| &text[document.span(token..token + 1)]).collect()
}

fn sentences(text: &str) -> Vec<&str> {
    let document = Document::new(text, None);
    document.sentences.iter().map(|sentence| &text[document.span(sentence.tokens.clone())]).collect()
}

#[test]
fn splits_possessives_and_keeps_apostrophes_in_names() {
    assert_eq!(tokens("O’Neill's dogs' didn't"), ["O’Neill", "'s", "dogs", "'", "didn't"]);
}

#[test]
fn keeps_abbreviations_numbers_and_addresses_whole() {
    assert_eq!(
        tokens("Dr. T. S. Eliot paid 1,200.50 (see www.a.org/x_y), a@b.org."),
        ["Dr.", "T. S.", "Eliot", "paid", "1,200.50", "(", "see", "www.a.org/x_y", ")", ",", "a@b.org", "."]
    );
}

#[test]
fn an_address_ends_at_an_accented_letter_in_either_normal_form() {
    assert_eq!(tokens("www.a.org/Nîmes"), ["www.a.org/N", "îmes"]);
    assert_eq!(tokens("www.a.org/Ni\u{302}mes"), ["www.a.org/N", "i\u{302}mes"]);
}

#[test]
fn terminal_colours_are_no_part_of_a_word() {
    assert_eq!(tokens("in \u{1b}[01;31m\u{1b}[KOslo\u{1b}[m."), ["in", "Oslo", "."]);
}

#[test]
fn splits_hashtags_at_capitals() {
    assert_eq!(tokens("#BuenosAires2030 iPhone"), ["#", "Buenos", "Aires", "2030", "iPhone"]);
}

#[test]
fn spellings_of_one_name_share_a_key() {
    for name in ["Sankt Pölten", "SANKT-PO\u{308}LTEN", "San\u{ad}kt\u{a0}Pöl-\r\nten", "𝗦𝗮𝗻𝗸𝘁 Polten!"]
    {
        assert_eq!(phrase_key(name, None), "sankt polten", "{name}");
    }
    assert_eq!(phrase_key("T.S. Eliot & Co.", None), phrase_key("T. S. Eliot and Co", None));
}

#[test]
fn ends_sentences_at_stops_and_list_lines_but_not_at_wraps() {
    assert_eq!(
        sentences(
            "It began in World War I. The U.N. came \"later.\" We met the head of the Arab\nLeague\n\nAda King\nAlan Kay"
        ),
        [
            "It began in World War I.",
            "The U.N. came \"later.\"",
            "We met the head of the Arab\nLeague",
            "Ada King",
            "Alan Kay"
        ]
    );
}

fn random_texts() -> impl Iterator<Item = String> {
    const PARTS: &str =
        "a~B~.~.~'~s~-~\n~ ~ ~#~@~_~\u{301}~\u{ad}~中~🙂~1~://~www~\0~ﬁ~É~é~İ~ś~서~が~≠~ǅ~ᾈ~΅~The~Dr";
    let (parts, mut random) = (Vec::from_iter(PARTS.split('~')), fastrand::Rng::with_seed(1));
    (0..20_000).map(move |_| (0..random.usize(0..16)).map(|_| parts[random.usize(..parts.len())]).collect())
}

#[test]
fn tokens_and_sentences_tile_any_text() {
    for text in random_texts() {
        let document = Document::new(&text, None);
        assert!(tokens(&text).iter().all(|token| !token.is_empty()), "{text:?}");
        assert!(document.tokens.windows(2).all(|pair| pair[0].end <= pair[1].start), "{text:?}");
        assert!(document.sentences.iter().flat_map(|s| s.tokens.clone()).eq(0..document.tokens.len()));
    }
}

#[test]
fn later_stages_see_neither_the_normal_form_nor_the_line_ends() {
    let seen = |text: String| {
        let document = Document::new(&text, None);
        let token = |at| {
            let word = document.word(at);
            (document.key(at).to_owned(), word.shape, word.dotted, document.tokens[at].gap)
        };
        let sentences = document.sentences.iter();
        Vec::from_iter(sentences.map(|s| (s.casing, Vec::from_iter(s.tokens.clone().map(token)))))
    };
    for text in random_texts() {
        assert_eq!(seen(text.nfc().collect()), seen(text.replace('\n', "\r\n").nfd().collect()), "{text:?}");
    }
}
