//! Finds the references inside an entity's JSON.

use serde_json::Value;

use crate::source::child;

/// Calls `visit` with the pointer, key and value of every field under `value`, and the object that
/// holds it.
pub(crate) fn fields<'a>(
    value: &'a Value,
    pointer: &str,
    visit: &mut impl FnMut(&str, &'a str, &'a Value, &'a Value),
) {
    match value {
        Value::Object(map) => {
            for (key, inner) in map {
                let pointer = child(pointer, key);
                visit(&pointer, key, inner, value);
                fields(inner, &pointer, visit);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                fields(item, &format!("{pointer}/{index}"), visit);
            }
        }
        _ => {}
    }
}

/// Whether anything in an entity fires an event.
pub(crate) fn fires(entity: &Value, event: &str) -> bool {
    let mut found = false;
    fields(entity, "", &mut |_, key, value, _| {
        found |= matches!(key, "event" | "trigger") && value == event;
    });
    found
}
