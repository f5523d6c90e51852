//! A watchman with a driver and a factor of our own, which share a village with the caller.

use fictoria_brain::{
    Action, ConditionError, Context, Driver, Factor, Graph, Mind, Registry, Senses, State, Turn,
    glam::DVec3,
};

struct Village {
    hour: u32,
    lamp_lit: bool,
}

struct Night;

impl Factor<u32, Village> for Night {
    fn holds(&self, cx: &Context<'_, u32, Village>, _: Option<f64>) -> bool {
        !(6..20).contains(&cx.user.hour)
    }
}

struct TendLamp;

impl Driver<u32, Village> for TendLamp {
    fn step(&self, cx: &mut Context<'_, u32, Village>) {
        cx.user.lamp_lit = cx.walk_to(DVec3::new(3.0, 0.0, 4.0), 1.0);
    }

    fn stop(&self, cx: &mut Context<'_, u32, Village>) {
        cx.user.lamp_lit = false;
    }
}

fn main() -> Result<(), ConditionError> {
    let graph = Graph::new([
        State::new("rest", "homing").on("night", "watch")?,
        State::new("watch", "tend_lamp").on("not night", "rest")?,
    ]);
    let mut registry = Registry::builtin();
    registry
        .add_factor("night", Night)
        .add_driver("tend_lamp", TendLamp);
    let brain = registry.compile(&graph).expect("every name is registered");

    let (mut mind, mut senses, mut actions) = (Mind::new(1), Senses::at(DVec3::ZERO), Vec::new());
    let mut village = Village {
        hour: 0,
        lamp_lit: false,
    };
    for hour in 12..36 {
        village.hour = hour % 24;
        let now = f64::from(hour) * 3600.0;
        brain.step(
            &mut mind,
            &mut Turn {
                now,
                senses: &senses,
                user: &mut village,
                actions: &mut actions,
            },
        );
        for action in actions.drain(..) {
            if let Action::Move { to, .. } = action {
                senses.position = to;
            }
        }
        let state = mind.state().map_or("", |state| brain.state_name(state));
        println!(
            "{:02}:00 {state}, lamp lit: {}",
            village.hour, village.lamp_lit
        );
    }
    Ok(())
}
