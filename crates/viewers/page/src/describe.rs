//! What the page is told, as JSON. `page/messages.d.ts` has the same shapes.

use base64::prelude::{BASE64_STANDARD, Engine};
use lifeleap::catalog::{self, Entry};
use lifeleap::render::{self, Picture, Theme};
use lifeleap::{BigUint, Format, Rect, Result, Topology};
use lifeleap_text::words::{brief, number, printable};
use lifeleap_viewer::{Activity, Notice, Snapshot, Stage, Tempo, words};
use serde_json::{Value, json};

use crate::download::PICTURES;
use crate::model::Model;

/// The most comments that are shown, and the most characters of a name or of one of them.
const MAX_COMMENTS: usize = 2000;
const MAX_CHARACTERS: usize = 2000;

/// The width and height of a thumbnail, in pixels.
const THUMBNAIL: [u32; 2] = [288, 192];

/// Text that is fit to show as one line.
pub fn line(text: &str) -> String {
    printable(&String::from_iter(text.chars().take(MAX_CHARACTERS)))
}

pub fn area(rect: &Rect) -> Value {
    json!(
        [[&rect.x_min, &rect.y_min], [&rect.x_max, &rect.y_max]]
            .map(|it| it.map(ToString::to_string))
    )
}

pub fn theme(is_dark: bool) -> Theme {
    if is_dark { Theme::Dark } else { Theme::Light }
}

pub fn hello(max_message: usize) -> Value {
    let formats = Format::WRITABLE.iter().map(|it| [it.to_string(), it.extension().to_owned()]);
    json!({ "maxMessage": max_message, "formats": Vec::from_iter(formats), "pictures": PICTURES })
}

/// All that changes as the pattern runs or is edited.
pub fn status(model: &Model, tempo: &Tempo) -> Value {
    let (report, snapshot) = (&model.report, &model.report.snapshot);
    let rule = snapshot.pattern.rule();
    let notice = |notice: &Notice| match notice {
        Notice::Error(text) => json!({ "text": text, "isError": true }),
        Notice::Info(text) | Notice::Saved(text) => json!({ "text": text, "isError": false }),
    };
    let target = match &report.activity {
        Activity::GoingTo(target) => Some(brief(target)),
        _ => None,
    };
    let is_paused = report.activity == Activity::Paused;
    json!({
        "version": model.version,
        "isWaiting": model.is_waiting(),
        "isBusy": model.is_busy(),
        "isPaused": is_paused,
        "target": target,
        "name": snapshot.pattern.name().map(line),
        "generation": brief(snapshot.pattern.generation()),
        "population": brief(&snapshot.population),
        "hidden": (snapshot.stage.border() > 0).then(|| brief(&snapshot.hidden)),
        "engine": report.engine.name(),
        "speed": report.speed.as_ref().filter(|_| !is_paused).map(words::speed),
        "bounds": snapshot.bounds.as_ref().map(area),
        "rule": line(&rule.with_board(None).to_string()),
        "colours": (rule.states() > 2).then(|| rule.colours()),
        "board": board(snapshot.stage),
        "tempo": {
            "step": tempo.step.to_string(),
            "delay": tempo.delay.as_millis().to_string(),
            "exponential": tempo.exponential,
        },
        "nextStep": step(&tempo.step_at(&snapshot.age)),
        "plot": model.trail.plot(),
        "canUndo": report.can_undo,
        "canRedo": report.can_redo,
        "notices": Vec::from_iter(report.notices.iter().map(notice)),
    })
}

/// Long steps are mostly powers of two.
fn step(step: &BigUint) -> String {
    match step.bits() - 1 {
        power @ 14.. if step.count_ones() == 1 => format!("2^{power}"),
        _ => brief(step),
    }
}

pub fn board(stage: Stage) -> Value {
    json!({
        "words": words::stage(stage),
        "sides": stage.shown.map_or([0, 0], |board| [board.width(), board.height()]),
        "border": stage.border(),
        "isChoice": stage.shown.is_none_or(|it| {
            matches!(it.topology(), Topology::Plane | Topology::Torus) && it.width().min(it.height()) > 0
        }),
        "shape": match stage.shown.map(|board| board.topology()) {
            None => "plane",
            Some(Topology::Plane) => "finite",
            Some(_) => "torus",
        },
    })
}

/// The comments, and the figures in full.
pub fn about(Snapshot { pattern, population, bounds, .. }: &Snapshot) -> Value {
    let size = |it: &Rect| format!("{} × {}", number(it.width()), number(it.height()));
    json!({
        "comments": Vec::from_iter(pattern.comments().iter().take(MAX_COMMENTS).map(|it| line(it))),
        "facts": [
            ["Generation", number(pattern.generation())],
            ["Population", number(population)],
            ["Size", bounds.as_ref().map_or_else(|| "empty".to_owned(), size)],
            ["Rule", line(&pattern.rule().to_string())],
        ],
    })
}

pub fn gallery(theme: Theme) -> Result<Value> {
    let picture = Picture::new().size(THUMBNAIL[0], THUMBNAIL[1]).grid(true).theme(theme);
    let describe = |entry: &Entry| {
        let thumbnail = picture.encode(&entry.pattern(), render::Format::Png)?;
        Ok(json!({
            "name": entry.name(),
            "title": entry.title(),
            "kind": entry.kind().replace('-', " "),
            "description": entry.description(),
            "thumbnail": format!("data:image/png;base64,{}", BASE64_STANDARD.encode(thumbnail)),
        }))
    };
    Ok(json!({ "entries": catalog::entries().iter().map(describe).collect::<Result<Value>>()? }))
}
