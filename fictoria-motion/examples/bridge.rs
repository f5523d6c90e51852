//! An archer backs away from a pursuer on a narrow bridge over lava, and never steps off.

use fictoria_motion::{
    DVec2, DVec3, Drive, Ground, RangedSettings, Rng, Skirmish, Strafer, Surface, Terrain,
};

fn main() {
    let (mut terrain, mut drive) = (Terrain::new(600), Drive::default());
    let (mut strafer, mut rng) = (Strafer::default(), Rng::new(3));
    let (mut archer, mut velocity) = (DVec3::new(0.0, 0.0, 1.5), DVec3::ZERO);
    let (mut pursuer, mut wish) = (archer + DVec3::X * 10.0, DVec2::ZERO);
    let mut probes = 0;

    for tick in 0..=300 {
        let offset = pursuer - archer;
        if tick % 5 == 0 {
            let view = Skirmish {
                tick,
                offset: DVec2::new(offset.x, offset.z),
                enemy_speed: 0.12,
                spacing: 12.0,
                speed: 0.35,
                since_hurt: u32::MAX,
            };
            wish = strafer.steer(&view, &RangedSettings::default(), &mut rng);
        }

        // Until the ground ahead is known, the archer stands still.
        terrain.handle_tick(tick);
        let route = terrain.route(archer, wish, 3.0, strafer.side());
        drive.aim(route.unwrap_or_default().velocity);
        drive.hold_until(tick + 1);
        while let Some(cell) = terrain.poll_probe() {
            let surface = match cell.z {
                0..3 => Surface::Solid,
                _ => Surface::Lava,
            };
            terrain.handle_probe(cell, Some(Ground { y: -1, surface }));
            probes += 1;
        }

        // This part is the game's: impulses, movement and friction.
        velocity += drive.impulse(tick, None).unwrap_or_default();
        archer += velocity;
        velocity *= 0.546;
        pursuer = pursuer.move_towards(archer, 0.12);

        assert!((0.0..3.0).contains(&archer.z), "the archer fell in");
        if tick % 30 == 0 {
            let (DVec3 { x, z, .. }, gap) = (archer, offset.length());
            println!("tick {tick:3}: at ({x:5.1}, {z:.1}), {gap:4.1} ahead, {probes:3} probes");
        }
    }
}
