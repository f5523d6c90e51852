//! A game loop with no Minecraft in it: rangers hold an island against a swarm of beetles.
//!
//! It uses three of the subsystem crates and not the engine. `fictoria-spatial` indexes the
//! beetles, `fictoria-threat` chooses among them, and `fictoria-motion` keeps the rangers at a
//! distance and off the cliffs.

use fictoria_motion::{Ground, RangedSettings, Rng, Skirmish, Strafer, Surface, Terrain};
use fictoria_spatial::Grid;
use fictoria_threat::{Candidate, Priority, TargetSettings, Targeting};
use glam::{DVec2, DVec3, Vec3Swizzles};

const RADIUS: f64 = 20.0;
const BEETLE_SPEED: f64 = 0.1;

struct Ranger {
    at: DVec3,
    health: i32,
    targeting: Targeting<usize>,
    strafer: Strafer,
}

struct Beetle {
    at: DVec3,
    health: i32,
}

struct Game {
    tick: u32,
    rangers: Vec<Ranger>,
    /// A beetle's id is its place here, so the dead keep theirs.
    beetles: Vec<Beetle>,
    swarm: Grid<usize>,
    terrain: Terrain,
    rng: Rng,
}

fn main() {
    let ranger = |place| Ranger {
        at: on_plane(DVec2::from_angle(f64::from(place)) * 3.0),
        health: 10,
        targeting: Targeting::new(),
        strafer: Strafer::default(),
    };
    let mut game = Game {
        tick: 0,
        rangers: (0..6).map(ranger).collect(),
        beetles: Vec::new(),
        swarm: Grid::new(),
        terrain: Terrain::new(u32::MAX),
        rng: Rng::new(1),
    };
    while game.tick <= 600 && !game.rangers.is_empty() {
        game.move_beetles();
        game.shoot();
        game.move_rangers();
        if game.tick % 200 == 150 {
            game.draw();
        }
        game.tick += 1;
    }
}

impl Game {
    fn move_beetles(&mut self) {
        if self.tick < 400 && self.tick.is_multiple_of(3) {
            let at = on_plane(DVec2::from_angle(self.rng.fraction() * 3.0) * RADIUS);
            self.beetles.push(Beetle { at, health: 4 });
        }
        let alive = self.beetles.iter_mut().enumerate();
        let alive = alive.filter(|(_, beetle)| beetle.health > 0);
        self.swarm.rebuild(alive.map(|(id, beetle)| {
            let prey = id % self.rangers.len();
            let prey = &mut self.rangers[prey];
            beetle.at = beetle.at.move_towards(prey.at, BEETLE_SPEED);
            if self.tick.is_multiple_of(20) && beetle.at.distance(prey.at) < 1.0 {
                prey.health -= 1;
                let settings = TargetSettings::default();
                (prey.targeting).force(self.tick, id, Priority::Attacker, &settings);
            }
            (id, beetle.at)
        }));
        self.rangers.retain(|ranger| ranger.health > 0);
    }

    /// Each ranger has its turn once in six ticks.
    fn shoot(&mut self) {
        let Some(ranger) = self.rangers.get_mut(self.tick as usize % 6) else {
            return;
        };
        let weigh = |id: usize| Candidate {
            distance_squared: self.beetles[id].at.distance_squared(ranger.at),
            multiplier: f64::from(self.beetles[id].health > 0),
        };
        let settings = TargetSettings::default();
        let mut choice = (ranger.targeting).begin(self.tick, &settings, |id| Some(weigh(id)));
        // The search shrinks as the choice improves, so most of the swarm is never weighed.
        if let Some(bound) = choice.bound() {
            (self.swarm).search(ranger.at, bound, |id, _| choice.offer(id, weigh(id)));
        }
        if let Some(id) = ranger.targeting.commit(self.tick, &choice) {
            self.beetles[id].health -= 1;
            ranger.targeting.handle_hit(self.tick, id);
        }
    }

    fn move_rangers(&mut self) {
        self.terrain.handle_tick(self.tick);
        for ranger in &mut self.rangers {
            let Some(nearest) = self.swarm.nearest(ranger.at) else {
                continue;
            };
            let view = Skirmish {
                tick: self.tick,
                offset: (self.beetles[nearest.id].at - ranger.at).xz(),
                enemy_speed: BEETLE_SPEED,
                spacing: 10.0,
                speed: 0.25,
                since_hurt: u32::MAX,
            };
            let wish = (ranger.strafer).steer(&view, &RangedSettings::default(), &mut self.rng);
            let side = ranger.strafer.side();
            if let Ok(route) = self.terrain.route(ranger.at, wish, 2.0, side) {
                ranger.at += on_plane(route.velocity);
            }
        }
        while let Some(cell) = self.terrain.poll_probe() {
            let (y, surface) = (-1, Surface::Solid);
            let ground = is_land(cell.as_dvec3()).then_some(Ground { y, surface });
            self.terrain.handle_probe(cell, ground);
        }
    }

    fn draw(&self) {
        let (rangers, beetles) = (self.rangers.len(), self.swarm.len());
        println!("\ntick {}: {rangers} rangers, {beetles} beetles", self.tick);
        for row in -10..10 {
            let letter = |column| {
                let at = on_plane(DVec2::new(f64::from(column), f64::from(row) * 2.0));
                let is_here = |it: DVec3| it.x.floor() == at.x && (it.z - at.z).abs() < 1.0;
                if self.rangers.iter().any(|ranger| is_here(ranger.at)) {
                    '@'
                } else if self.swarm.iter().any(|(_, beetle)| is_here(beetle)) {
                    'b'
                } else if is_land(at) {
                    '.'
                } else {
                    ' '
                }
            };
            println!("{}", (-20..20).map(letter).collect::<String>());
        }
    }
}

fn is_land(at: DVec3) -> bool {
    at.length() < RADIUS
}

fn on_plane(point: DVec2) -> DVec3 {
    DVec3::new(point.x, 0.0, point.y)
}
