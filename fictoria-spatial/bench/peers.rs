//! Prints a Markdown table of the time that one frame takes: a rebuild, and then a radius query and
//! a nearest query for each point.

use std::f64::consts::TAU;
use std::hint::black_box;

use cpu_time::ThreadTime;
use fastrand::Rng;
use fictoria_spatial::{DVec3, Grid};
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use rstar::RTree;
use rstar::primitives::GeomWithData;

type Point = [f64; 3];

const RADIUS: f64 = 8.0;
/// Square blocks for each point of a uniform crowd, which puts about ten within the radius.
const ROOM: f64 = 16.0;
const HEIGHT: f64 = 8.0;
const CLUSTER: usize = 200;
const CLUSTER_DEVIATION: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
enum Layout {
    Uniform,
    /// Bell-shaped clusters, over ten times the area.
    Clustered,
    /// Four uniform crowds, millions of blocks apart.
    Remote,
}

impl Layout {
    fn scatter(self, count: usize, rng: &mut Rng) -> Vec<Point> {
        let side = (count as f64 * ROOM).sqrt();
        let place = |index: usize| {
            let (x, z) = match self {
                Self::Uniform => (rng.f64() * side, rng.f64() * side),
                Self::Clustered => {
                    let mut cluster = Rng::with_seed(rng.usize(..count / CLUSTER) as u64);
                    let mut center = || cluster.f64() * side * 10_f64.sqrt();
                    let distance = CLUSTER_DEVIATION * (-2.0 * (1.0 - rng.f64()).ln()).sqrt();
                    let (sin, cos) = (rng.f64() * TAU).sin_cos();
                    (center() + distance * cos, center() + distance * sin)
                }
                Self::Remote => {
                    let mut within = |corner: usize| corner as f64 * 7e6 + rng.f64() * side / 2.0;
                    (within(index % 2), within(index / 2 % 2))
                }
            };
            [x, 64.0 + rng.f64() * HEIGHT, z]
        };
        (0..count).map(place).collect()
    }
}

/// Each contender returns the sum of the ids that it found, which must agree.
fn grid(grid: &mut Grid<u32>, points: &[Point], seekers: &[Point]) -> u64 {
    grid.rebuild((0..).zip(points.iter().copied().map(DVec3::from)));
    let mut sum = 0;
    for (&point, &seeker) in points.iter().zip(seekers) {
        grid.for_each_within(point.into(), RADIUS, |id, _| sum += u64::from(id));
        sum += u64::from(grid.nearest(seeker.into()).unwrap().id);
    }
    sum
}

fn kiddo(points: &[Point], seekers: &[Point]) -> u64 {
    let tree = ImmutableKdTree::<f64, 3>::new_from_slice(points).unwrap();
    let mut sum = 0;
    for (point, seeker) in points.iter().zip(seekers) {
        let within = tree
            .query(point)
            .within::<SquaredEuclidean<f64>>(RADIUS * RADIUS);
        within
            .unsorted()
            .visit(|found| sum += u64::from(found.item));
        sum += u64::from(
            tree.query(seeker)
                .nearest_one::<SquaredEuclidean<f64>>()
                .execute()
                .item,
        );
    }
    sum
}

fn rstar(points: &[Point], seekers: &[Point]) -> u64 {
    let tree = RTree::bulk_load(
        (0_u32..)
            .zip(points)
            .map(|(id, &at)| GeomWithData::new(at, id))
            .collect(),
    );
    let mut sum = 0;
    for (&point, &seeker) in points.iter().zip(seekers) {
        let within = tree.locate_within_distance(point, RADIUS * RADIUS);
        sum += within.map(|found| u64::from(found.data)).sum::<u64>();
        sum += u64::from(tree.nearest_neighbor(seeker).unwrap().data);
    }
    sum
}

/// Runs one frame, and lowers `best` to its milliseconds of thread time if it was the quickest yet.
fn timed(best: &mut f64, frame: impl FnOnce() -> u64) -> u64 {
    let start = ThreadTime::now();
    let sum = black_box(frame());
    *best = best.min(start.elapsed().as_secs_f64() * 1e3);
    sum
}

fn main() {
    println!(
        "| Layout | Points | fictoria-spatial, ms | kiddo, ms | rstar, ms | Lead over the better |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for layout in [Layout::Uniform, Layout::Clustered, Layout::Remote] {
        for (count, frames) in [(1_000, 100), (10_000, 15), (100_000, 3)] {
            let mut rng = Rng::with_seed(1);
            let mut points = layout.scatter(count, &mut rng);
            let seekers = layout.scatter(count, &mut rng);
            let mut reused = Grid::new();
            let [mut ours, mut kd_tree, mut r_tree] = [f64::INFINITY; 3];
            for _ in 0..frames {
                for [x, _, z] in &mut points {
                    *x += rng.f64() - 0.5;
                    *z += rng.f64() - 0.5;
                }
                let sum = timed(&mut ours, || grid(&mut reused, &points, &seekers));
                assert_eq!(sum, timed(&mut kd_tree, || kiddo(&points, &seekers)));
                assert_eq!(sum, timed(&mut r_tree, || rstar(&points, &seekers)));
            }
            let lead = kd_tree.min(r_tree) / ours;
            println!(
                "| {layout:?} | {count} | {ours:.2} | {kd_tree:.2} | {r_tree:.2} | {lead:.1}× |"
            );
        }
    }
}
