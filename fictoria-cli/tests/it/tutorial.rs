//! Follows `docs/tutorial.md` as a reader would: saves each file, and types each command.

use std::fs;

use serde_json::Value;
use tempfile::tempdir;

use crate::support::fictoria;

const PAGE: &str = include_str!("../../../docs/tutorial.md");

#[test]
fn every_step_works_and_every_battle_is_won() {
    let home = tempdir().unwrap();
    let mut dir = home.path().to_owned();
    let mut battles = 0;
    for block in PAGE.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if language != "sh" {
            let path = dir.join(text.lines().next().unwrap().strip_prefix("// ").unwrap());
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
            continue;
        }
        for line in text.lines() {
            match &Vec::from_iter(line.split(' '))[..] {
                ["cd", folder] => dir.push(folder),
                ["fictoria", args @ ..] => {
                    let output = fictoria(&dir, args);
                    assert!(
                        output.status == 0 && !output.stderr.contains("warn"),
                        "{line}: {output:?}"
                    );
                    battles += usize::from(output.stdout.contains("The units won"));
                }
                _ => panic!("a reader cannot type `{line}`"),
            }
        }
    }
    assert_eq!(battles, PAGE.matches("\nfictoria sim").count());

    let report: Value = fictoria(&dir, &["sim", "lich", "--json"])
        .stdout
        .parse()
        .unwrap();
    let said = Vec::from_iter(
        report["console"]
            .as_array()
            .unwrap()
            .iter()
            .map(|line| &line["text"]),
    );
    assert_eq!(said, ["The lich is risen!", "The lich is desperate!"]);
}
