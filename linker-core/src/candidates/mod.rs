//! Candidate entities for each mention.

/// Words that end the legal name of a company or club, by their keys.
pub fn is_company_suffix(key: &str) -> bool {
    matches!(
        key,
        "inc"
            | "corp"
            | "corporation"
            | "co"
            | "company"
            | "ltd"
            | "limited"
            | "plc"
            | "llc"
            | "lp"
            | "group"
            | "holdings"
            | "holding"
            | "incorporated"
            | "ag"
            | "sa"
            | "nv"
            | "spa"
            | "ab"
            | "se"
            | "gmbh"
            | "cos"
            | "fc"
            | "afc"
            | "cf"
    )
}
