//! Two thousand scattered birds gather into flocks, each following its six nearest neighbors.

use fictoria_spatial::{DVec3, Grid};

const BIRDS: usize = 2000;

fn main() {
    let mut rng = fastrand::Rng::with_seed(1);
    let scatter = |_| DVec3::new(rng.f64(), 0.0, rng.f64()) * 400.0;
    let mut birds: Vec<DVec3> = (0..BIRDS).map(scatter).collect();
    // Both keep their memory from frame to frame.
    let mut grid = Grid::new();
    let mut nearby = Vec::new();

    for frame in 0..=100 {
        grid.rebuild(birds.iter().copied().enumerate());
        if frame % 20 == 0 {
            let alone = |&(_, at): &(usize, DVec3)| grid.count_within(at, 2.0, 2) == 1;
            let alone = grid.iter().filter(alone).count();
            println!("frame {frame:3}: {alone:4} birds fly alone");
        }
        for (bird, at) in grid.iter() {
            // The bird finds itself too.
            grid.nearest_k(at, 20.0, 7, &mut nearby);
            let sum: DVec3 = nearby.iter().map(|other| birds[other.id]).sum();
            birds[bird] = at.move_towards(sum / nearby.len() as f64, 0.2);
        }
    }
}
