//! Reads CoNLL-U, and derives the predicates of Fahrni & Strube's Table 2 from the trees.

use std::io::read_to_string;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail};
use linker_core::tags::{Attachment, Modifier, ModifierKind, Pos, Relation, Relations};
use linker_core::text::{Document, Segmenter, Shape};

use super::{Gold, NameLabel, Text};
use crate::dump;

/// Treebanks do not mark them, so they are listed, for English, Spanish and Chinese.
const FOCUSING_ADVERBS: &str = "also chiefly especially even exactly exclusively just largely mainly merely \
    mostly notably only particularly precisely primarily principally simply solely specifically \
    especialmente exclusivamente incluso particularmente precisamente principalmente solamente solo sólo \
    también únicamente 仅 只有 尤其 特别 甚至 连 主要";

/// A document's labels, and its modifiers, of which an [`Attachment`] cannot name every one.
pub struct Parsed {
    pub text: Text,
    pub modifiers: Vec<Modifier>,
}

struct Word<'a> {
    bytes: Range<usize>,
    lemma: &'a str,
    pos: Pos,
    features: &'a str,
    head: Option<usize>,
    relation: &'a str,
}

impl Word<'_> {
    /// The relation without its subtype.
    fn role(&self) -> &str {
        self.relation.split(':').next().unwrap_or_default()
    }
}

pub fn read(path: &Path, segmenter: Option<&dyn Segmenter>) -> Result<Vec<Parsed>> {
    let content = read_to_string(dump::open(path)?).with_context(|| path.display().to_string())?;
    let lines: Vec<&str> = content.trim_start_matches('\u{feff}').lines().collect();
    let has_documents = lines.iter().any(|line| line.starts_with("# newdoc"));
    let (mut parsed, mut text, mut trees) = (Vec::new(), String::new(), Vec::new());
    for block in lines.split(|line| line.trim().is_empty()).filter(|block| !block.is_empty()) {
        let says = |comment: &str| block.iter().any(|line| line.starts_with(comment));
        if !trees.is_empty() && (says("# newdoc") || !has_documents) {
            parsed.push(label(&text, &trees, segmenter));
            (text, trees) = Default::default();
        }
        if !text.is_empty() {
            let runs_on = !says("# newpar") && text.ends_with(['.', '!', '?', '"', '”']);
            text.push_str(if runs_on { " " } else { "\n\n" });
        }
        trees.push(
            read_tree(block, &mut text).with_context(|| format!("{}, at `{}`", path.display(), block[0]))?,
        );
    }
    parsed.push(label(&text, &trees, segmenter));
    Ok(parsed)
}

/// Appends the sentence to `text`. The words of a contraction ("del") share its bytes.
fn read_tree<'a>(block: &[&'a str], text: &mut String) -> Result<Vec<Word<'a>>> {
    let (mut words, mut contraction, mut spaced) = (Vec::new(), (0..0, 0), false);
    for line in block.iter().filter(|line| !line.starts_with('#')) {
        let fields: Vec<&str> = line.split('\t').collect();
        let &[id, form, lemma, tag, _, features, head, relation, _, misc] = fields.as_slice() else {
            bail!("a CoNLL-U line has ten fields, and `{line}` has {}", fields.len());
        };
        if id.contains('.') {
            continue;
        }
        let bytes = if words.len() < contraction.1 {
            let inside = text[contraction.0.clone()].rfind(form).filter(|_| form.starts_with(['\'', '’']));
            inside.map_or(contraction.0.clone(), |at| contraction.0.start + at..contraction.0.end)
        } else {
            text.extend(spaced.then_some(' '));
            spaced = !misc.contains("SpaceAfter=No");
            text.push_str(form);
            text.len() - form.len()..text.len()
        };
        if let Some((_, last)) = id.split_once('-') {
            contraction = (bytes, last.parse()?);
            continue;
        }
        let head = head.parse::<usize>().with_context(|| format!("the head in `{line}`"))?.checked_sub(1);
        words.push(Word { bytes, lemma, pos: pos_of(tag), features, head, relation });
    }
    if words.iter().any(|word| word.head >= Some(words.len())) {
        bail!("a head lies outside the sentence");
    }
    Ok(words)
}

fn pos_of(tag: &str) -> Pos {
    let tags = "NOUN PROPN ADJ VERB AUX ADV PRON DET ADP NUM CCONJ SCONJ PART PUNCT".split(' ');
    tags.zip(Pos::ALL).find(|&(known, _)| known == tag).map_or(Pos::Other, |(_, pos)| pos)
}

