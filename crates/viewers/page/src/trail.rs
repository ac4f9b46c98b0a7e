//! [`Trail`]: the populations of the latest frames, for the plot.

use std::collections::VecDeque;

use lifeleap::BigUint;
use lifeleap_text::words::brief;
use lifeleap_viewer::Snapshot;

use crate::messages::Plot;

/// The frames that are kept, which is about one for each pixel of the plot.
const FRAMES: usize = 200;

/// The height that the greatest population is scaled to.
const TOP: u32 = 100;

struct Frame {
    generation: BigUint,
    population: BigUint,
}

#[derive(Default)]
pub struct Trail(VecDeque<Frame>);

impl Trail {
    /// Adds a frame, and drops those that did not lead up to it.
    pub fn push(&mut self, snapshot: &Snapshot) {
        let generation = snapshot.pattern.generation();
        let run = &generation - &snapshot.age..generation.clone();
        self.0.retain(|frame| run.contains(&frame.generation));
        if self.0.len() == FRAMES {
            self.0.pop_front();
        }
        self.0.push_back(Frame { generation, population: snapshot.population.clone() });
    }

    /// Each frame's height, from 0 for the least population, and the ranges in words.
    pub fn plot(&self) -> Plot {
        let populations = self.0.iter().map(|frame| &frame.population);
        let (Some(least), Some(most)) = (populations.clone().min(), populations.clone().max())
        else {
            return Plot::default();
        };
        let height = |population| {
            if most == least {
                return TOP / 2;
            }
            u32::try_from((population - least) * TOP / (most - least)).unwrap_or(TOP)
        };
        Plot {
            heights: populations.map(height).collect(),
            least: brief(least),
            most: brief(most),
            since: brief(&self.0[0].generation),
        }
    }
}
