//! A resource pack, read from its files and indexed as the game does.

use std::collections::BTreeMap;
use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use fictoria_pack::Packs;
use serde_json::Value;

pub struct Texture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

#[derive(Default)]
pub struct Resources {
    /// Client entities, geometries, animations and controllers, by identifier.
    definitions: BTreeMap<String, Value>,
    /// Textures, by their paths without the extension.
    textures: BTreeMap<String, Texture>,
    /// `item_texture.json`, and `en_US.lang`.
    icons: Value,
    lang: String,
}

impl Resources {
    pub fn read(packs: &Packs) -> Result<Self> {
        let mut resources = Self::default();
        // The only thing that generated entities take from the game's own pack.
        let plain =
            serde_json::json!({ "geometry": "Geometry.default", "textures": ["Texture.default"] });
        resources.define("controller.render.default", &plain)?;
        for (path, bytes) in packs.files() {
            let Some(path) = path.strip_prefix("RP/") else {
                continue;
            };
            resources
                .add(path, bytes)
                .with_context(|| format!("in {path}"))?;
        }
        Ok(resources)
    }

    pub fn get(&self, id: &str) -> Result<&Value> {
        self.definitions
            .get(id)
            .with_context(|| format!("{id} is not defined"))
    }

    pub fn texture(&self, path: &str) -> Result<&Texture> {
        self.textures
            .get(path)
            .with_context(|| format!("there is no texture {path}"))
    }

    /// The texture of a key in the list of item icons.
    pub fn icon(&self, key: &str) -> Result<&Texture> {
        self.texture(text(&self.icons["texture_data"][key]["textures"])?)
    }

    /// An entity's name in English.
    pub fn name(&self, id: &str) -> Result<&str> {
        let key = format!("entity.{id}.name=");
        let name = self.lang.lines().find_map(|line| line.strip_prefix(&key));
        name.with_context(|| format!("{id} has no name"))
    }

    /// The identifiers of the client entities.
    #[cfg(test)]
    pub fn entities(&self) -> impl Iterator<Item = &str> {
        self.definitions
            .keys()
            .map(String::as_str)
            .filter(|id| id.contains(':'))
    }

    fn add(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        if let Some(stem) = path.strip_suffix(".png") {
            self.textures.insert(stem.to_owned(), decode(bytes)?);
        } else if path == "texts/en_US.lang" {
            self.lang = String::from_utf8(bytes.into())?;
        } else if path == "textures/item_texture.json" {
            self.icons = serde_json::from_slice(bytes)?;
        } else if path.ends_with(".json") {
            let document: Value = serde_json::from_slice(bytes)?;
            match path.split('/').next().unwrap_or_default() {
                "entity" => {
                    let description = &document["minecraft:client_entity"]["description"];
                    self.define(text(&description["identifier"])?, description)?;
                }
                "models" => {
                    for geometry in list(&document["minecraft:geometry"]) {
                        self.define(text(&geometry["description"]["identifier"])?, geometry)?;
                    }
                }
                folder @ ("animations" | "animation_controllers" | "render_controllers") => {
                    for (id, definition) in entries(&document[folder]) {
                        self.define(id, definition)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn define(&mut self, id: &str, definition: &Value) -> Result<()> {
        let earlier = self.definitions.insert(id.to_owned(), definition.clone());
        ensure!(earlier.is_none(), "{id} is defined twice");
        Ok(())
    }
}

fn decode(bytes: &[u8]) -> Result<Texture> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info()?;
    ensure!(reader.info().color_type == png::ColorType::Rgba, "not RGBA");
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    let mut pixels = vec![[0; 4]; width * height];
    reader.next_frame(pixels.as_flattened_mut())?;
    Ok(Texture {
        width,
        height,
        pixels,
    })
}

pub fn text(value: &Value) -> Result<&str> {
    value
        .as_str()
        .with_context(|| format!("{value} is not a string"))
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}
