//! Turns a posed actor into textured quads, by way of its render controllers and geometry.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DMat3, DVec3};
use serde_json::Value;

use super::actor::Actor;
use super::resources::{Texture, entries, list, text};

pub struct Quad<'a> {
    /// The corner at the texture's top left, and the edges along its rows and its columns.
    pub corner: DVec3,
    pub across: DVec3,
    pub down: DVec3,
    /// Its rectangle in the texture: left, top, width and height.
    pub area: [usize; 4],
    pub texture: &'a Texture,
    pub lit: bool,
    #[cfg(test)]
    pub bone: &'a str,
}

impl Quad<'_> {
    /// The colour at a fraction of the way across and down.
    pub fn texel(&self, across: f64, down: f64) -> [u8; 4] {
        let [left, top, width, height] = self.area;
        let step = |fraction: f64, size: usize| ((fraction * size as f64) as usize).min(size - 1);
        self.texture.pixels
            [(top + step(down, height)) * self.texture.width + left + step(across, width)]
    }
}

/// Everything that the game would draw of the actor, in sixteenths of a block.
pub fn quads<'a>(actor: &Actor<'a>) -> Result<Vec<Quad<'a>>> {
    let (resources, description) = (actor.resources, actor.description);
    let scale = description["scripts"]
        .get("scale")
        .map_or(Ok(1.0), |s| actor.scope.eval(s))?;
    let mut quads = Vec::new();
    for pass in list(&description["render_controllers"]) {
        let pass = resources.get(text(pass)?)?;
        let named = |table: &str, name: &Value| {
            let (_, key) = text(name)?.split_once('.').context("not a reference")?;
            text(&description[table][key]).with_context(|| format!("the entity has no {name}"))
        };
        let geometry = resources.get(named("geometry", &pass["geometry"])?)?;
        let texture = resources.texture(named("textures", &pass["textures"][0])?)?;
        let stated = &geometry["description"];
        ensure!(
            stated["texture_width"] == texture.width && stated["texture_height"] == texture.height,
            "{} expects a texture of another size",
            stated["identifier"]
        );
        let mut frames = BTreeMap::new();
        for bone in list(&geometry["bones"]) {
            let name = text(&bone["name"])?;
            let parent = match bone["parent"].as_str() {
                Some(parent) => *frames
                    .get(parent)
                    .with_context(|| format!("no bone {parent}"))?,
                None => DAffine3::from_scale(DVec3::splat(scale)),
            };
            let frame = frame(actor, name, parent, vector(&bone["pivot"]));
            ensure!(
                frames.insert(name, frame).is_none(),
                "two bones are called {name}"
            );
            let rules = list(&pass["part_visibility"]).iter().flat_map(entries);
            let rule = rules
                .filter(|(pattern, _)| *pattern == "*" || *pattern == name)
                .last();
            if rule.map_or(Ok(1.0), |(_, shown)| actor.scope.eval(shown))? == 0.0 {
                continue;
            }
            for ([corner, across, down], area) in list(&bone["cubes"])
                .iter()
                .flat_map(|cube| faces(cube, frame))
            {
                let inside =
                    area[0] + area[2] <= texture.width && area[1] + area[3] <= texture.height;
                ensure!(inside, "a cube of {name} reaches outside its texture");
                let lit = pass["ignore_lighting"] != true;
                quads.push(Quad {
                    corner,
                    across,
                    down,
                    area,
                    texture,
                    lit,
                    #[cfg(test)]
                    bone: name,
                });
            }
        }
    }
    Ok(quads)
}

/// Where a bone carries the points of the model.
fn frame(actor: &Actor<'_>, bone: &str, parent: DAffine3, pivot: DVec3) -> DAffine3 {
    let pose = actor.poses.get(bone).copied().unwrap_or_default();
    let inherited = match pose.upright {
        true => DMat3::IDENTITY * parent.matrix3.x_axis.length(),
        false => parent.matrix3,
    };
    let matrix = inherited * turn(pose.rotation) * (1.0 + pose.growth);
    let joint = parent.transform_point3(pivot + pose.position);
    DAffine3::from_mat3_translation(matrix, joint - matrix * pivot)
}

/// The game turns about x, then y, then z, in a space whose y points down.
fn turn(degrees: DVec3) -> DMat3 {
    let [x, y, z] = degrees.to_array().map(f64::to_radians);
    DMat3::from_rotation_z(-z) * DMat3::from_rotation_y(y) * DMat3::from_rotation_x(-x)
}

fn vector(value: &Value) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|axis| value[axis].as_f64().unwrap_or(0.0)))
}

/// A cube's six faces under box UV.
fn faces(cube: &Value, bone: DAffine3) -> [([DVec3; 3], [usize; 4]); 6] {
    let (size, pivot) = (vector(&cube["size"]), vector(&cube["pivot"]));
    let mut extent = size + 2.0 * cube["inflate"].as_f64().unwrap_or(0.0);
    if cube["mirror"] == true {
        extent.x = -extent.x;
    }
    let place = bone
        * DAffine3::from_mat3_translation(turn(vector(&cube["rotation"])), pivot)
        * DAffine3::from_translation(vector(&cube["origin"]) + (size - extent) / 2.0 - pivot)
        * DAffine3::from_scale(extent);
    let [w, h, d] = size.to_array().map(|n| n as usize);
    let [u, v, _] = vector(&cube["uv"]).to_array().map(|n| n as usize);
    let (x, y, z) = (DVec3::X, DVec3::Y, DVec3::Z);
    let faces = [
        (y + z, x, -z, [u + d, v, w, d]),
        (z, x, -z, [u + d + w, v, w, d]),
        (y + z, -z, -y, [u, v + d, d, h]),
        (y, x, -y, [u + d, v + d, w, h]),
        (x + y, z, -y, [u + d + w, v + d, d, h]),
        (x + y + z, -x, -y, [u + 2 * d + w, v + d, w, h]),
    ];
    faces.map(|(corner, across, down, area)| {
        let edges = [across, down].map(|edge| place.transform_vector3(edge));
        ([place.transform_point3(corner), edges[0], edges[1]], area)
    })
}
