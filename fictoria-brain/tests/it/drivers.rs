use fictoria_brain::{
    Action, Brain, Context, Driver, Graph, Mind, Quarry, Registry, Senses, Sighting, Turn,
    glam::DVec3,
};
use proptest::prelude::*;

use crate::{Creature, state};

fn at(x: f64) -> Option<Sighting<u32>> {
    Some(Sighting {
        id: 9,
        position: DVec3::X * x,
    })
}

#[test]
fn a_sheep_lives_its_whole_script() {
    let mut graph = Graph::new([
        state(
            "roam",
            "roam",
            &[
                ("got_hit", "startle"),
                ("became_fertile", "fertile"),
                ("attractor_nearby", "attracted"),
                ("too_far_from_home", "homing"),
                ("hungry and near_food", "eat"),
            ],
        ),
        state("eat", "eat", &[("ate_enough", "roam")]),
        state("startle", "startle", &[("done", "flee")]),
        state("flee", "flee", &[("done", "roam")]),
        state(
            "attracted",
            "approach",
            &[("became_fertile", "fertile"), ("done", "roam")],
        ),
        state("fertile", "mate", &[("done", "roam")]),
        state("homing", "homing", &[("near_home", "roam")]),
        state("death", "death", &[("done", "roam")]),
    ]);
    graph.factors = state("", "", &[("died", "death")]).factors;
    let mut sheep = Creature::new(&graph);
    assert_eq!(sheep.path(1.0), "roam");

    sheep.senses.food = Some(DVec3::Z * 4.0);
    let bites = sheep
        .live(10.0)
        .iter()
        .filter(|action| matches!(action, Action::Eat(_)))
        .count();
    assert_eq!(bites, 3);

    sheep
        .mind
        .memory
        .handle_hit(Some(9), sheep.senses.position - DVec3::X);
    assert_eq!(sheep.path(6.0), "startle flee roam");
    assert!(sheep.senses.position.x > 9.0);

    for x in [18.0, 24.0, 30.0] {
        sheep.senses.attractor = at(x);
        sheep.live(4.0);
    }
    assert!(sheep.senses.position.x > 27.0);

    assert!(sheep.mind.memory.handle_fed());
    (sheep.senses.attractor, sheep.senses.mate) = (None, at(33.0));
    assert!(sheep.live(4.0).contains(&Action::Breed(9)));
    assert!(!sheep.mind.memory.handle_fed(), "it is recovering");
    sheep.live(15.0);
    assert!(sheep.senses.position.length() <= 3.0);

    sheep.mind.memory.handle_death();
    assert_eq!(sheep.path(2.0), "death");
}

#[test]
fn a_guard_leaves_movement_to_combat_and_then_returns() {
    let mut guard = Creature::new(&Graph::new([state("post", "guard", &[])]));
    assert!(guard.live(1.0).contains(&Action::Fight(Quarry::Within {
        centre: DVec3::ZERO,
        radius: 24.0
    })));
    (guard.senses.position, guard.senses.engaged) = (DVec3::X * 10.0, true);
    assert_eq!(guard.live(2.0), []);
    guard.senses.engaged = false;
    guard.live(5.0);
    assert!(guard.senses.position.x <= 3.0);
}

#[test]
fn every_driver_interrupted_on_its_first_step_cleans_up_once_and_acts_again() {
    for driver in Registry::<u32>::builtin().drivers() {
        let mut creature = Creature::new(&Graph::new([state("only", driver, &[])]));
        let (senses, place) = (&mut creature.senses, Some(DVec3::X * 5.0));
        (senses.hostile, senses.attractor, senses.mate, senses.leader) =
            (at(5.0), at(5.0), at(5.0), at(5.0));
        (senses.food, senses.work, creature.mind.memory.home) = (place, place, place);
        creature.mind.memory.handle_fed();
        let kinds = |actions: &[Action<u32>]| {
            actions
                .iter()
                .map(std::mem::discriminant)
                .collect::<Vec<_>>()
        };

        let first = creature.live(0.25).split_off(1);
        let mut owed = Vec::new();
        if first
            .iter()
            .any(|action| matches!(action, Action::Fight(_)))
        {
            owed.push(Action::StandDown);
        }
        if first
            .iter()
            .any(|action| matches!(action, Action::Move { .. } | Action::Wander { .. }))
        {
            owed.push(Action::Halt);
        }
        assert_eq!(first.is_empty(), driver == "idle");
        assert_eq!(creature.turn(Brain::interrupt), owed, "{driver}");
        assert_eq!(creature.turn(Brain::interrupt), [], "{driver}");
        let again = if driver == "death" { &[] } else { &first[..] };
        assert_eq!(kinds(&creature.live(0.25)), kinds(again), "{driver}");
    }
}

/// Holds a lock in the user's data from start to stop.
struct Exclusive(u8);

impl Driver<u32, Option<u8>> for Exclusive {
    fn start(&self, cx: &mut Context<'_, u32, Option<u8>>) {
        assert_eq!(cx.user.replace(self.0), None);
    }

    fn step(&self, cx: &mut Context<'_, u32, Option<u8>>) {
        assert_eq!(*cx.user, Some(self.0));
    }

    fn stop(&self, cx: &mut Context<'_, u32, Option<u8>>) {
        assert_eq!(cx.user.take(), Some(self.0));
    }
}

proptest! {
    #[test]
    fn starts_and_stops_pair_up_in_any_graph(
        edges in prop::collection::vec((0usize..5, 0usize..3, 0usize..5), 0..12),
        events in prop::collection::vec(0usize..12, 0..60),
    ) {
        let names = ["a", "a.x", "a.y", "a.z", "b"];
        let mut graph = Graph::new(names.iter().zip(["0", "", "", "1", "2"]).map(|(name, driver)| state(name, driver, &[])));
        for (from, factor, to) in edges {
            let when = ["got_hit", "too_long 2", "not got_hit"][factor];
            graph.states[from] = graph.states[from].clone().on(when, names[to]).unwrap();
        }
        let mut registry = Registry::builtin();
        (0..3).for_each(|n| _ = registry.add_driver(&n.to_string(), Exclusive(n)));
        let brain = registry.compile(&graph).unwrap();

        let (mut mind, senses, mut held) = (Mind::new(0), Senses::at(DVec3::ZERO), None);
        let mut turn = Turn { now: 0.0, senses: &senses, user: &mut held, actions: &mut Vec::new() };
        for event in events {
            turn.now += 1.0;
            match event {
                0..5 => brain.enter(&mut mind, brain.states().nth(event).unwrap(), &mut turn),
                5 => brain.interrupt(&mut mind, &mut turn),
                6 => mind.memory.handle_hit(None, DVec3::X),
                _ => brain.step(&mut mind, &mut turn),
            }
        }
        brain.interrupt(&mut mind, &mut turn);
        prop_assert_eq!(held, None);
    }
}
