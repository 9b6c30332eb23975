//! Tells a text's language from its scripts and its function words.

use std::sync::LazyLock;

use crate::Language;
use crate::text::is_han;

/// The answer for a text that is too short or odd to tell.
pub const UNDETERMINED: &str = "und";

const SAMPLES: usize = 4;
const SAMPLE_BYTES: usize = 200;

/// Latin-script languages and their function words. English is first, and an earlier language wins a tie.
/// Words that English also uses, or that are common names or abbreviations, are in no other list.
const FUNCTION_WORDS: [(&str, &str); 17] = [
    (
        "en",
        "the of and to is was for with that on at by from are were has have had it he she they we you this \
         his her their its be been not but or an as which who what how when will would said my our about",
    ),
    (
        "es",
        "el la los las de del en y que un una por para con se su sus es al lo como más pero fue está \
         están este esta entre sobre desde hasta según también muy sin ya cuando donde tras ayer hoy le nos \
         qué cuál quién cómo dónde cuándo cuántos año años ha han hay dijo tiene nació ser sido fueron",
    ),
    (
        "fr",
        "le la les de des du un une et est en que qui dans pour sur au aux avec pas par ce cette il elle nos \
         sont ont été à ses sa se ne nous vous je mais où entre lors après très être était y",
    ),
    (
        "de",
        "der die das und ist den dem des ein eine einen einer von zu mit auf für nicht sich im auch wird \
         wurde sind nach bei aus ich sie wir er es dass über zum zur werden oder um hatte",
    ),
    (
        "pt",
        "o os de da das dos e em um uma que para com não por na nas nos ao à é foi são mais como se seu \
         sua pelo pela está também ele ela entre sobre desde este esta muito já tem ontem",
    ),
    (
        "it",
        "il lo la le gli di del della dei delle e è che un una con non su sono nel nella al alla da dal \
         ha hanno si più anche questo stato stata ma tra sul sulla ieri dopo",
    ),
    ("nl", "de het een van en dat op te voor zijn niet aan er ook bij naar werd ik hij wordt uit heeft maar"),
    (
        "ca",
        "el la els les de del dels i que en un una amb és al més són aquest aquesta va ha han es seva però \
         als pel també",
    ),
    ("ro", "și şi în de la cu un o este pe că din nu pentru fost sunt al mai să se lui prin"),
    ("pl", "w z na się nie jest że od po przez oraz jak dla był była są który tym roku"),
    ("cs", "v se na je že z ve pro byl byla jsou jako ale který také podle od po roce"),
    ("sv", "och att det som en ett är på av för med har inte den om från jag sig de"),
    ("da", "og det som en et er på af med har ikke den til om fra jeg sig blev de"),
    ("fi", "ja ei että oli ovat se hän myös mutta kun joka ole mukaan sekä vuonna"),
    ("tr", "ve bir bu için ile da de olarak çok daha olan gibi sonra değil kadar"),
    ("id", "yang dan di ini itu dengan untuk dari tidak dalam pada adalah akan ke oleh juga"),
    ("vi", "và của là có không được trong một những các với người này đã cho ở"),
];

/// Each function word, packed and sorted, with a bit for each language that has it.
static LANGUAGES_OF_WORD: LazyLock<Vec<(u64, u32)>> = LazyLock::new(|| {
    let mut table: Vec<(u64, u32)> = Vec::new();
    for (language, (_, words)) in FUNCTION_WORDS.iter().enumerate() {
        for word in words.split(' ').filter_map(pack) {
            match table.binary_search_by_key(&word, |row| row.0) {
                Ok(row) => table[row].1 |= 1 << language,
                Err(row) => table.insert(row, (word, 1 << language)),
            }
        }
    }
    table
});

/// Other scripts, by the language that most often uses them, and their letters in an average word.
const SCRIPTS: [(&str, usize); 15] = [
    ("zh", 2),
    ("ja", 2),
    ("ko", 3),
    ("ru", 5),
    ("uk", 5),
    ("el", 5),
    ("ar", 4),
    ("fa", 4),
    ("he", 4),
    ("hi", 4),
    ("bn", 4),
    ("ta", 6),
    ("th", 4),
    ("hy", 5),
    ("ka", 6),
];
/// Pairs of [`SCRIPTS`] where a few letters of the second show that those of the first are its own too.
const SHARED_SCRIPTS: [(usize, usize); 3] = [(0, 1), (3, 4), (6, 7)];

