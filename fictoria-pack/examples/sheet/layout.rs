//! Lays labelled figures and icons out in rows.

use anyhow::Result;
use glam::DVec2;
use noto_sans_mono_bitmap::FontWeight;

use super::actor::Actor;
use super::mesh::{Quad, quads};
use super::picture::{Picture, Rgb, View};
use super::resources::Texture;

const WIDTH: f64 = 1600.0;
const GAP: f64 = 8.0;
/// The room for a label, for a note under it, and for the ground before a figure's feet.
const LABEL: f64 = 26.0;
const NOTE: f64 = 16.0;
const GROUND: f64 = 20.0;

const PAGE: Rgb = [0x23, 0x28, 0x33];
const SKY: Rgb = [0xc4, 0xd6, 0xe6];
const HAZE: Rgb = [0x8c, 0xa4, 0xbc];
const INK: Rgb = [0xf0, 0xf2, 0xf6];

pub struct Row<'a> {
    height: f64,
    /// Pixels to a sixteenth of a block.
    zoom: f64,
    pub cells: Vec<Cell<'a>>,
}

impl<'a> Row<'a> {
    pub fn new(
        height: f64,
        zoom: f64,
        cells: impl Iterator<Item = Result<Cell<'a>>>,
    ) -> Result<Self> {
        let cells = cells.collect::<Result<_>>()?;
        Ok(Self {
            height,
            zoom,
            cells,
        })
    }

    /// From its top to the top of the next.
    fn pitch(&self) -> f64 {
        let has_notes = self.cells.iter().any(|cell| !cell.note.is_empty());
        self.height + LABEL + GAP + if has_notes { NOTE } else { 0.0 }
    }
}

#[derive(Default)]
pub struct Cell<'a> {
    pub label: String,
    /// Small print, under the label.
    pub note: String,
    pub quads: Vec<Quad<'a>>,
    pub yaw: f64,
    /// Whether the figure is in mid-air, and casts no shadow.
    pub flying: bool,
    /// By how many columns it is wider than one.
    pub extra_width: f64,
    /// Drawn in the top right corner if there is a figure, and otherwise in its place.
    pub icon: Option<&'a Texture>,
}

impl<'a> Cell<'a> {
    /// A figure as it is posed now, seen from the front and a little from its right.
    pub fn figure(label: &str, actor: &Actor<'a>) -> Result<Self> {
        Ok(Self {
            label: label.into(),
            quads: quads(actor)?,
            yaw: 28.0,
            ..Self::default()
        })
    }

    fn draw(&self, picture: &mut Picture, at: DVec2, size: DVec2, zoom: f64) {
        picture.gradient(at, size, SKY, HAZE);
        let middle = at + size / 2.0;
        let ground = DVec2::new(middle.x, at.y + size.y - GROUND);
        if !self.quads.is_empty() {
            let feet = if self.flying {
                middle + DVec2::Y * zoom * 2.5
            } else {
                ground
            };
            let view = View {
                feet,
                zoom,
                yaw: self.yaw,
            }
            .fitted(&self.quads, at + 5.0, size - 10.0);
            if !self.flying {
                let shadow = DVec2::new(26.0, 7.0) * view.zoom;
                let fade = |place: DVec2| (0.5 - place.distance(DVec2::splat(0.5))) * 0.9;
                picture.wash(view.feet - shadow / 2.0, shadow, PAGE, fade);
            }
            picture.model(&self.quads, view);
        }
        match self.icon {
            Some(icon) if self.quads.is_empty() => picture.icon(icon, middle.round(), 64.0),
            Some(icon) => picture.icon(icon, (at + DVec2::new(size.x - 20.0, 20.0)).round(), 32.0),
            None => {}
        }
        let label = ground + DVec2::Y * (GROUND + 3.0);
        picture.label(&self.label, label, FontWeight::Bold, INK);
        let note = label + DVec2::Y * 20.0;
        picture.label(&self.note, note, FontWeight::Regular, HAZE);
    }
}

pub fn draw(rows: &[Row<'_>]) -> Picture {
    let height = GAP + rows.iter().map(Row::pitch).sum::<f64>();
    let mut picture = Picture::new(WIDTH as usize, height as usize, PAGE);
    let mut top = GAP;
    for row in rows {
        let columns: f64 = row.cells.iter().map(|cell| 1.0 + cell.extra_width).sum();
        let mut left = GAP;
        for cell in &row.cells {
            let width = (WIDTH - GAP) * (1.0 + cell.extra_width) / columns;
            let size = DVec2::new(width - GAP, row.height).round();
            cell.draw(&mut picture, DVec2::new(left, top).round(), size, row.zoom);
            left += width;
        }
        top += row.pitch();
    }
    picture
}
