//! Holds the model against Mojang's typings, and its documentation against the model.

use std::process::Command;

use fictoria_sim::Switches;

/// The model takes each member's existence, privilege and argument count from `typings.json`, and a
/// unit test shows that it models no member beyond those.
#[test]
#[ignore = "needs Node and `npm ci`"]
fn members_and_privileges_are_those_of_the_npm_typings() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let output = Command::new("node")
        .arg("fictoria-sim/tools/surface.mjs")
        .current_dir(root)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let fresh: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let committed: serde_json::Value =
        serde_json::from_str(include_str!("../../src/typings.json")).unwrap();
    assert!(
        fresh == committed,
        "run: node fictoria-sim/tools/surface.mjs > fictoria-sim/src/typings.json"
    );
}

#[test]
fn the_fidelity_page_lists_every_switch() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/fidelity.md"))
        .unwrap();
    for switch in Switches::ALL {
        let row = format!(
            "| `{}` | {} | {} |",
            switch.name,
            if switch.default { "on" } else { "off" },
            switch.meaning
        );
        assert!(page.contains(&row), "docs/fidelity.md lacks: {row}");
    }
}
