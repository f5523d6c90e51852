//! `include_dir!` cannot tell Cargo which folders it embeds.

fn main() {
    for folder in ["host", "roster", "starter"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
