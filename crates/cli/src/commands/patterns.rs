//! `lifeleap patterns`.

use lifeleap::catalog::{self, Entry};
use serde_json::{Value, json};

use crate::failure::Result;
use crate::{human, json, terminal};

/// List the built-in patterns, or show one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeleap patterns
  lifeleap patterns gosper-gun
  lifeleap patterns --json")]
pub struct Args {
    /// The pattern to show
    name: Option<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result {
    match args.name.as_deref().map(catalog::entry).transpose()? {
        Some(entry) if args.json => json::print(&to_json(entry)),
        Some(entry) => terminal::print(details(entry)),
        None if args.json => json::print(
            &json!({ "patterns": Vec::from_iter(catalog::entries().iter().map(to_json)) }),
        ),
        None => terminal::print(list()),
    }
}

fn list() -> String {
    let mut entries = catalog::entries().to_vec();
    entries.sort_by_key(Entry::kind);
    let row = |entry: &Entry| {
        let cells = human::number(entry.pattern().population());
        [entry.name(), entry.kind(), &cells, entry.title()].map(String::from)
    };
    let head = ["name", "kind", "cells", "title"].map(String::from);
    let table = human::table("<<><", [head].into_iter().chain(entries.iter().map(row)));
    let others = human::counted(catalog::names().count(), "other common object");
    format!("{table}\n{others} can be named too, such as mango or half-bakery.\n")
}

fn details(entry: &Entry) -> String {
    let pattern = entry.pattern();
    let fields = [
        ("name", Some(entry.name().to_owned())),
        ("title", Some(entry.title().to_owned())),
        ("kind", Some(entry.kind().to_owned())),
        ("about", Some(entry.description().to_owned())),
        ("found by", entry.discoverer().map(String::from)),
        ("year", entry.year().map(|year| year.to_string())),
        ("population", Some(human::number(pattern.population()))),
        ("size", pattern.bounds().as_ref().map(human::size)),
    ];
    let fields = human::known_fields(fields);
    format!("{}{fields}\n{}\n", terminal::drawing(&pattern), rle(entry))
}

fn to_json(entry: &Entry) -> Value {
    let pattern = entry.pattern();
    json!({
        "name": entry.name(),
        "title": entry.title(),
        "kind": entry.kind(),
        "description": entry.description(),
        "discoverer": entry.discoverer(),
        "year": entry.year(),
        "population": pattern.population().to_string(),
        "bounds": json::bounds(pattern.bounds().as_ref()),
        "rle": rle(entry),
    })
}

/// The cells alone, since the comments are shown as fields.
fn rle(entry: &Entry) -> String {
    entry.pattern().with_name("").with_comments([""; 0]).to_string()
}
