use fictoria_motion::{Blocks, MeleeSettings};

/// How many of five hits at one tick are blocked by a fighter with 3 charges and 40 health.
fn blocked(blocks: &mut Blocks, tick: u32, damage: f64) -> usize {
    let hits = (0..5).filter(|_| blocks.try_block(tick, damage, 40.0, 3, 3.0));
    hits.count()
}

#[test]
fn only_a_raised_guard_blocks_and_only_what_is_worth_a_charge() {
    let mut blocks = Blocks::default();
    assert_eq!(blocked(&mut blocks, 0, 10.0), 0);
    blocks.set_guarding(true);
    assert_eq!(blocked(&mut blocks, 0, 2.9), 0);
    assert!(!blocks.try_block(0, 4.0, 1000.0, 3, 3.0));
    assert_eq!(blocked(&mut blocks, 0, 3.0), 3);
    assert_eq!(blocks.left(3), 0);
}

#[test]
fn charges_return_with_rest_and_health_and_not_with_a_change_of_stance() {
    let mut settings = MeleeSettings::default();
    (settings.block_recharge, settings.block_recharge_health) = (60, 0.5);
    let mut blocks = Blocks::default();
    blocks.set_guarding(true);
    blocked(&mut blocks, 100, 10.0);
    blocks.set_guarding(false);
    blocks.set_guarding(true);
    blocks.recharge(159, 1.0, &settings);
    blocks.recharge(160, 0.4, &settings);
    assert_eq!(blocks.left(3), 0);
    blocks.recharge(160, 0.5, &settings);
    assert_eq!(blocked(&mut blocks, 160, 10.0), 3);
}
