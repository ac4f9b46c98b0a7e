//! [`Layer`]: cells that a picture shows in a colour of their own.
//!
//! Layers are drawn as further states, numbered after the rule's.

use lifeleap_pattern::{Error, ErrorKind, Pattern, Result};

use crate::theme::{Colour, Colours};

/// How much of its colour an underlay takes by default. The rest is the paper's.
const TINT: f32 = 0.25;

/// Cells that a [`Picture`](crate::Picture) shows in a colour of their own.
///
/// ```
/// use lifeleap_pattern::Pattern;
/// use lifeleap_render::{Format, Layer, Picture};
///
/// let blinker = Pattern::from_cells([(-1, 0), (0, 0), (1, 0)]);
/// let rotor = [Pattern::from_cells([(-1, 0), (1, 0), (0, -1), (0, 1)])];
/// let picture = Picture::new().layer(Layer::underlay(rotor.clone()));
/// picture.layer(Layer::highlight(rotor).colour([200, 0, 0])).encode(&blinker, Format::Png)?;
/// # Ok::<(), lifeleap_pattern::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layer {
    cells: Vec<Pattern>,
    is_under: bool,
    colour: Option<[u8; 3]>,
}

impl Layer {
    /// Recolours the live cells that are among `cells`: one pattern, or one for each frame.
    pub fn highlight(cells: impl IntoIterator<Item = Pattern>) -> Self {
        Self { cells: cells.into_iter().collect(), is_under: false, colour: None }
    }

    /// Colours the dead cells that are among `cells`: one pattern, or one for each frame.
    pub fn underlay(cells: impl IntoIterator<Item = Pattern>) -> Self {
        Self { is_under: true, ..Self::highlight(cells) }
    }

    /// Chooses the red, green and blue. By default the layers take turns at colours that suit the
    /// theme, and an underlay's is pale.
    #[must_use]
    pub fn colour(self, colour: [u8; 3]) -> Self {
        Self { colour: Some(colour), ..self }
    }
}

/// The colour of each of the `layers`.
pub(crate) fn colours(layers: &[Layer], theme: &Colours) -> Vec<Colour> {
    let colour = |(index, layer): (usize, &Layer)| {
        let turn = layers[..index].iter().filter(|it| it.is_under == layer.is_under).count();
        match layer.colour {
            Some(chosen) => Colour(chosen),
            None if layer.is_under => theme.paper.mix(theme.series(turn), TINT),
            None => theme.series(turn + 1),
        }
    };
    layers.iter().enumerate().map(colour).collect()
}

/// The `frames` with a state for each layer. A later layer covers an earlier one.
pub(crate) fn apply(layers: &[Layer], frames: &[Pattern]) -> Result<Vec<Pattern>> {
    let counts = layers.iter().map(|layer| layer.cells.len());
    if let Some(count) = counts.into_iter().find(|&it| it != 1 && it != frames.len()) {
        let frames = frames.len();
        let message =
            format!("a layer has one pattern, or one for each of {frames} frames, not {count}");
        return Err(Error::new(ErrorKind::Invalid, message));
    }
    let layered = |(index, frame): (usize, &Pattern)| {
        (frame.rule().states()..).zip(layers).try_fold(frame.clone(), |all, (state, layer)| {
            let state = u8::try_from(state).map_err(|_| {
                Error::new(ErrorKind::Limit, "a picture has at most 256 states and layers together")
            })?;
            let cells = &layer.cells[index % layer.cells.len()];
            let cells = if layer.is_under { cells - frame } else { cells & frame };
            Ok((all - &cells) | cells.in_state(state))
        })
    };
    frames.iter().enumerate().map(layered).collect()
}
