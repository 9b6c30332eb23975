//! Text for a terminal. The caller's stream drops the colours where they are not wanted.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use linker_core::{Kind, Mention};

use super::LinkedDocument;
use crate::cli::printable;

const DIM: Style = Style::new().dimmed();

/// Smaller contributions would print as zero.
const LEAST_SHOWN: f32 = 0.005;

pub fn write(document: &LinkedDocument, out: &mut Vec<u8>) -> io::Result<()> {
    let text = document.text();
    let mut at = 0;
    for mention in document.outermost() {
        let style = style(mention);
        let before = printable(&text[at..mention.span.start]);
        let (words, title) = (printable(&text[mention.span.clone()]), printable(title(mention)));
        write!(out, "{before}{style}{words}{style:#} {DIM}[{title}]{DIM:#}")?;
        at = mention.span.end;
    }
    writeln!(out, "{}", printable(text[at..].trim_end()))?;
    if document.options.candidates > 0 || document.options.explain {
        for mention in &document.linked.mentions {
            writeln!(out, "\n{}", printable(&details(mention, text).join("\n  ")))?;
        }
    }
    Ok(())
}

fn style(mention: &Mention) -> Style {
    let colour = match mention.kind {
        _ if mention.article.is_none() => AnsiColor::Yellow,
        Kind::Name => AnsiColor::Cyan,
        Kind::Concept => AnsiColor::Green,
        Kind::Nominal => AnsiColor::Magenta,
    };
    colour.on_default().underline()
}

fn title(mention: &Mention) -> &str {
    mention.article.as_ref().map_or("no article", |article| &article.title)
}

fn details(mention: &Mention, text: &str) -> Vec<String> {
    let Mention { span, kind, confidence, scope, .. } = mention;
    let mut lines = vec![format!(
        "{} → {} ({kind}, {scope} scope, confidence {confidence:.2})",
        &text[span.clone()],
        title(mention)
    )];
    lines.extend(
        mention.candidates.iter().map(|candidate| {
            format!("candidate {:>6.2}  {}", candidate.probability, candidate.article.title)
        }),
    );
    if let Some(explanation) = &mention.explanation {
        lines.push(format!("query             {}", explanation.query));
        let shown = explanation.contributions.iter().filter(|(_, value)| value.abs() >= LEAST_SHOWN);
        lines.extend(shown.map(|(feature, value)| format!("feature   {value:>+6.2}  {feature}")));
        let attended = explanation.attended.iter();
        lines.extend(
            attended.map(|(span, weight)| format!("attended  {weight:>6.2}  {}", &text[span.clone()])),
        );
    }
    lines
}
