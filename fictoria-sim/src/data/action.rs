//! What an entity event does.

use std::collections::BTreeMap;

use super::filter::{Filter, Subject, Trigger};
use super::molang::Expr;
use super::property::Property;
use crate::error::Result;
use crate::json::Node;

/// One node of an event's tree. Groups and properties are indices into the definition.
pub(crate) struct Action {
    pub filter: Filter,
    pub weight: f64,
    pub remove: Vec<usize>,
    pub add: Vec<usize>,
    pub set: Vec<(usize, Expr)>,
    pub commands: Vec<String>,
    pub command_target: Subject,
    pub trigger: Trigger,
    pub reset_target: bool,
    pub stop_movement: bool,
    pub sequence: Vec<Action>,
    pub randomize: Vec<Action>,
    pub first_valid: Vec<Action>,
}

const KNOWN: &[&str] = &[
    "filters",
    "weight",
    "remove",
    "add",
    "set_property",
    "queue_command",
    "trigger",
    "reset_target",
    "stop_movement",
    "sequence",
    "randomize",
    "first_valid",
    "play_sound",
    "emit_particle",
    "emit_vibration",
];

impl Action {
    pub fn read(
        node: Node,
        groups: &BTreeMap<&str, usize>,
        properties: &[Property],
    ) -> Result<Self> {
        for (key, _) in node.entries().filter(|(key, _)| !KNOWN.contains(key)) {
            node.ignore(format!("event response {key}"));
        }
        // The game skips a group that does not exist, and some of vanilla's events name one.
        let indices = |key| -> Result<Vec<usize>> {
            let names: Vec<&str> = node
                .get(key)
                .map(|change| change.strings("component_groups"))
                .transpose()?
                .unwrap_or_default();
            let find = |name| {
                groups
                    .get(name)
                    .copied()
                    .ok_or_else(|| node.ignore(format!("undefined component group {name}")))
                    .ok()
            };
            Ok(names.into_iter().filter_map(find).collect())
        };
        let set = node.fields("set_property").map(|(name, value)| {
            let index = properties
                .iter()
                .position(|property| &*property.name == name);
            let index = index
                .ok_or_else(|| value.error(format!("the property `{name}` is not declared")))?;
            Ok((index, properties[index].kind.expression(value)?))
        });
        let children = |key| node.each(key, |child| Self::read(child, groups, properties));
        let queue = node.get("queue_command");
        Ok(Self {
            filter: Filter::field(node, "filters")?,
            weight: node.number("weight", 1.0)?,
            remove: indices("remove")?,
            add: indices("add")?,
            set: set.collect::<Result<_>>()?,
            commands: queue
                .map(|queue| queue.strings("command"))
                .transpose()?
                .unwrap_or_default(),
            command_target: Subject::read(queue.and_then(|queue| queue.get("target")))?,
            trigger: Trigger::field(node, "trigger")?,
            reset_target: node.get("reset_target").is_some(),
            stop_movement: node.get("stop_movement").is_some(),
            sequence: children("sequence")?,
            randomize: children("randomize")?,
            first_valid: children("first_valid")?,
        })
    }
}
