use fictoria_brain::{
    Action, Cause, Condition, ConditionError, Graph, Needs, Place, Problem, Registry, glam::DVec3,
};

use crate::{Creature, state};

#[test]
fn conditions_read_as_they_print() {
    for text in ["done", "not has_target and health_below 0.3"] {
        assert_eq!(text.parse::<Condition>().unwrap().to_string(), text);
    }
    for text in ["", "not", "done and"] {
        assert_eq!(
            text.parse::<Condition>(),
            Err(ConditionError::MissingFactor)
        );
    }
    for (text, word) in [("a or b", "or"), ("a 1 2", "2"), ("a NaN", "NaN")] {
        assert_eq!(
            text.parse::<Condition>(),
            Err(ConditionError::Unexpected(word.into()))
        );
    }
}

#[test]
fn every_problem_is_reported_with_its_place() {
    let mut graph = Graph::new([
        state("a", "nap", &[("done", "a"), ("sleepy", "bed")]),
        state("a", "", &[]),
        state("b.c", "idle", &[]),
    ]);
    graph.properties.speed = Some(f64::NAN);
    let place = |state, factor| Place { state, factor };
    assert_eq!(
        Registry::<u32>::builtin()
            .compile(&graph)
            .unwrap_err()
            .problems,
        [
            (
                place(None, None),
                Problem::Property {
                    name: "speed",
                    min: 0.0,
                    max: 40.0
                }
            ),
            (place(Some(0), None), Problem::UnknownDriver("nap".into())),
            (
                place(Some(0), Some(1)),
                Problem::UnknownFactor("sleepy".into())
            ),
            (place(Some(0), Some(1)), Problem::UnknownState("bed".into())),
            (place(Some(1), None), Problem::DuplicateState("a".into())),
            (place(Some(1), None), Problem::MissingDriver("a".into())),
            (place(Some(2), None), Problem::Orphan("b.c".into())),
        ]
    );
    assert!(
        Registry::<u32>::builtin()
            .compile(&Graph::default())
            .is_err()
    );
}

#[test]
fn unreachable_states_are_found() {
    let Creature { brain, .. } = Creature::new(&Graph::new([
        state("a", "idle", &[("done", "b.second")]),
        state("b", "idle", &[("done", "c")]),
        state("b.first", "", &[("done", "d")]),
        state("b.second", "", &[]),
        state("c", "idle", &[]),
        state("d", "idle", &[("done", "a")]),
    ]));
    assert_eq!(
        brain
            .unreachable()
            .iter()
            .map(|&state| brain.state_name(state))
            .collect::<Vec<_>>(),
        ["b.first", "d"]
    );
}

#[test]
fn substates_share_their_parents_driver_factors_and_time() {
    let mut graph = Graph::new([
        state("watch", "hunt", &[("too_long 5", "rest")]),
        state("watch.left", "", &[("too_long 2", "watch.right")]),
        state(
            "watch.right",
            "",
            &[("too_long", "watch.left"), ("near_water", "rest")],
        ),
        state("rest", "idle", &[]),
    ]);
    graph.states[0].properties.patience = Some(1.0);
    let mut creature = Creature::new(&graph);
    assert_eq!(creature.path(1.0), "watch.left");
    assert_eq!(creature.brain.needs(&creature.mind), Needs::NONE);
    assert!(!creature.live(2.0).contains(&Action::StandDown));
    assert_eq!(creature.brain.needs(&creature.mind), Needs::WATER);
    assert_eq!(creature.path(3.0), "watch.left rest");
    let cause = creature.mind.last_transition().unwrap().cause;
    assert_eq!(
        cause,
        Cause::Factor {
            owner: creature.brain.states().next(),
            index: 0
        }
    );
}

#[test]
fn a_sense_behind_a_failed_factor_is_not_consulted() {
    let mut creature = Creature::new(&Graph::new([state(
        "a",
        "idle",
        &[("in_mode 1 and near_food", "a")],
    )]));
    for (mode, consulted) in [(0, Needs::NONE), (1, Needs::FOOD)] {
        creature.senses.mode = mode;
        creature.live(0.25);
        assert_eq!(creature.mind.consulted(), consulted);
    }
}

#[test]
fn a_snapshot_carries_on_in_an_edited_graph() {
    let states = [
        state("a", "idle", &[("got_hit", "b")]),
        state("b", "idle", &[("too_long 10", "a")]),
    ];
    let mut before = Creature::new(&Graph::new(states.clone()));
    before.senses.position = DVec3::ONE;
    before.mind.memory.handle_hit(None, DVec3::X);
    before.live(6.0);
    let snapshot = before.brain.save(&before.mind, before.now);
    assert_eq!(snapshot.state, 0xe70c_2de5, "FNV-1a of `b`");

    let mut after = Creature::new(&Graph::new(
        [state("new", "idle", &[])].into_iter().chain(states),
    ));
    after.mind = after.brain.restore(&snapshot, 1, 0.0);
    assert_eq!((after.path(4.0), after.path(0.25)), ("".into(), "a".into()));
    assert_eq!(after.mind.memory.home, Some(DVec3::ONE));

    let mut other = Creature::new(&Graph::new([state("new", "idle", &[])]));
    other.mind = other.brain.restore(&snapshot, 1, 0.0);
    assert_eq!(other.path(1.0), "new");
}

#[cfg(feature = "serde")]
#[test]
fn a_graph_reads_from_json_and_survives_a_binary_format() {
    let json = r#"{ "states": [{ "name": "a", "driver": "idle", "factors": [{ "when": "too_long 2", "to": "a" }] }] }"#;
    let graph: Graph = serde_json::from_str(json).unwrap();
    assert_eq!(
        graph,
        Graph::new([state("a", "idle", &[("too_long 2", "a")])])
    );
    assert_eq!(
        postcard::from_bytes(&postcard::to_allocvec(&graph).unwrap()),
        Ok(graph)
    );
}
