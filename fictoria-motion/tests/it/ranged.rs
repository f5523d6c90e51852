use fictoria_motion::{DVec2, RangedSettings, Rng, Skirmish, Strafer};

/// A walking enemy this far east of a fighter whose spacing is 12.
fn enemy_at(distance: f64) -> Skirmish {
    Skirmish {
        tick: 0,
        offset: DVec2::X * distance,
        enemy_speed: 0.15,
        spacing: 12.0,
        speed: 0.35,
        since_hurt: 500,
    }
}

/// The wishes of two minutes with the same view.
fn wishes(mut view: Skirmish) -> Vec<DVec2> {
    let (mut strafer, mut rng) = (Strafer::default(), Rng::new(1));
    let wish = |tick| {
        view.tick = tick;
        strafer.steer(&view, &RangedSettings::default(), &mut rng)
    };
    (0..2400).step_by(5).map(wish).collect()
}

#[test]
fn it_strafes_both_ways_and_never_closes_in() {
    for distance in [5.0, 9.0] {
        let wishes = wishes(enemy_at(distance));
        assert!(wishes.iter().any(|wish| wish.y > wish.x.abs()));
        assert!(wishes.iter().any(|wish| -wish.y > wish.x.abs()));
        assert!(wishes.iter().all(|wish| wish.x < 1e-9));
    }
}

#[test]
fn it_stands_when_the_enemy_is_far_or_still_unless_that_is_upon_it() {
    let still = |distance| {
        let mut view = enemy_at(distance);
        view.enemy_speed = 0.0;
        wishes(view)
    };
    assert!(
        wishes(enemy_at(13.0))
            .iter()
            .all(|&wish| wish == DVec2::ZERO)
    );
    assert!(still(9.0).iter().all(|&wish| wish == DVec2::ZERO));
    assert!(still(1.0).iter().all(|wish| wish.x < 0.0));
    assert!(still(0.0).iter().all(|wish| wish.length() > 0.0));
}

#[test]
fn its_speed_is_capped_and_a_hit_damps_it() {
    let settings = RangedSettings::default();
    let mut view = enemy_at(4.0);
    view.enemy_speed = 50.0;
    let unhurt = wishes(view);
    view.since_hurt = 0;
    for (unhurt, hurt) in unhurt.into_iter().zip(wishes(view)) {
        assert!(unhurt.length() <= view.speed * settings.haste + 1e-9);
        assert!(hurt.abs_diff_eq(unhurt * settings.hurt_damping, 1e-9));
    }
}

#[test]
fn a_slower_pursuer_never_catches_it() {
    for seed in 0..50 {
        let (mut strafer, mut rng) = (Strafer::default(), Rng::new(seed));
        let (mut view, mut wish) = (enemy_at(15.0), DVec2::ZERO);
        for tick in 0..1200 {
            view.tick = tick;
            if tick % 5 == 0 {
                wish = strafer.steer(&view, &RangedSettings::default(), &mut rng);
            }
            view.offset -= wish + view.offset.normalize() * view.enemy_speed;
            assert!(view.offset.length() > 2.0, "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn it_steps_aside_for_a_clear_shot_at_any_distance_and_the_other_way_if_barred() {
    let (settings, mut view) = (RangedSettings::default(), enemy_at(30.0));
    let (mut strafer, mut rng) = (Strafer::default(), Rng::new(1));
    strafer.sidestep(0, &settings);
    let aside = strafer.steer(&view, &settings, &mut rng);
    assert!(aside.x == 0.0 && aside.y != 0.0);
    strafer.reverse();
    assert_eq!(strafer.steer(&view, &settings, &mut rng), -aside);
    view.tick = settings.sidestep_ticks;
    assert_eq!(strafer.steer(&view, &settings, &mut rng), DVec2::ZERO);
}
