//! A figure as SVG, whose labels are text in the reader's own font.

use std::io::Write;

use lifeleap_pattern::Result;

use super::figure::{Curve, DOT, Figure, Placing, STROKE, Text};
use crate::svg::{escape, write_start};

/// From the middle of a line of text down to its baseline.
const BASELINE: f64 = 6.0;

pub(super) fn write(figure: &Figure, title: Option<&str>, out: &mut impl Write) -> Result<()> {
    write_start(figure.size, title, &figure.colours, out)?;
    let ink = figure.colours.ink;
    // A figure's points are the middles of pixels.
    writeln!(out, r#"<g transform="translate(.5 .5)" font-family="sans-serif" font-size="17">"#)?;
    for ([x1, y1], [x2, y2], colour) in &figure.lines {
        writeln!(out, r#"<path stroke="{colour}" d="M{x1} {y1}L{x2} {y2}"/>"#)?;
    }
    for Text { label, at: [x, y], placing } in &figure.texts {
        let anchor = match placing {
            Placing::StartingThere => "start",
            Placing::EndingThere => "end",
            Placing::Centred | Placing::Upright => "middle",
        };
        write!(out, r#"<text x="{x}" y="{}" fill="{ink}" text-anchor="{anchor}""#, y + BASELINE)?;
        if *placing == Placing::Upright {
            write!(out, r#" transform="rotate(-90 {x} {y})""#)?;
        }
        write!(out, ">{}", escape(&label.text))?;
        if !label.exponent.is_empty() {
            write!(out, r#"<tspan dy="-7" font-size="13">{}</tspan>"#, label.exponent)?;
        }
        writeln!(out, "</text>")?;
    }
    figure.curves.iter().try_for_each(|curve| write_curve(curve, out))?;
    Ok(writeln!(out, "</g>\n</svg>")?)
}

fn write_curve(Curve { points, dots, colour }: &Curve, out: &mut impl Write) -> Result<()> {
    write!(out, r#"<polyline fill="none" stroke="{colour}" stroke-width="{STROKE}" "#)?;
    write!(out, r#"stroke-linejoin="round" stroke-linecap="round" points=""#)?;
    for [x, y] in points {
        write!(out, "{x:.1},{y:.1} ")?;
    }
    writeln!(out, r#""/>"#)?;
    for [x, y] in dots {
        writeln!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{DOT}" fill="{colour}"/>"#)?;
    }
    Ok(())
}
