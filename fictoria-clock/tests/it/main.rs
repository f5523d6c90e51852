//! The clock's promises, held against plain counting.

use fictoria_clock::{Gates, Profile, Scheduler, Timer, Timing, TimingError, Track, Tracks};
use proptest::prelude::*;

fn track(number: u32) -> Track {
    Track::new(number).unwrap()
}

proptest! {
    #[test]
    fn beats_are_never_lost_or_doubled(
        id in "-?[0-9]{1,13}",
        start in 0u32..1_000_000,
        gaps in prop::collection::vec(prop_oneof![4 => Just(5u32), 1 => 0u32..90], 1..120),
        (step, phases) in (1u16..8, 1u8..8),
    ) {
        let scheduler = Scheduler::new(Timing { step, phases }).unwrap();
        let on_grid = |tick: &u32| tick % scheduler.beat_ticks() == scheduler.phase(&id) * u32::from(step);
        let mut clock = scheduler.start(&id, start);
        let (mut now, mut owed) = (start, 0);
        for gap in gaps {
            owed += (now + 1..=now + gap).filter(on_grid).count();
            now += gap;
            prop_assert_eq!(scheduler.poll(&mut clock, now), owed > 0);
            owed = owed.saturating_sub(1);
        }
    }

    #[test]
    fn restarting_at_every_poll_changes_nothing(id in "[0-9]{1,13}", lane in 0u32..5) {
        let scheduler = Scheduler::default();
        let mut kept = scheduler.start(&id, lane);
        for now in (lane + 5..200).step_by(5) {
            let mut fresh = scheduler.start(&id, now - 5);
            prop_assert_eq!(scheduler.poll(&mut fresh, now), scheduler.poll(&mut kept, now));
        }
    }
}

/// Bedrock's ids are decimal numbers: a count of world starts in the high half, and a counter in
/// the low half, which other entities also draw from.
#[test]
fn no_phase_holds_more_than_30_percent_of_1000_ids() {
    let scheduler = Scheduler::default();
    for world_starts in 1..40i64 {
        for stride in [1, 2, 4, 10, 16, 37] {
            let mut counts = [0; 4];
            for n in 0..1000 {
                let id = (-world_starts << 32) + 1 + n * stride;
                counts[scheduler.phase(id.to_string()) as usize] += 1;
            }
            assert!(
                counts.iter().all(|&count| count <= 300),
                "{world_starts}, {stride}: {counts:?}"
            );
        }
    }
}

#[test]
fn the_hash_never_changes() {
    let scheduler = Scheduler::new(Timing {
        step: 1,
        phases: 255,
    })
    .unwrap();
    assert_eq!(
        ["", "-4294967295", "knight"].map(|id| scheduler.phase(id)),
        [113, 114, 73]
    );
}

#[test]
fn a_skill_shuts_the_main_track_only_of_a_multi_track_entity() {
    let scheduler = Scheduler::default();
    let (mut single, mut multi) = (Profile::default(), Profile::default());
    scheduler.declare(&mut single, Tracks::NONE);
    scheduler.declare(&mut multi, [track(1), track(9)].into_iter().collect());
    let sounding = |profile, gates| {
        scheduler
            .tracks(profile, gates)
            .iter()
            .map(Track::number)
            .collect::<Vec<_>>()
    };

    let skill = Gates {
        engaged: true,
        in_skill: true,
        extensions: Tracks::EXTENSIONS,
    };
    assert_eq!(sounding(&single, skill), [0]);
    assert_eq!(sounding(&multi, skill), [1, 9]);
    assert_eq!(
        sounding(
            &multi,
            Gates {
                engaged: true,
                ..Gates::default()
            }
        ),
        [0]
    );
    assert_eq!(sounding(&multi, Gates::default()), [0; 0]);
}

#[test]
fn a_breaker_silences_one_track_until_the_next_session() {
    let mut scheduler = Scheduler::default();
    let mut profile = Profile::default();
    let gates = Gates {
        engaged: true,
        in_skill: false,
        extensions: Tracks::EXTENSIONS,
    };
    scheduler.declare(&mut profile, Tracks::NONE.with(track(2)));

    assert!(scheduler.trip(&mut profile, Track::MAIN));
    assert!(!scheduler.trip(&mut profile, Track::MAIN));
    assert_eq!(
        scheduler.tracks(&profile, gates),
        Tracks::NONE.with(track(2))
    );

    scheduler.renew();
    assert_eq!(scheduler.extensions(&profile), None);
    assert!(scheduler.tracks(&profile, gates).contains(Track::MAIN));
    assert!(scheduler.trip(&mut profile, Track::MAIN));
}

#[test]
fn timers_and_clocks_survive_a_wrap_of_the_tick_counter() {
    let start = u32::MAX - 50;
    let timer = Timer::after(start, 100);
    assert_eq!(
        [start, 0, 49, 60].map(|now| timer.remaining(now)),
        [100, 49, 0, 0]
    );

    let scheduler = Scheduler::default();
    let mut clock = scheduler.start("a", start);
    assert_eq!(
        (1..=200)
            .filter(|&n| scheduler.poll(&mut clock, start.wrapping_add(n)))
            .count(),
        10
    );
}

#[test]
fn an_empty_timing_is_refused() {
    assert_eq!(
        Scheduler::new(Timing { step: 0, phases: 4 }).err(),
        Some(TimingError::NoStep)
    );
    assert_eq!(
        Scheduler::new(Timing { step: 5, phases: 0 }).err(),
        Some(TimingError::NoPhase)
    );
}