fn script(letter: char) -> Option<usize> {
    Some(match letter {
        ..'\u{370}' => return None,
        _ if is_han(letter) => 0,
        'ぁ'..='ゖ' | 'ァ'..='ヺ' => 1,
        '가'..='힣' => 2,
        'і' | 'ї' | 'є' | 'ґ' => 4,
        'Ѐ'..='ӿ' => 3,
        'Ά'..='ώ' => 5,
        'پ' | 'چ' | 'ژ' | 'گ' | 'ی' | 'ک' => 7,
        '\u{620}'..='\u{6ff}' => 6,
        '\u{5d0}'..='\u{5ea}' => 8,
        '\u{900}'..='\u{97f}' => 9,
        '\u{980}'..='\u{9ff}' => 10,
        '\u{b80}'..='\u{bff}' => 11,
        '\u{e00}'..='\u{e7f}' => 12,
        '\u{531}'..='\u{587}' => 13,
        '\u{10d0}'..='\u{10ff}' => 14,
        _ => return None,
    })
}

/// A short word's lower-case bytes as a number.
fn pack(word: &str) -> Option<u64> {
    (word.len() <= 8)
        .then(|| word.bytes().fold(0, |sum, byte| sum << 8 | u64::from(byte.to_ascii_lowercase())))
}

#[derive(Clone, Copy, Default)]
struct Votes {
    /// Function words.
    all: usize,
    /// Those that do not merely join the parts of a name, as in "Rio de Janeiro".
    free: usize,
    /// One bit for each distinct one, by its row.
    distinct: u128,
}

#[derive(Default)]
struct Evidence {
    letters: [usize; SCRIPTS.len()],
    latin_words: usize,
    small_words: usize,
    /// Lower-case words with a Spanish accent, and inverted marks.
    spanish_signs: usize,
    votes: [Votes; FUNCTION_WORDS.len()],
}

impl Evidence {
    fn read(&mut self, sample: &str) {
        let shouted = !sample.contains(char::is_lowercase);
        let (mut after_capital, mut opens_sentence) = (false, true);
        for chunk in sample.split_whitespace() {
            if !chunk.is_ascii() {
                chunk.chars().filter_map(script).for_each(|script| self.letters[script] += 1);
                self.spanish_signs += usize::from(chunk.starts_with(['¿', '¡']));
            }
            let is_latin = |letter: char| letter.is_alphabetic() && script(letter).is_none();
            let word = chunk.trim_matches(|letter| !is_latin(letter));
            if word.is_empty() || chunk.starts_with(['#', '@']) || word.contains(['/', '@']) {
                continue;
            }
            let capital = !shouted && word.starts_with(char::is_uppercase);
            self.latin_words += 1;
            self.small_words += usize::from(!capital);
            self.spanish_signs += usize::from(!capital && word.contains(['á', 'í', 'ó', 'ú', 'ñ']));
            if !capital || opens_sentence && word.len() > 1 {
                self.vote(word, !capital && !after_capital);
            }
            (after_capital, opens_sentence) = (capital, chunk.ends_with(['.', '!', '?']));
        }
    }

    fn vote(&mut self, word: &str, free: bool) {
        let table = &*LANGUAGES_OF_WORD;
        let Some(row) = pack(word).and_then(|word| table.binary_search_by_key(&word, |row| row.0).ok())
        else {
            return;
        };
        for (_, votes) in self.votes.iter_mut().enumerate().filter(|(bit, _)| table[row].1 >> bit & 1 == 1) {
            votes.all += 1;
            votes.free += usize::from(free);
            votes.distinct |= 1 << (row % 128);
        }
    }

