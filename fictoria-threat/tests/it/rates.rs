//! How often the cycle engine is right. Run with `--no-capture` to see the rates.

use fastrand::Rng;
use fictoria_threat::{Cycle, Effects, Health, Survival, SurvivalSettings};

const RUNS: u32 = 1000;
/// A minute of fighting.
const TICKS: u32 = 1200;

type Hits = Vec<(u32, f64)>;

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

fn exponential(rng: &mut Rng, mean: f64) -> f64 {
    -mean * (1.0 - rng.f64()).ln()
}

fn series(rng: &mut Rng, gap: impl Fn(&mut Rng) -> f64, damage: impl Fn(&mut Rng) -> f64) -> Hits {
    let mut hits = Vec::new();
    let mut tick = gap(rng);
    while tick < f64::from(TICKS) {
        hits.push((tick as u32, damage(rng)));
        tick += gap(rng);
    }
    hits
}

/// Hits of 1 to 3 at random, one a second on average.
fn background(rng: &mut Rng) -> Hits {
    series(
        rng,
        |rng| exponential(rng, 20.0),
        |rng| between(rng, 1.0, 3.0),
    )
}

/// Plays hits on a unit of 40 health that is read every 5 ticks and then healed, and gives the
/// cycle that it believes in at each reading up to `end`.
fn play(mut hits: Hits, end: u32) -> impl Iterator<Item = Option<Cycle>> {
    hits.sort_by_key(|&(tick, _)| tick);
    let mut hits = hits.into_iter().peekable();
    let mut unit = Survival::new(0.35, SurvivalSettings::default());
    let full = Health {
        current: 40.0,
        base_max: 40.0,
    };
    unit.handle_vitals(0, full, Effects::NONE);
    (0..end + 5).step_by(5).map(move |now| {
        let mut health = full;
        while let Some((tick, damage)) = hits.next_if(|&(tick, _)| tick <= now) {
            unit.handle_hurt(tick, Some(1), damage);
            health.current -= damage;
        }
        if health != full {
            unit.handle_vitals(now, health, Effects::NONE);
            unit.handle_vitals(now, full, Effects::NONE);
        }
        unit.cycle(now)
    })
}

fn rate(name: &str, mut run: impl FnMut(&mut Rng) -> bool) -> f64 {
    let hits = (0..RUNS)
        .filter(|&seed| run(&mut Rng::with_seed(seed.into())))
        .count();
    let rate = hits as f64 / f64::from(RUNS);
    println!("{:5.1}%  {name}", rate * 100.0);
    rate
}

/// The share of runs in which the period is known to within 10% just after the last of the waves,
/// whose times `waves` gives in periods. Periods are 40 to 300 ticks, and waves 20 points ± 20%.
fn period_rate(name: &str, waves: impl Fn(&mut Rng) -> Vec<f64>) -> f64 {
    rate(name, |rng| {
        let waves = waves(rng);
        let period = between(rng, 40.0, 300.0_f64.min(800.0 / waves.len() as f64 + 34.0));
        let mut hits: Hits = waves
            .iter()
            .map(|at| {
                (
                    (100.0 + at * period).round() as u32,
                    between(rng, 16.0, 24.0),
                )
            })
            .collect();
        let end = hits[hits.len() - 1].0;
        hits.extend(background(rng));
        let cycle = play(hits, end).last().flatten();
        cycle.is_some_and(|cycle| (cycle.period / period - 1.0).abs() <= 0.1)
    })
}

/// Waves whose gaps are each drawn afresh from 80% to 120% of the period.
fn drifting(rng: &mut Rng, count: usize) -> Vec<f64> {
    std::iter::successors(Some(0.0), |at| Some(at + between(rng, 0.8, 1.2)))
        .take(count)
        .collect()
}

#[test]
fn three_waves_around_a_beat_give_the_period() {
    let on_a_beat = |rng: &mut Rng| {
        (0..3)
            .map(|wave| f64::from(wave) + between(rng, -0.1, 0.1))
            .collect()
    };
    assert!(period_rate("3 waves around a beat, gaps ± 20%", on_a_beat) >= 0.95);
}

/// Two gaps that are each off by up to 20% have a mean that is off by over 10% in one run of four,
/// so no estimate from three such waves can do better than 75%.
#[test]
fn drifting_waves_give_the_period_about_as_often_as_is_possible() {
    let ideal = rate("3 drifting waves, from their true times", |rng| {
        (drifting(rng, 3)[2] / 2.0 - 1.0).abs() <= 0.1
    });
    assert!(period_rate("3 drifting waves", |rng| drifting(rng, 3)) >= ideal - 0.04);
    assert!(period_rate("6 drifting waves", |rng| drifting(rng, 6)) >= 0.9);
}

fn false_rate(name: &str, hits: impl Fn(&mut Rng) -> Hits) -> f64 {
    rate(name, |rng| {
        play(hits(rng), TICKS).any(|cycle| cycle.is_some())
    })
}

#[test]
fn steady_damage_is_no_cycle() {
    let even = |rng: &mut Rng| {
        let (gap, damage) = (rng.u32(1..=25), between(rng, 1.0, 15.0));
        series(rng, |_| gap.into(), |_| damage)
    };
    let uneven = |rng: &mut Rng| {
        let (gap, damage) = (between(rng, 5.0, 25.0), between(rng, 1.0, 15.0));
        series(
            rng,
            |rng| gap * between(rng, 0.8, 1.2),
            |rng| damage * between(rng, 0.8, 1.2),
        )
    };
    assert!(false_rate("steady", even) < 0.05);
    assert!(false_rate("steady, ± 20% in time and size", uneven) < 0.05);
}

fn random_rate(name: &str, damage: impl Fn(&mut Rng) -> f64) -> f64 {
    false_rate(name, |rng| {
        let mean_gap = between(rng, 10.0, 100.0);
        series(rng, |rng| exponential(rng, mean_gap), &damage)
    })
}

#[test]
fn random_damage_is_seldom_a_cycle() {
    let rates = [
        random_rate("random times, sizes 1 to 6", |rng| between(rng, 1.0, 6.0)),
        random_rate("random times, sizes 1 to 20", |rng| between(rng, 1.0, 20.0)),
        random_rate("random times, exponential sizes of mean 5", |rng| {
            exponential(rng, 5.0)
        }),
        random_rate("random times, all of size 3", |_| 3.0),
        random_rate("random times, all of size 13", |_| 13.0),
    ];
    assert!(rates.iter().all(|&rate| rate < 0.05), "{rates:?}");
}

/// The first three of these are, one time in five, just what three jittered waves would be. Any
/// engine that believes three such waves must believe those too, until the fourth proves it wrong.
#[test]
fn a_false_cycle_from_random_heavy_hits_over_a_background_does_not_last() {
    let hits = |rng: &mut Rng| {
        let heavy = series(
            rng,
            |rng| exponential(rng, 100.0),
            |rng| between(rng, 16.0, 24.0),
        );
        [heavy, background(rng)].concat()
    };
    assert!(false_rate("random heavy hits over a background, at any time", hits) < 0.3);
    assert!(
        rate("the same, after a minute", |rng| play(hits(rng), TICKS)
            .last()
            .flatten()
            .is_some())
            < 0.05
    );
}
