use std::collections::BTreeMap;

use fictoria_support::{Cause, Event, Report, Role, Settings, Support};
use proptest::prelude::*;

const ALLIES: u32 = 8;
const FOES: u32 = 6;

#[derive(Clone, Debug)]
enum Step {
    Join(u32),
    /// A death, a removal or a capture.
    Leave(u32),
    Dismiss(u32),
    Update {
        ally: u32,
        foes: u32,
        threat: u32,
        busy: bool,
    },
    Hurt(u32, u32),
    Hit(u32),
    FoeGone(u32, Vec<u32>),
    Wait(u32),
}

fn step() -> impl Strategy<Value = Step> {
    let (ally, foe) = (|| 0..ALLIES, || 0..FOES);
    prop_oneof![
        2 => ally().prop_map(Step::Join),
        1 => ally().prop_map(Step::Leave),
        1 => ally().prop_map(Step::Dismiss),
        10 => (ally(), prop_oneof![3 => Just(0), 1 => 0u32..6], foe(), prop::bool::weighted(0.1))
            .prop_map(|(ally, foes, threat, busy)| Step::Update { ally, foes, threat, busy }),
        3 => (0..ALLIES / 2, foe()).prop_map(|(ally, foe)| Step::Hurt(ally, foe)),
        1 => ally().prop_map(Step::Hit),
        2 => (foe(), prop::collection::vec(foe(), 0..4)).prop_map(|(foe, others)| Step::FoeGone(foe, others)),
        2 => (0u32..150).prop_map(Step::Wait),
    ]
}

/// Replays the events into `told`, and holds all three indexes against it.
fn check(support: &mut Support<u32>, told: &mut BTreeMap<u32, (u32, u32)>) {
    while let Some(event) = support.poll_event() {
        match event {
            Event::Locked { lock, cause } => {
                let replaced = told.insert(lock.supporter, (lock.caller, lock.foe));
                assert_eq!(replaced.is_some(), cause == Cause::Transfer);
                assert_ne!(lock.supporter, lock.caller);
            }
            Event::Released { lock, .. } => {
                assert_eq!(told.remove(&lock.supporter), Some((lock.caller, lock.foe)))
            }
            _ => unreachable!(),
        }
    }
    let holders = |wanted: &dyn Fn((u32, u32)) -> bool| -> Vec<u32> {
        told.iter()
            .filter(|(_, parties)| wanted(**parties))
            .map(|(&supporter, _)| supporter)
            .collect()
    };
    for foe in 0..FOES {
        let indexed = Vec::from_iter(support.lock_on(foe).map(|lock| lock.supporter));
        assert_eq!(indexed, holders(&|(_, locked)| locked == foe));
    }
    for ally in 0..ALLIES {
        assert_eq!(
            support.lock_of(ally).map(|lock| (lock.caller, lock.foe)),
            told.get(&ally).copied()
        );
        let mut supporters = Vec::from_iter(support.supporters_of(ally));
        supporters.sort();
        assert_eq!(supporters, holders(&|(caller, _)| caller == ally));
        assert!(supporters.len() <= 2);
    }
}

proptest! {
    #[test]
    fn the_indexes_agree_and_nothing_is_left(steps in prop::collection::vec(step(), 0..150), foes_go in any::<bool>()) {
        let mut settings = Settings::default();
        settings.max_supporters = 2;
        let mut support = Support::new(settings).unwrap();
        let (mut now, mut told) = (u32::MAX - 500, BTreeMap::new());
        let at = |id: u32| [f64::from(id), 0.0, 0.0];
        for step in (0..ALLIES).map(Step::Join).chain(steps) {
            match step {
                Step::Join(ally) => support.join(ally, Role::default()),
                Step::Leave(ally) => {
                    support.leave(now, ally);
                    prop_assert!(support.locks().all(|lock| lock.supporter != ally && lock.caller != ally));
                }
                Step::Dismiss(ally) => support.dismiss(now, ally),
                Step::Update { ally, foes, threat, busy } => {
                    let mut report = Report::at(at(ally));
                    (report.foes, report.threat, report.busy) = (foes, Some(threat), busy);
                    support.update(now, ally, &report);
                }
                Step::Hurt(ally, foe) => support.handle_hurt(now, ally, Some(foe)),
                Step::Hit(ally) => support.handle_hit(now, ally),
                Step::FoeGone(foe, others) => {
                    support.handle_foe_gone(now, foe, others.iter().map(|&other| (other, at(other))));
                    prop_assert!(support.lock_on(foe).is_none());
                }
                Step::Wait(ticks) => now = now.wrapping_add(ticks),
            }
            check(&mut support, &mut told);
        }

        if foes_go {
            (0..FOES).for_each(|foe| support.handle_foe_gone(now, foe, []));
        } else {
            (0..ALLIES).for_each(|ally| support.leave(now, ally));
        }
        check(&mut support, &mut told);
        prop_assert!(told.is_empty());
        prop_assert_eq!(support.locks().count(), 0);
    }
}
