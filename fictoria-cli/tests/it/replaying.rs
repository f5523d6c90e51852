//! The replay page.

use std::{fs, process::Command};

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::support::{Army, fictoria};

const HOSTILE_NAME: &str = "</script><img src=x onerror=alert(1)>";

/// A knight who is too frail for its foes, and an archer who guards it.
fn project() -> TempDir {
    let knight = format!(
        r#"{{ "id": "demo:knight", "name": "{HOSTILE_NAME}", "health": 30, "attack": {{ "damage": 2, "interval": 1 }},
        "tactics": {{ "combatType": "melee", "supportEnabled": true }},
        "skills": [{{ "name": "rage", "when": {{ "combatSeconds": 1 }}, "duration": 60, "during": {{ "damageScale": 2 }} }}] }}"#
    );
    let archer = r#"{ "id": "demo:archer", "health": 200, "attack": { "damage": 2, "interval": 1 },
        "tactics": { "combatType": "ranged", "supportEnabled": true },
        "skills": [{ "name": "shout", "when": { "combatSeconds": 1 }, "once": true, "effects": [{ "sound": "random.pop" }] }] }"#;
    let scenario = r#"{ "terrain": "water", "ticks": 300, "forces": [
        { "type": "demo:knight", "at": [4, 8] }, { "type": "demo:archer", "at": [-6, 4] },
        { "type": "minecraft:vindicator", "count": 4, "at": [6, 11], "spread": 2 }] }"#;
    let dir = tempdir().unwrap();
    Army::of(&[&knight, archer])
        .file("scenarios/default.json", scenario)
        .save(dir.path());
    dir
}

fn report(dir: &TempDir, args: &[&str]) -> Value {
    let output = fictoria(dir.path(), &[&["sim", "--json"], args].concat());
    assert_eq!(output.status, 0, "{output:?}");
    serde_json::from_str(&output.stdout).unwrap()
}

#[test]
fn recording_changes_nothing_and_the_page_holds_no_users_markup() {
    let dir = project();
    let (plain, recorded) = (report(&dir, &[]), report(&dir, &["--replay", "fight.html"]));
    for field in ["/checksum", "/script/calls", "/console"] {
        assert_eq!(plain.pointer(field), recorded.pointer(field), "{field}");
    }
    let page = fs::read_to_string(dir.path().join("fight.html")).unwrap();
    assert!(page.starts_with("<!doctype html>") && !page.contains("onerror"));
}

#[test]
#[ignore = "needs Chromium and the npm packages"]
fn the_page_plays_scrubs_and_explains_in_chromium() {
    let dir = project();
    let run = report(&dir, &["--replay", "fight.html"]);
    let output = Command::new("node")
        .arg(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/it/replaying.mjs"
        ))
        .arg(dir.path().join("fight.html"))
        .args([HOSTILE_NAME, &run.to_string()])
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}
