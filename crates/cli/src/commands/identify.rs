//! `lifeleap identify`.

use std::time::Duration;

use lifeleap::{Background, Bound, Identifier, Identity, Kind, ObjectCount};
use serde_json::{Map, Value, json};

use crate::args::{Source, Threads, parse};
use crate::failure::Result;
use crate::progress::Progress;
use crate::{human, interrupt, json, terminal};

/// Tell what a pattern is, or what becomes of it
#[derive(clap::Args)]
#[command(after_help = "\
The kind is still-life, oscillator, spaceship, gun, grows, dies or settles. If the search reaches \
a bound first, it is unknown.

Examples:
  lifeleap identify glider
  lifeleap identify acorn --json
  lifeleap identify mystery.rle --rule highlife --time-limit 30")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// Give up after this many generations
    #[arg(long, value_name = "N", value_parser = parse::positive::<u64>)]
    #[arg(default_value_t = Identifier::DEFAULT_MAX_GENERATIONS)]
    max_generations: u64,

    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse::seconds)]
    time_limit: Option<Duration>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: &Args) -> Result {
    args.threads.start()?;
    let pattern = args.source.load()?;
    let control = interrupt::wind_up_within(args.time_limit);
    let search = Identifier::new().max_generations(args.max_generations).control(&control);
    let progress = Progress::spinner(move || {
        format!("searching at generation {}", human::brief(control.progress().generation))
    });
    let identity = search.run(&pattern)?;
    drop(progress);
    if args.json { json::print(&to_json(&identity)) } else { terminal::print(to_text(&identity)) }
}

fn background(identity: &Identity) -> Option<Background> {
    Some(identity.background()).filter(|&it| it != Background::Dead)
}

fn to_json(identity: &Identity) -> Value {
    let count = |object: &ObjectCount| (object.apgcode().to_owned(), object.count().into());
    let growth = identity.growth().map(|growth| {
        let rate = growth.rate().map(|(cells, time)| json!({"cells": cells, "generations": time}));
        json::without_nulls(json!({"exponent": growth.exponent(), "rate": rate}))
    });
    json::without_nulls(json!({
        "kind": identity.kind().name(),
        "period": identity.period(),
        "displacement": identity.displacement(),
        "speed": identity.speed(),
        "apgcode": identity.apgcode(),
        "name": identity.name(),
        "settles_at": identity.settles_at().map(|generation| generation.to_string()),
        "generation": identity.generation().to_string(),
        "population": identity.population().to_string(),
        "objects": identity.objects().map(|all| Map::from_iter(all.iter().map(count))),
        "growth": growth,
        "background": background(identity).map(Background::name),
        "bound": identity.bound().map(Bound::name),
    }))
}

fn to_text(identity: &Identity) -> String {
    let kind = identity.kind();
    let generation = match kind {
        Kind::Dies => Some("dies at"),
        Kind::Settles => Some("settles at"),
        Kind::Grows | Kind::Unknown => Some("searched to"),
        _ => None,
    };
    let reached = format!("generation {}", human::number(identity.generation()));
    let fields = [
        ("kind", Some(kind.to_string())),
        ("name", identity.name().map(String::from)),
        ("period", identity.period().map(human::number)),
        ("displacement", identity.displacement().map(|(dx, dy)| format!("({dx}, {dy})"))),
        ("speed", identity.speed()),
        ("apgcode", identity.apgcode().map(String::from)),
        ("grows", identity.growth().map(|growth| growth.to_string())),
        ("bound reached", identity.bound().map(|bound| bound.to_string())),
        (generation.unwrap_or_default(), generation.and(Some(reached))),
        ("population", Some(human::number(identity.population()))),
        ("background", background(identity).map(|it| it.to_string())),
    ];
    let fields = human::known_fields(fields);
    let heading = match (kind, identity.objects()) {
        (_, None | Some([])) => return fields,
        (Kind::Gun, _) => "In each period it sends out:",
        (Kind::Settles, _) => "It leaves:",
        (_, Some([only])) if only.count() == 1 => return fields,
        _ => "It is made of:",
    };
    let row = |object: &ObjectCount| {
        let count = human::number(object.count());
        ["", &count, object.apgcode(), object.name().unwrap_or_default()].map(String::from)
    };
    let objects = identity.objects().into_iter().flatten().map(row);
    format!("{fields}\n{heading}\n{}", human::table("<><<", objects))
}
