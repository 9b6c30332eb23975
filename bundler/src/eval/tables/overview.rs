//! One line for each set, and the errors behind it.

use std::ops::Range;

use anyhow::Result;

use crate::eval::causes::{Cause, Holdings, Mistake};
use crate::eval::counts::{Counts, share};
use crate::eval::markdown::Table;
use crate::eval::{Evaluation, Outcome, Spans};

/// The bytes shown on each side of an error.
const CONTEXT: usize = 60;
const SPANS: [(Spans, &str); 2] = [(Spans::Given, "given"), (Spans::Found, "found")];

impl Evaluation {
    pub(super) fn summary(&self) -> Result<Table> {
        let mut table = Table::new(["set", "links", "given", "bound", "NILs", "BOC", "P", "R", "F1"]);
        let mut add = |name: &str, given: &[Outcome], found: &[Outcome]| {
            let required = || given.iter().flat_map(Outcome::required);
            let nils = given.iter().flat_map(Outcome::decided).filter(|(gold, _)| gold.is_nil());
            let shares = [
                share(required().map(|(gold, made)| gold.is_linked_by(made))),
                share(required().map(|(gold, made)| gold.is_reachable_by(made))),
                share(nils.map(|(_, made)| made.article.is_none())),
                Some(given.iter().map(Outcome::bag_of_concepts).sum::<Counts>().f1()),
            ];
            let end_to_end: Counts = found.iter().map(Outcome::end_to_end).sum();
            table.row(name).cells([required().count()]).percents(shares).percents(end_to_end.figures());
        };
        let (mut all_given, mut all_found) = (Vec::new(), Vec::new());
        for set in &self.sets {
            let given = self.run(set, Spans::Given, &self.with_candidates())?;
            let found = self.run(set, Spans::Found, &self.options)?;
            add(&set.name, &given, &found);
            all_given.extend(given);
            all_found.extend(found);
        }
        if self.sets.len() > 1 {
            add("pooled", &all_given, &all_found);
        }
        Ok(table)
    }

    pub(super) fn causes(&self) -> Result<Table> {
        let holdings = Holdings::find(self);
        let mut table = Table::new(["set, spans"].into_iter().chain(Cause::ALL.map(Cause::name)));
        for (spans, label) in SPANS {
            for set in &self.sets {
                let mut counts = [0; Cause::ALL.len()];
                for outcome in self.run(set, spans, &self.with_candidates())? {
                    outcome
                        .mistakes(&holdings)
                        .iter()
                        .for_each(|mistake| counts[mistake.cause as usize] += 1);
                }
                table.row(format!("{}, {label}", set.name)).cells(counts);
            }
        }
        Ok(table)
    }

    /// A tab-separated line for each error: set, spans, cause, mention, right article, answer, and context.
    pub fn errors(&self) -> Result<Vec<String>> {
        let holdings = Holdings::find(self);
        let mut lines = Vec::new();
        for (spans, label) in SPANS {
            for set in &self.sets {
                for outcome in self.run(set, spans, &self.with_candidates())? {
                    for mistake in outcome.mistakes(&holdings) {
                        let fields = describe(&mistake, &outcome.gold.text);
                        let fields = fields.map(|field| field.replace(char::is_whitespace, " ")).join("\t");
                        lines.push(format!("{}\t{label}\t{}\t{fields}", set.name, mistake.cause.name()));
                    }
                }
            }
        }
        Ok(lines)
    }
}

fn describe(mistake: &Mistake, text: &str) -> [String; 4] {
    let wanted = mistake.gold.map_or("-", |gold| gold.link().unwrap_or("NIL"));
    let answer = mistake.made.map_or("-".to_owned(), |made| {
        let link =
            made.article.as_ref().map_or("NIL".into(), |a| format!("{} {:.2}", a.title, made.confidence));
        if made.span == mistake.span { link } else { format!("[{}] {link}", &text[made.span.clone()]) }
    });
    [text[mistake.span.clone()].to_owned(), wanted.to_owned(), answer, in_context(text, &mistake.span)]
}

fn in_context(text: &str, span: &Range<usize>) -> String {
    let start = text.floor_char_boundary(span.start.saturating_sub(CONTEXT));
    let end = text.ceil_char_boundary(span.end + CONTEXT);
    format!("{}[{}]{}", &text[start..span.start], &text[span.clone()], &text[span.end..end])
}
