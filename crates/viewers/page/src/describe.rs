//! From the state of the viewer to the [`messages`] that tell of it.

use base64::prelude::{BASE64_STANDARD, Engine};
use lifeleap::catalog;
use lifeleap::render::{self, Picture, Theme};
use lifeleap::{BigUint, Format, Rect, Result, Topology};
use lifeleap_text::words::{brief, number, printable};
use lifeleap_viewer::{Activity, Notice, Snapshot, Stage, Tempo, words};

use crate::download::PICTURES;
use crate::messages::{self, About, AreaText, Board, Entry, Gallery, Hello, Status};
use crate::model::Model;
use crate::request::Shape;

/// The most comments that are shown, and the most characters of a name or of one of them.
const MAX_COMMENTS: usize = 2000;
const MAX_CHARACTERS: usize = 2000;

/// The width and height of a thumbnail, in pixels.
const THUMBNAIL: [u32; 2] = [288, 192];

/// Text that is fit to show as one line.
pub fn line(text: &str) -> String {
    printable(&String::from_iter(text.chars().take(MAX_CHARACTERS)))
}

pub fn area(rect: &Rect) -> AreaText {
    let top_left = [rect.x_min.to_string(), rect.y_min.to_string()];
    let bottom_right = [rect.x_max.to_string(), rect.y_max.to_string()];
    AreaText(top_left, bottom_right)
}

pub fn theme(is_dark: bool) -> Theme {
    if is_dark { Theme::Dark } else { Theme::Light }
}

pub fn hello(max_message: usize) -> Hello {
    let names = |format: &Format| [format.to_string(), format.extension().to_owned()];
    let formats = Format::WRITABLE.iter().map(names).collect();
    Hello { max_message, formats, pictures: PICTURES.to_vec() }
}

/// The part of a [`Status`] that the session knows, and the simulation does not.
pub struct SessionState<'a> {
    pub tempo: &'a Tempo,
    pub changes: u64,
    pub is_unsaved: bool,
    pub is_identifying: bool,
    pub answer: Option<String>,
}

pub fn status(model: &Model, session: SessionState) -> Status {
    let SessionState { tempo, changes, is_unsaved, is_identifying, answer } = session;
    let report = &model.report;
    let snapshot = &report.snapshot;
    let rule = snapshot.pattern.rule();
    let target = match &report.activity {
        Activity::GoingTo(target) => Some(brief(target)),
        _ => None,
    };
    let is_paused = report.activity == Activity::Paused;
    Status {
        version: model.version,
        changes,
        is_waiting: model.is_waiting(),
        is_busy: model.is_busy(),
        is_paused,
        is_unsaved,
        is_identifying,
        target,
        name: snapshot.pattern.name().map(line),
        generation: brief(snapshot.pattern.generation()),
        population: brief(&snapshot.population),
        hidden: (snapshot.stage.border() > 0).then(|| brief(&snapshot.hidden)),
        engine: report.engine.name(),
        speed: if is_paused { None } else { report.speed.as_ref().map(words::speed) },
        bounds: snapshot.bounds.as_ref().map(area),
        rule: line(&rule.with_board(None).to_string()),
        colours: (rule.states() > 2).then(|| rule.colours()),
        board: board(snapshot.stage),
        tempo: messages::Tempo {
            step: tempo.step.to_string(),
            delay: tempo.delay.as_millis().to_string(),
            exponential: tempo.exponential,
        },
        next_step: step(&tempo.step_at(&snapshot.age)),
        plot: model.trail.plot(),
        can_undo: report.can_undo,
        can_redo: report.can_redo,
        notices: report.notices.iter().map(notice).collect(),
        answer,
    }
}

fn notice(notice: &Notice) -> messages::Notice {
    let (Notice::Error(text) | Notice::Info(text) | Notice::Saved(text)) = notice;
    messages::Notice { text: text.clone(), is_error: matches!(notice, Notice::Error(_)) }
}

/// Long steps are mostly powers of two.
fn step(step: &BigUint) -> String {
    match step.bits() - 1 {
        power @ 14.. if step.count_ones() == 1 => format!("2^{power}"),
        _ => brief(step),
    }
}

pub fn board(stage: Stage) -> Board {
    let words = words::stage(stage);
    let border = stage.border();
    let Some(board) = stage.shown else {
        return Board { words, sides: [0, 0], border, is_choice: true, shape: Shape::Plane };
    };
    let sides = [board.width(), board.height()];
    let is_untwisted = matches!(board.topology(), Topology::Plane | Topology::Torus);
    let is_finite = !sides.contains(&0);
    let shape = if board.topology() == Topology::Plane { Shape::Finite } else { Shape::Torus };
    Board { words, sides, border, is_choice: is_untwisted && is_finite, shape }
}

pub fn about(Snapshot { pattern, population, bounds, .. }: &Snapshot) -> About {
    let size = match bounds {
        Some(bounds) => format!("{} × {}", number(bounds.width()), number(bounds.height())),
        None => "empty".to_owned(),
    };
    About {
        comments: pattern.comments().iter().take(MAX_COMMENTS).map(|text| line(text)).collect(),
        facts: vec![
            ("Generation", number(pattern.generation())),
            ("Population", number(population)),
            ("Size", size),
            ("Rule", line(&pattern.rule().to_string())),
        ],
    }
}

pub fn gallery(theme: Theme) -> Result<Gallery> {
    let picture = Picture::new().size(THUMBNAIL[0], THUMBNAIL[1]).grid(true).theme(theme);
    let describe = |entry: &catalog::Entry| {
        let thumbnail = picture.encode(&entry.pattern(), render::Format::Png)?;
        Ok(Entry {
            name: entry.name(),
            title: entry.title(),
            kind: entry.kind().replace('-', " "),
            description: entry.description(),
            thumbnail: format!("data:image/png;base64,{}", BASE64_STANDARD.encode(thumbnail)),
        })
    };
    Ok(Gallery { entries: catalog::entries().iter().map(describe).collect::<Result<_>>()? })
}
