//! A fighter charges a skill on the main track, and spends it on an extension track.

use fictoria_clock::{Gates, Profile, Scheduler, Track, Tracks};

fn main() {
    let scheduler = Scheduler::default();
    let duration = Tracks::from_iter(Track::new(1));
    let mut profile = Profile::default();
    scheduler.declare(&mut profile, duration);

    let mut clock = scheduler.start("duellist", 0);
    let mut gates = Gates {
        engaged: true,
        ..Gates::default()
    };
    let mut count = 0;
    for now in (0..400).step_by(5) {
        if !scheduler.poll(&mut clock, now) {
            continue;
        }
        for track in scheduler.tracks(&profile, gates).iter() {
            count += 1;
            if count == if track == Track::MAIN { 5 } else { 3 } {
                count = 0;
                gates.in_skill = !gates.in_skill;
                gates.extensions = if gates.in_skill {
                    duration
                } else {
                    Tracks::NONE
                };
                println!(
                    "tick {now}: the skill {}",
                    if gates.in_skill { "begins" } else { "ends" }
                );
            }
        }
    }
}
