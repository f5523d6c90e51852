//! A picture to draw quads, icons and labels on. It is kept large and shrunk when saved, which
//! smooths the edges.

use std::path::Path;

use anyhow::Result;
use glam::{DMat2, DMat3, DVec2, DVec3, Vec3Swizzles};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::mesh::Quad;
use super::resources::Texture;

/// Samples to a pixel, each way.
const FINE: usize = 3;

pub type Rgb = [u8; 3];

/// Where a model stands in the picture, and how it is seen.
#[derive(Clone, Copy)]
pub struct View {
    /// The pixel under its feet.
    pub feet: DVec2,
    /// Pixels to a sixteenth of a block.
    pub zoom: f64,
    /// Degrees by which it is turned to the viewer's right.
    pub yaw: f64,
}

impl View {
    fn camera(self) -> DMat3 {
        DMat3::from_diagonal(DVec3::new(1.0, -1.0, 1.0) * self.zoom)
            * DMat3::from_rotation_x(-14f64.to_radians())
            * DMat3::from_rotation_y(-self.yaw.to_radians())
    }

    /// This view, moved aside and drawn back as far as it must be to keep a model in a rectangle.
    pub fn fitted(mut self, quads: &[Quad<'_>], at: DVec2, size: DVec2) -> Self {
        let (camera, mut low, mut high) = (self.camera(), DVec2::ZERO, DVec2::ZERO);
        for quad in quads {
            for edge in [DVec3::ZERO, quad.across, quad.down, quad.across + quad.down] {
                let point = (camera * (quad.corner + edge)).xy();
                (low, high) = (low.min(point), high.max(point));
            }
        }
        let shrink = (size.x / (high.x - low.x))
            .min((at.y - self.feet.y) / low.y)
            .min(1.0);
        self.zoom *= shrink;
        self.feet.x = (self.feet.x.min(at.x + size.x - high.x * shrink)).max(at.x - low.x * shrink);
        self
    }
}

pub struct Picture {
    width: usize,
    height: usize,
    samples: Vec<Rgb>,
    depths: Vec<f32>,
}

impl Picture {
    pub fn new(width: usize, height: usize, color: Rgb) -> Self {
        let (width, height) = (width * FINE, height * FINE);
        let (samples, depths) = (vec![color; width * height], vec![f32::MAX; width * height]);
        Self {
            width,
            height,
            samples,
            depths,
        }
    }

    /// Fills a rectangle of pixels with one colour at the top, which fades to another.
    pub fn gradient(&mut self, at: DVec2, size: DVec2, top: Rgb, bottom: Rgb) {
        let [left, first, width, height] = [at.x, at.y, size.x, size.y].map(|n| n as usize * FINE);
        for row in 0..height {
            let color = blend(top, bottom, (row as f64 / height as f64).powi(2));
            self.samples[(first + row) * self.width + left..][..width].fill(color);
        }
    }

    /// Blends a colour into a rectangle of pixels, by an opacity that depends on the place in it.
    pub fn wash(&mut self, at: DVec2, size: DVec2, color: Rgb, opacity: impl Fn(DVec2) -> f64) {
        for (index, point) in self.within(at, at + size) {
            let opacity = opacity((point - at) / size).clamp(0.0, 1.0);
            self.samples[index] = blend(self.samples[index], color, opacity);
        }
    }

