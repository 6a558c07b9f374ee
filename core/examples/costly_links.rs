//! Prints the links of the costliest records as JSON, for the benchmark: each with its name, and its refusal if any.

#[path = "../tests/costly/mod.rs"]
mod costly;

use bannerfall_core::link;

fn main() -> Result<(), serde_json::Error> {
    let links: Vec<_> =
        costly::CASES.iter().map(|(name, refusal, make)| (name, refusal, link::write(&make()))).collect();
    serde_json::to_string(&links).map(|json| println!("{json}"))
}
