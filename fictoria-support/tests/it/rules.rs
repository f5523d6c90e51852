use fictoria_support::{
    Cause, Event, Pressure, Release, Report, Role, Settings, SettingsError, Support,
};

const ARCHER: u32 = 0;
const FAR: u32 = 1;
const NEAR: u32 = 2;

fn report(ally: u32) -> Report<u32> {
    Report::at([[0.0, 20.0, -5.0][ally as usize], 0.0, 0.0])
}

fn squad() -> Support<u32> {
    let mut support = Support::default();
    for ally in [ARCHER, FAR, NEAR] {
        support.join(ally, Role::default());
        support.update(0, ally, &report(ally));
    }
    support
}

#[track_caller]
fn locked(support: &mut Support<u32>) -> (u32, u32, Cause) {
    match support.poll_event() {
        Some(Event::Locked { lock, cause }) => (lock.supporter, lock.foe, cause),
        other => panic!("{other:?}"),
    }
}

/// Updates `NEAR` each tick from `from`, and says when and why its lock ends.
fn released(support: &mut Support<u32>, from: u32) -> (u32, Release) {
    for now in from..2000 {
        support.update(now, NEAR, &report(NEAR));
        if let Some(Event::Released { reason, .. }) = support.poll_event() {
            return (now, reason);
        }
    }
    panic!("never released");
}

#[test]
fn pressure_adds_up_is_clamped_and_fades() {
    let settings = Settings::default();
    let mut pressure = Pressure::default();
    let crowds = [0, 1, 4, 1000].map(|foes| {
        pressure.set_foes(foes);
        pressure.value(0, &settings)
    });
    assert_eq!(crowds, [0, 15, 60, 60]);
    pressure.handle_hurt(0);
    pressure.handle_hit(50);
    assert_eq!(
        [99, 100, 150].map(|now| pressure.value(now, &settings)),
        [100, 80, 60]
    );
}

#[test]
fn each_attacker_is_taken_by_the_nearest_free_ally() {
    let mut support = squad();
    for foe in [7, 7, 8, 9] {
        support.handle_hurt(1, ARCHER, Some(foe));
    }
    assert_eq!(support.pressure(1, ARCHER), Some(60));
    assert_eq!(locked(&mut support), (NEAR, 7, Cause::Hurt));
    assert_eq!(locked(&mut support), (FAR, 8, Cause::Hurt));
    assert_eq!(support.poll_event(), None);
}

#[test]
fn allies_that_cannot_answer_are_passed_over() {
    let changes: [fn(&mut Report<u32>); 4] = [
        |near| near.busy = true,
        |near| near.foes = 2,
        |near| near.group = 1,
        |near| near.position[0] = f64::NAN,
    ];
    for change in changes {
        let (mut support, mut near) = (squad(), report(NEAR));
        change(&mut near);
        support.update(1, NEAR, &near);
        support.handle_hurt(1, ARCHER, Some(7));
        assert_eq!(locked(&mut support).0, FAR);
    }
}

#[test]
fn a_crowd_brings_one_supporter_until_time_runs_out_and_then_it_rests() {
    let (mut support, mut crowded) = (squad(), report(ARCHER));
    for threat in [7, 8] {
        (crowded.foes, crowded.threat) = (4, Some(threat));
        support.update(10, ARCHER, &crowded);
    }
    assert_eq!(locked(&mut support), (NEAR, 7, Cause::Pressure));
    assert_eq!(support.poll_event(), None);
    assert_eq!(released(&mut support, 10), (610, Release::Timeout));

    support.leave(610, FAR);
    let answered = (610..800).step_by(10).find(|&now| {
        support.update(now, NEAR, &report(NEAR));
        support.update(now, ARCHER, &crowded);
        support.poll_event().is_some()
    });
    assert_eq!(answered, Some(690));
}

#[test]
fn a_lock_ends_when_the_caller_is_calm() {
    let mut support = squad();
    support.handle_hurt(1, ARCHER, Some(7));
    locked(&mut support);
    assert_eq!(released(&mut support, 1), (101, Release::Calm));
}

#[test]
fn a_dead_foe_passes_its_lock_to_the_nearest_free_one_with_a_grace_period() {
    let mut support = squad();
    for foe in [7, 8] {
        support.handle_hurt(1, ARCHER, Some(foe));
        locked(&mut support);
    }
    let others = [(8, 1.0), (9, 6.0), (10, 3.0), (11, 9.0)].map(|(foe, z)| (foe, [0.0, 0.0, z]));
    support.handle_foe_gone(95, 7, others);
    assert_eq!(locked(&mut support), (NEAR, 10, Cause::Transfer));
    assert_eq!(released(&mut support, 95), (125, Release::Calm));

    support.handle_foe_gone(126, 8, [others[3]]);
    assert!(matches!(
        support.poll_event(),
        Some(Event::Released {
            reason: Release::FoeGone,
            ..
        })
    ));
}

#[test]
fn senseless_settings_are_refused() {
    let refused = |change: fn(&mut Settings)| {
        let mut settings = Settings::default();
        change(&mut settings);
        Support::<u32>::new(settings).err()
    };
    assert_eq!(
        refused(|settings| settings.calm_at = 60),
        Some(SettingsError::CalmCaller)
    );
    assert_eq!(
        refused(|settings| settings.max_supporters = 5),
        Some(SettingsError::Supporters)
    );
    assert_eq!(
        refused(|settings| settings.call_range = f64::NAN),
        Some(SettingsError::Range)
    );
}

#[test]
fn it_tells_ahead_whether_an_update_would_call() {
    let (caller, guard) = (0u32, 1);
    let mut support = Support::default();
    support.join(caller, Role::default());
    let crowd = Settings::default().foes_that_count();
    assert!(!support.would_call(0, caller, crowd), "nobody could answer");

    support.join(guard, Role::default());
    support.update(0, guard, &Report::at([0.0; 3]));
    assert!(!support.would_call(0, caller, crowd - 1));
    assert!(support.would_call(0, caller, crowd));
}
