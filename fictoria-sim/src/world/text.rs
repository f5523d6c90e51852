//! Raw messages, as an English client shows them.

use serde_json::Value;

use super::World;

impl World {
    /// A key that no pack translates is shown as it is, as in the game.
    pub fn render(&self, message: &Value) -> String {
        match message {
            Value::String(text) => text.clone(),
            Value::Array(parts) => parts.iter().map(|part| self.render(part)).collect(),
            Value::Object(_) => match message["translate"].as_str() {
                Some(key) => {
                    let with = message["with"].get("rawtext").unwrap_or(&message["with"]);
                    let arguments: Vec<_> = with
                        .as_array()
                        .into_iter()
                        .flatten()
                        .map(|part| self.render(part))
                        .collect();
                    fill(
                        self.registry.texts.get(key).map_or(key, String::as_str),
                        &arguments,
                    )
                }
                None => self.render(&message["text"]) + &self.render(&message["rawtext"]),
            },
            _ => String::new(),
        }
    }
}

/// Fills in `%s`, `%d`, `%1` and `%1$s`.
fn fill(template: &str, arguments: &[String]) -> String {
    let (mut text, mut rest, mut next) = (String::new(), template, 0..);
    while let Some((before, after)) = rest.split_once('%') {
        let (index, length) = match after.as_bytes() {
            [digit @ b'1'..=b'9', b'$', b's' | b'd', ..] => (Some(usize::from(digit - b'1')), 3),
            [digit @ b'1'..=b'9', ..] => (Some(usize::from(digit - b'1')), 1),
            [b's' | b'd', ..] => (next.next(), 1),
            _ => (None, usize::from(after.starts_with('%'))),
        };
        text += before;
        text += index.map_or("%", |index| arguments.get(index).map_or("", String::as_str));
        rest = &after[length..];
    }
    text + rest
}
