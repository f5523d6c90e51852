//! Brains at work in a world with no obstacles.

mod drivers;
mod graphs;

use fictoria_brain::{Action, Brain, Graph, Mind, Registry, Senses, State, Turn, glam::DVec3};

fn state(name: &str, driver: &str, factors: &[(&str, &str)]) -> State {
    let state = if driver.is_empty() {
        State::inheriting(name)
    } else {
        State::new(name, driver)
    };
    factors
        .iter()
        .fold(state, |state, (when, to)| state.on(when, *to).unwrap())
}

/// A creature that steps four times a second and moves as it is told.
struct Creature {
    brain: Brain<u32>,
    mind: Mind<u32>,
    senses: Senses<u32>,
    now: f64,
}

impl Creature {
    fn new(graph: &Graph) -> Self {
        let brain = Registry::builtin().compile(graph).unwrap();
        Self {
            brain,
            mind: Mind::new(1),
            senses: Senses::at(DVec3::ZERO),
            now: 0.0,
        }
    }

    fn turn(
        &mut self,
        act: impl FnOnce(&Brain<u32>, &mut Mind<u32>, &mut Turn<u32>),
    ) -> Vec<Action<u32>> {
        let mut actions = Vec::new();
        let mut turn = Turn {
            now: self.now,
            senses: &self.senses,
            user: &mut (),
            actions: &mut actions,
        };
        act(&self.brain, &mut self.mind, &mut turn);
        actions
    }

    fn live(&mut self, seconds: f64) -> Vec<Action<u32>> {
        let mut all = Vec::new();
        for _ in 0..(seconds * 4.0) as u32 {
            self.now += 0.25;
            for action in self.turn(Brain::step) {
                if let Action::Move { to, speed } = action {
                    self.senses.position = self.senses.position.move_towards(to, speed / 4.0);
                }
                all.push(action);
            }
        }
        all
    }

    /// The states entered in the next `seconds`.
    fn path(&mut self, seconds: f64) -> String {
        let entered = self
            .live(seconds)
            .into_iter()
            .filter_map(|action| match action {
                Action::Entered(transition) => Some(self.brain.state_name(transition.to)),
                _ => None,
            });
        entered.collect::<Vec<_>>().join(" ")
    }
}