    /// Draws quads as the game's `entity_alphatest` does: from both sides, with clear texels cut out.
    pub fn model(&mut self, quads: &[Quad<'_>], view: View) {
        let camera = view.camera();
        let sun = DVec3::new(0.32, -0.62, -0.72).normalize();
        for quad in quads {
            let corner = camera * quad.corner + view.feet.extend(0.0);
            let (across, down) = (camera * quad.across, camera * quad.down);
            let Some(inverse) = DMat2::from_cols(across.xy(), down.xy()).try_inverse() else {
                continue;
            };
            let normal = across.cross(down).normalize();
            let facing = (normal * -normal.z.signum()).dot(sun).max(0.0);
            let light = if quad.lit { 0.62 + 0.48 * facing } else { 1.0 };
            let low = corner + across.min(DVec3::ZERO) + down.min(DVec3::ZERO);
            let high = corner + across.max(DVec3::ZERO) + down.max(DVec3::ZERO);
            for (index, point) in self.within(low.xy(), high.xy()) {
                let DVec2 { x: u, y: v } = inverse * (point - corner.xy());
                let depth = (corner.z + across.z * u + down.z * v) as f32;
                if u.min(v) < 0.0 || u.max(v) > 1.0 || depth > self.depths[index] - 0.01 {
                    continue;
                }
                if let [r, g, b, 128..=255] = quad.texel(u, v) {
                    self.samples[index] = [r, g, b].map(|c| (f64::from(c) * light) as u8);
                    self.depths[index] = depth;
                }
            }
        }
    }

    /// Draws a texture flat, `size` pixels wide, around a centre.
    pub fn icon(&mut self, texture: &Texture, centre: DVec2, size: f64) {
        let at = centre - size / 2.0;
        for (index, point) in self.within(at, at + size) {
            let texel = ((point - at) / size * texture.width as f64).to_array();
            let [x, y] = texel.map(|n| (n as usize).min(texture.width - 1));
            if let [r, g, b, 128..=255] = texture.pixels[y * texture.width + x] {
                self.samples[index] = [r, g, b];
            }
        }
    }

    /// Writes a line of text, centred under a point.
    pub fn label(&mut self, text: &str, top: DVec2, weight: FontWeight, color: Rgb) {
        let height = RasterHeight::Size32;
        let cell = DVec2::new(get_raster_width(weight, height) as f64, 32.0);
        let size = cell
            * if matches!(weight, FontWeight::Bold) {
                0.62
            } else {
                0.5
            };
        let glyphs = text.chars().filter_map(|c| get_raster(c, weight, height));
        for (column, glyph) in glyphs.enumerate() {
            let at = top + DVec2::X * size.x * (column as f64 - text.len() as f64 / 2.0);
            self.wash(at, size, color, |place| {
                let dot = (place * cell).min(cell - 1.0);
                f64::from(glyph.pixels()[dot.y as usize * glyph.width() + dot.x as usize]) / 255.0
            });
        }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let (width, height) = (self.width / FINE, self.height / FINE);
        let mut sums = vec![0; width * height * 3];
        for (index, sample) in self.samples.iter().enumerate() {
            let pixel = index / self.width / FINE * width + index % self.width / FINE;
            for (sum, &value) in sums[pixel * 3..].iter_mut().zip(sample) {
                *sum += usize::from(value);
            }
        }
        let bytes: Vec<u8> = sums.iter().map(|sum| (sum / (FINE * FINE)) as u8).collect();
        let mut encoder =
            png::Encoder::new(std::fs::File::create(path)?, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        Ok(encoder.write_header()?.write_image_data(&bytes)?)
    }

    /// The index and the place of each sample whose centre is inside a rectangle of pixels.
    fn within(&self, low: DVec2, high: DVec2) -> impl Iterator<Item = (usize, DVec2)> + use<> {
        let (width, fine) = (self.width, FINE as f64);
        let limit = DVec2::new(width as f64, self.height as f64);
        let [low, high] = [low, high].map(|point| (point * fine).round().clamp(DVec2::ZERO, limit));
        (low.y as usize..high.y as usize).flat_map(move |y| {
            let place = move |x| (DVec2::new(x as f64, y as f64) + 0.5) / fine;
            (low.x as usize..high.x as usize).map(move |x| (y * width + x, place(x)))
        })
    }
}

fn blend(from: Rgb, to: Rgb, share: f64) -> Rgb {
    let mix = |from: u8, to: u8| f64::from(from) * (1.0 - share) + f64::from(to) * share;
    [0, 1, 2].map(|channel| mix(from[channel], to[channel]).round() as u8)
}
