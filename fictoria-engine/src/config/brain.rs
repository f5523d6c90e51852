//! A unit file's `brain`, compiled.

use alloc::{string::String, vec::Vec};

use fictoria_brain::Graph;
use serde::{Deserialize, Serialize};

use super::{Act, Name};

/// A kind's state graph, and what ties it to the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Character {
    /// The graph. It compiles with the built-in drivers and factors and the custom ones below.
    pub graph: Graph,
    /// One for each of the graph's states.
    pub states: Vec<Scene>,
    /// The text of each factor that applies in every state.
    pub factors: Vec<Name>,
    /// The drivers that the author's script provides.
    pub custom_drivers: Vec<(String, Name)>,
    /// The factors that the author's script provides: at most 32.
    pub custom_factors: Vec<(String, Name)>,
    /// The items that lure it.
    pub attractors: Vec<Name>,
    /// The events that turn its strolling goal on and off, unless it keeps one of its own.
    pub stroll: Option<(Name, Name)>,
    /// The property that refuses more feeding, if it can be fed.
    pub sated: Option<Name>,
}

/// What goes with one state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// The state's name.
    pub name: Name,
    /// The text of each of its factors.
    pub factors: Vec<Name>,
    /// What happens as it is entered.
    pub effects: Vec<Act<Name>>,
}
