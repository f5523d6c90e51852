//! Draws the pictures in `docs/images` from built resource packs:
//!
//! ```sh
//! cargo run -p fictoria-pack --example sheet -- docs/images
//! ```
//!
//! It reads only the packs' files, and plays their controllers and animations itself.

mod actor;
mod catalogue;
mod layout;
mod mesh;
mod molang;
mod picture;
mod resources;
mod roster;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let folder = std::env::args_os().nth(1).context("name a folder")?;
    let folder = PathBuf::from(folder);
    let roster = roster::build()?;
    layout::draw(&roster::rows(&roster)?).save(&folder.join("roster.png"))?;
    let catalogue = catalogue::build()?;
    layout::draw(&catalogue::rows(&catalogue)?).save(&folder.join("looks.png"))
}