fn label(text: &str, trees: &[Vec<Word>], segmenter: Option<&dyn Segmenter>) -> Parsed {
    let document = Document::new(text, segmenter);
    let mut gold = vec![Gold::default(); document.tokens.len()];
    let mut relations = vec![Relations::default(); gold.len()];
    let mut modifiers = Vec::new();
    for words in trees {
        let tree = Tree(words);
        // Backwards, so that a token of several words takes the first one's tag, unless one is a noun.
        for word in words.iter().rev() {
            let tokens = document.tokens_in(word.bytes.clone());
            for token in tokens.clone() {
                let is_mark = tokens.len() > 1 && document.word(token).shape == Shape::Punctuation;
                let noun = gold[token].pos.filter(|pos| pos.is_noun());
                gold[token].pos = noun.or(Some(if is_mark { Pos::Punctuation } else { word.pos }));
            }
        }
        let token_of = |word: usize| document.tokens_in(words[tree.last_part(word)].bytes.clone()).last();
        for word in (0..words.len()).filter(|&word| words[word].pos.is_noun() && words[word].role() != "flat")
        {
            let Some(token) = token_of(word) else { continue };
            relations[token] = relations[token] | tree.relations(word);
            let modified = tree.modified(word).and_then(|(head, kind)| Some((token_of(head)?, kind)));
            let modified = modified.filter(|&(head, _)| head != token);
            modifiers.extend(modified.map(|(head, kind)| Modifier { head, modifier: token, kind }));
        }
    }
    for (index, token) in gold.iter_mut().enumerate() {
        // A treebank marks no names, but its common words in lower case lie outside them.

        let is_content =
            matches!(token.pos, Some(Pos::Noun | Pos::Verb | Pos::Adverb | Pos::Pronoun | Pos::Auxiliary));
        if is_content && document.word(index).shape == Shape::Lower {
            token.name = NameLabel::Outside;
        }
    }
    for (token, &relations) in gold.iter_mut().zip(&relations) {
        token.syntax = token.pos.filter(|pos| pos.is_noun()).map(|_| (relations, Attachment::Free));
    }
    for &modifier in &modifiers {
        let sentence = &document.sentences[document.sentence_of(modifier.modifier)].tokens;
        let names_it =
            |way: &Attachment| way.resolve(modifier.modifier, sentence.clone(), &relations) == Some(modifier);
        if let (Some((_, attachment)), Some(way)) =
            (&mut gold[modifier.modifier].syntax, Attachment::ALL.into_iter().find(names_it))
        {
            *attachment = way;
        }
    }
    Parsed { text: Text::new(&document, gold), modifiers }
}

struct Tree<'t, 'a>(&'t [Word<'a>]);

impl<'a> Tree<'_, 'a> {
    fn children(&self, head: usize) -> impl Iterator<Item = (usize, &Word<'a>)> {
        self.0.iter().enumerate().filter(move |(_, word)| word.head == Some(head))
    }

    fn has_child(&self, head: usize, test: impl Fn(usize, &Word) -> bool) -> bool {
        self.children(head).any(|(index, word)| test(index, word))
    }

    /// Treebanks head a personal name with its first word; the tagger uses the last, as in any compound.
    fn last_part(&self, word: usize) -> usize {
        let parts = self.children(word).filter(|(_, part)| part.role() == "flat" && part.pos.is_noun());
        parts.map(|(index, _)| index).fold(word, usize::max)
    }

    /// The first word of the noun's phrase, without its preposition or conjunction.
    fn phrase_start(&self, noun: usize) -> usize {
        let own = |word: &Word| matches!(word.role(), "det" | "amod" | "compound" | "nummod" | "nmod");
        self.children(noun).filter(|(_, word)| own(word)).map(|(index, _)| index).fold(noun, usize::min)
    }

    fn is_premodifier(&self, index: usize) -> bool {
        let word = &self.0[index];
        word.head > Some(index)
            && matches!(word.role(), "amod" | "compound" | "nmod")
            && word.relation != "nmod:poss"
            && !self.has_child(index, |_, child| child.role() == "case")
    }

    fn relations(&self, noun: usize) -> Relations {
        let word = &self.0[noun];
        let head = word.head.map(|head| &self.0[head]);
        let is_relative = |clause: usize, word: &Word| {
            let opens =
                |_, child: &Word| child.features.contains("Rel") && child.features.contains("PronType");
            word.relation == "acl:relcl" || word.role() == "acl" && self.has_child(clause, opens)
        };
        let is_argument = |word: &Word| matches!(word.role(), "nsubj" | "obj" | "iobj" | "obl");
        let is_agent = word.relation == "obl:agent"
            || self.has_child(noun, |_, child| child.role() == "case" && child.lemma == "por")
                && head.is_some_and(|head| head.features.contains("VerbForm=Part") && head.pos != Pos::Noun);
        let before = self.phrase_start(noun).checked_sub(1).map(|before| self.0[before].lemma);

        let mut relations = Relations::default();
        for relation in Relation::ALL {
            let holds = match relation {
                Relation::Premodified => self.has_child(noun, |child, _| self.is_premodifier(child)),
                Relation::HeadOfRelativeClause => self.has_child(noun, is_relative),
                Relation::Subject => word.role() == "nsubj",
                Relation::AfterFocusingAdverb => {
                    FOCUSING_ADVERBS.split(' ').any(|adverb| Some(adverb) == before)
                }
                Relation::ModifiesArgument => self.is_premodifier(noun) && head.is_some_and(is_argument),
                Relation::PassiveAgent => is_agent,
                Relation::Conjunct => {
                    word.role() == "conj" || self.has_child(noun, |_, child| child.role() == "conj")
                }
                Relation::PhraseHead => !self.is_premodifier(noun),
            };
            relations.set(relation, holds);
        }
        relations
    }

    /// The noun that this one modifies.
    fn modified(&self, noun: usize) -> Option<(usize, ModifierKind)> {
        let word = &self.0[noun];
        let head = word.head.filter(|&head| word.role() == "nmod" && self.0[head].pos.is_noun())?;
        let (_, marker) = self.children(noun).find(|(_, child)| child.role() == "case")?;
        let genitive = word.relation == "nmod:poss" || marker.features.contains("Case=Gen");
        Some((head, if genitive { ModifierKind::Genitive } else { ModifierKind::Prepositional }))
    }
}
