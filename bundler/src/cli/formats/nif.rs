//! NIF 2.0 in Turtle, as GERBIL reads it. Offsets are code points.

use linker_core::text::Offsets;
use std::io::{self, Write};
use std::ops::Range;

use super::{LinkedDocument, iri};

pub const HEADER: &str = "\
@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
@prefix itsrdf: <http://www.w3.org/2005/11/its/rdf#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
";

pub fn write(document: &LinkedDocument, out: &mut Vec<u8>) -> io::Result<()> {
    let (source, base) = (&document.source, iri::document(&document.id));
    let offsets = Offsets::code_points(source);
    let length = offsets.unit(source.len());
    write_string(&base, 0..length, "nif:Context", out)?;
    writeln!(out, "    nif:isString {} .", literal(source)?)?;
    for (mention, span) in document.mentions() {
        write_string(&base, offsets.units(&span), "nif:Phrase", out)?;
        writeln!(out, "    nif:referenceContext <{base}#char=0,{length}> ;")?;
        writeln!(out, "    nif:anchorOf {} ;", literal(&source[span])?)?;
        match &mention.article {
            Some(article) => {
                writeln!(out, "    itsrdf:taConfidence \"{}\"^^xsd:double ;", mention.confidence)?;
                writeln!(out, "    itsrdf:taIdentRef <{}> .", iri::resource(article))?;
            }
            None => writeln!(
                out,
                "    itsrdf:taIdentRef <urn:scopelink:notInWiki/{}> .",
                document.nil_id(mention)
            )?,
        }
    }
    Ok(())
}

fn write_string(
    base: &str,
    Range { start, end }: Range<usize>,
    class: &str,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    writeln!(out, "\n<{base}#char={start},{end}> a {class}, nif:String, nif:RFC5147String ;")?;
    writeln!(out, "    nif:beginIndex \"{start}\"^^xsd:nonNegativeInteger ;")?;
    writeln!(out, "    nif:endIndex \"{end}\"^^xsd:nonNegativeInteger ;")
}

/// Every escape that JSON writes means the same in Turtle.
fn literal(text: &str) -> serde_json::Result<String> {
    serde_json::to_string(text)
}
