//! Runs a client entity's scripts, controllers and animations, frame by frame. Transitions cut
//! where the game would cross-fade.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use serde_json::Value;

use super::molang::Scope;
use super::resources::{Resources, entries, list, text};

/// What the game tells a client entity, as it stands for a living mob at rest.
const INPUTS: [(&str, f64); 11] = [
    ("query.facing_target_to_range_attack", 0.0),
    ("query.has_target", 0.0),
    ("query.is_alive", 1.0),
    ("query.is_riding", 0.0),
    ("query.life_time", 0.0),
    ("query.modified_distance_moved", 0.0),
    ("query.modified_move_speed", 0.0),
    ("query.target_x_rotation", 0.0),
    ("query.target_y_rotation", 0.0),
    ("query.variant", 0.0),
    ("variable.attack_time", 0.0),
];

/// What this frame's animations add to a bone.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    pub rotation: DVec3,
    pub position: DVec3,
    /// How much larger than modelled it is: 0 leaves it alone.
    pub growth: f64,
    /// Whether it turns relative to the entity and not to its parent.
    pub upright: bool,
}

pub struct Actor<'a> {
    pub resources: &'a Resources,
    pub description: &'a Value,
    pub scope: Scope,
    pub poses: BTreeMap<&'a str, Pose>,
    /// The identifiers of the animations in the latest frame.
    pub playing: Vec<String>,
    now: f64,
    states: BTreeMap<String, State<'a>>,
}

#[derive(Clone, Copy)]
struct State<'a> {
    name: &'a str,
    since: f64,
    finished: bool,
}

impl<'a> Actor<'a> {
    pub fn new(resources: &'a Resources, id: &str) -> Result<Self> {
        let mut actor = Self {
            resources,
            description: resources.get(id)?,
            scope: Scope(INPUTS.map(|(name, value)| (name.to_owned(), value)).into()),
            poses: BTreeMap::new(),
            playing: Vec::new(),
            now: 0.0,
            states: BTreeMap::new(),
        };
        actor.frame(0.0, &[])?;
        Ok(actor)
    }

    /// Moves time on, changes some queries or properties, and poses the bones afresh.
    pub fn frame(&mut self, seconds: f64, inputs: &[(&str, f64)]) -> Result<()> {
        self.now += seconds;
        self.scope.set("query.life_time", self.now);
        for &(name, value) in inputs {
            self.scope.set(name, value);
        }
        let scripts = &self.description["scripts"];
        for statement in list(&scripts["pre_animation"]) {
            self.scope.assign(text(statement)?)?;
        }
        self.poses.clear();
        self.playing.clear();
        self.play_all(&scripts["animate"], self.now).map(drop)
    }

    /// Adds an animation to this frame as `playAnimation` does, and says whether it has ended.
    pub fn play(&mut self, id: &str, elapsed: f64) -> Result<bool> {
        let animation = self.resources.get(id)?;
        if id.starts_with("controller.") {
            return self.control(id, animation).map(|()| true);
        }
        self.playing.push(id.into());
        let clock = animation.get("anim_time_update");
        let time = clock.map_or(Ok(elapsed), |clock| self.scope.eval(clock))?;
        self.scope.set("query.anim_time", time);
        let ended = time >= animation["animation_length"].as_f64().unwrap_or(0.0);
        if ended && animation.get("loop").is_none() {
            return Ok(true);
        }
        for (bone, channels) in entries(&animation["bones"]) {
            let [rotation, position, scale] = ["rotation", "position", "scale"]
                .map(|name| channels.get(name).map(|c| self.sample(c, time)).transpose());
            let pose = self.poses.entry(bone).or_default();
            if animation["override_previous_animation"] == true {
                *pose = Pose::default();
            }
            pose.rotation += rotation?.unwrap_or_default();
            pose.position += position?.unwrap_or_default();
            pose.growth = (1.0 + pose.growth) * scale?.map_or(1.0, |scale| scale.x) - 1.0;
            pose.upright |= channels["relative_to"]["rotation"] == "entity";
        }
        Ok(ended)
    }

    /// Plays a list of short names, each with an optional condition.
    fn play_all(&mut self, names: &'a Value, elapsed: f64) -> Result<bool> {
        let mut finished = true;
        for entry in list(names) {
            let (name, on) = match entries(entry).next() {
                Some((name, condition)) => (name.as_str(), self.scope.eval(condition)? != 0.0),
                None => (text(entry)?, true),
            };
            let id = text(&self.description["animations"][name]);
            let id = id.with_context(|| format!("the entity has no animation {name}"))?;
            if on {
                finished &= self.play(id, elapsed)?;
            }
        }
        Ok(finished)
    }

    fn control(&mut self, id: &str, controller: &'a Value) -> Result<()> {
        let (since, states) = (self.now, &controller["states"]);
        let enter = |name| State {
            name,
            since,
            finished: false,
        };
        let mut state = match self.states.get(id) {
            Some(state) => *state,
            None => enter(text(&controller["initial_state"])?),
        };
        self.scope
            .set("query.all_animations_finished", f64::from(state.finished));
        self.scope.set("query.state_time", self.now - state.since);
        for (name, condition) in list(&states[state.name]["transitions"])
            .iter()
            .flat_map(entries)
        {
            ensure!(states.get(name).is_some(), "{id} has no state {name}");
            if self.scope.eval(condition)? != 0.0 {
                state = enter(name);
                break;
            }
        }
        state.finished =
            self.play_all(&states[state.name]["animations"], self.now - state.since)?;
        self.states.insert(id.into(), state);
        Ok(())
    }

    /// A channel's value: a constant, expressions, or a line between two key frames.
    fn sample(&self, channel: &Value, time: f64) -> Result<DVec3> {
        if let [x, y, z] = list(channel) {
            return Ok(DVec3::new(
                self.scope.eval(x)?,
                self.scope.eval(y)?,
                self.scope.eval(z)?,
            ));
        }
        let mut before: Option<(f64, DVec3)> = None;
        for (stamp, value) in entries(channel) {
            let (stamp, value) = (stamp.parse::<f64>()?, self.sample(value, time)?);
            if stamp >= time {
                let between = |(start, from): (f64, DVec3)| {
                    from.lerp(value, (time - start) / (stamp - start))
                };
                return Ok(before.map_or(value, between));
            }
            before = Some((stamp, value));
        }
        before.map_or_else(
            || self.scope.eval(channel).map(DVec3::splat),
            |(_, last)| Ok(last),
        )
    }
}