    fn by_script(&self, is_loaded: impl Fn(&str) -> bool) -> Option<&'static str> {
        let mut letters = self.letters;
        for (common, telling) in SHARED_SCRIPTS {
            if letters[telling] * 16 > letters[common] {
                letters[telling] += std::mem::take(&mut letters[common]);
            }
        }
        let (&letters, &(code, word_length)) = letters.iter().zip(&SCRIPTS).max_by_key(|pair| *pair.0)?;
        // Latin names are common in every script, whereas English only quotes other scripts.
        let rivals =
            if is_loaded(code) { self.small_words } else { self.latin_words } + 2 * self.votes[0].all;
        (letters > 1 && letters > rivals * word_length).then_some(code)
    }

    fn by_words(&self, is_loaded: impl Fn(&str) -> bool) -> &'static str {
        let english = self.votes[0].all;
        let foreign = FUNCTION_WORDS.iter().zip(&self.votes).skip(1).rev().map(|(&(code, _), &votes)| {
            let signs = if code == "es" { self.spanish_signs.min(1) } else { 0 };
            (code, votes, signs)
        });
        let strength = |&(code, votes, signs): &(&str, Votes, usize)| (votes.all + signs, is_loaded(code));
        let Some((code, votes, signs)) = foreign.max_by_key(strength) else { return UNDETERMINED };
        let distinct = votes.distinct.count_ones() as usize + signs;
        // Wrongly refusing a text costs more than linking it in another loaded language.
        let enough = if is_loaded(code) {
            distinct >= 2 && votes.free + signs >= 1
        } else {
            distinct >= 3 && votes.free >= 1 && self.small_words > votes.all
        };
        match () {
            _ if enough && votes.all > 2 * english && (votes.all + signs) * 8 >= self.small_words => code,
            _ if english >= 2 => "en",
            _ => UNDETERMINED,
        }
    }
}

/// The ISO 639-1 code of the text's language, loaded or not, or [`UNDETERMINED`].
/// A loaded language needs less evidence. It reads at most 800 bytes, spread over the text.
pub fn detect(text: &str, loaded: &[Language]) -> &'static str {
    let mut evidence = Evidence::default();
    if text.len() <= SAMPLES * SAMPLE_BYTES {
        evidence.read(text);
    } else {
        for start in (0..SAMPLES).map(|sample| text.len() / SAMPLES * sample) {
            evidence
                .read(&text[text.floor_char_boundary(start)..text.floor_char_boundary(start + SAMPLE_BYTES)]);
        }
    }
    let is_loaded = |code: &str| loaded.iter().any(|language| language.name() == code);
    evidence.by_script(is_loaded).unwrap_or_else(|| evidence.by_words(is_loaded))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_languages_that_are_not_loaded() {
        for (code, text) in [
            ("fr", "Le maire de Lyon a ouvert une école dans le quartier."),
            ("de", "Der Zug nach Bremen ist heute nicht pünktlich."),
            ("pt", "O prefeito de Recife disse que não vai abrir uma escola."),
            ("it", "Il sindaco di Torino ha aperto una scuola nel quartiere."),
            ("nl", "De trein naar Utrecht heeft een uur vertraging."),
            ("es", "El alcalde de Quito abrió una escuela en el barrio."),
            ("ru", "Мэр Казани открыл новую школу."),
            ("uk", "Мер Львова відкрив нові школи."),
            ("ja", "大阪市長は新しい学校を開いた。"),
            ("ko", "부산 시장이 새 학교를 열었다."),
            ("zh", "成都市长为新学校揭幕。"),
            ("ar", "افتتح رئيس البلدية مدرسة جديدة"),
        ] {
            assert_eq!(detect(text, &[Language::En]), code, "{text}");
            assert_eq!(detect(&format!("{text} ").repeat(500), &Language::ALL), code, "{text}");
        }
    }

    #[test]
    fn does_not_take_english_or_names_for_another_language() {
        for text in [
            "",
            "12 34 :-)",
            "Rio de Janeiro, Ciudad del Este, Las Vegas, Castilla y León, Los Angeles, El Paso",
            "Ludwig van Beethoven\nUrsula von der Leyen\nLeonardo da Vinci\nCharles de Gaulle",
            "el nino forecast",
            "la la land cast",
            "omg c u @ la casa #fiesta https://example.es/de/la/en",
            "She sang \"La vie en rose\" and \"Non, je ne regrette rien\" at the gala.",
            "Chengdu (成都) is the capital of Sichuan (四川).",
            "Tolstoy (Толстой) wrote novels",
        ] {
            for loaded in [&Language::ALL[..1], &Language::ALL] {
                assert!(matches!(detect(text, loaded), "en" | UNDETERMINED), "{text}");
            }
        }
    }

    #[test]
    fn a_loaded_language_needs_less_evidence() {
        for (code, text) in [("es", "Neruda nació en Parral"), ("zh", "Galaxy Note Ultra 上市了")] {
            assert_eq!(detect(text, &Language::ALL), code);
        }
        assert_eq!(detect("Galaxy Note Ultra 上市了", &[Language::En]), UNDETERMINED);
    }
}
