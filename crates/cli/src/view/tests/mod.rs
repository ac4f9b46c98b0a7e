//! The viewer and its simulation, driven by keys and mouse on one thread, and read off the screen.

mod controls;
mod screens;
mod states;

use lifeleap::{Control, Pattern, Reader, Universe, UniverseBuilder, catalog};
use lifeleap_viewer::{Notice, Simulation};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseEvent, MouseEventKind};
use ratatui::layout::Size;

use super::draw;
use super::ui::Viewer;

struct Rig {
    viewer: Viewer,
    simulation: Simulation,
    size: Size,
}

fn builtin(name: &str) -> Pattern {
    catalog::get(name).unwrap()
}

impl Rig {
    fn new(pattern: Pattern) -> Self {
        Self::with(pattern, Universe::builder(), Size::new(80, 24))
    }

    fn with(pattern: Pattern, options: UniverseBuilder, size: Size) -> Self {
        let mut simulation = Simulation::new(pattern, options, None).unwrap();
        Self { viewer: Viewer::new(simulation.report(), size, 0, Reader::new()), simulation, size }
    }

    /// Lets any step or jump run to its end.
    fn settle(&mut self) {
        self.simulation.advance(&Control::new());
        self.simulation.catch_up();
        self.viewer.receive(self.simulation.report());
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.viewer.handle(event).into_iter().for_each(|command| self.simulation.obey(command));
        self.settle();
        self
    }

    /// Types `keys`, among which a line break is Enter, `⎋` is Escape, and arrows are arrows.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '⎋' => KeyCode::Esc,
                '⌫' => KeyCode::Backspace,
                '←' => KeyCode::Left,
                '↑' => KeyCode::Up,
                '→' => KeyCode::Right,
                '↓' => KeyCode::Down,
                other => KeyCode::Char(other),
            };
            self.send(Event::Key(code.into()));
        }
        self
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.size = Size::new(width, height);
        self.send(Event::Resize(width, height))
    }

    /// Lets the time for this many frames pass.
    fn wait(&mut self, frames: usize) -> &mut Self {
        for _ in 0..frames {
            if self.simulation.is_running() {
                self.simulation.begin_step();
                self.settle();
            }
        }
        self
    }

    fn pattern(&self) -> Pattern {
        self.viewer.report.snapshot.pattern.clone()
    }

    fn generation(&self) -> u128 {
        self.pattern().generation().try_into().unwrap()
    }

    fn population(&self) -> u64 {
        self.pattern().population().try_into().unwrap()
    }

    fn error(&self) -> &str {
        let Some(Notice::Error(error)) = &self.viewer.notice else { panic!("{}", self.screen()) };
        error
    }

    fn buffer(&self) -> Buffer {
        let mut terminal =
            Terminal::new(TestBackend::new(self.size.width, self.size.height)).unwrap();
        terminal.draw(|frame| draw::screen(&self.viewer, frame)).unwrap().buffer.clone()
    }

    fn screen(&self) -> String {
        let buffer = self.buffer();
        let lines = buffer.area.rows().map(|row| {
            let line = String::from_iter(row.positions().map(|place| buffer[place].symbol()));
            format!("{}\n", line.trim_end())
        });
        lines.collect()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }
}
