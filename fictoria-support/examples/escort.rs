//! Two guards answer a healer's calls, and stand down when the danger has passed.

use fictoria_support::{Report, Role, Support};

fn main() {
    let (healer, wolf, bear) = (0u32, 0, 1);
    let positions = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [-9.0, 0.0, 0.0]];
    let mut support = Support::default();
    for ally in 0..3 {
        support.join(ally, Role::default());
    }

    for now in (0..200).step_by(5) {
        for (ally, position) in (0..).zip(positions) {
            support.update(now, ally, &Report::at(position));
        }
        match now {
            10 => support.handle_hurt(now, healer, Some(wolf)),
            40 => support.handle_foe_gone(now, wolf, [(bear, [2.0, 0.0, 3.0])]),
            _ => {}
        }
        while let Some(event) = support.poll_event() {
            println!("tick {now}: {event:?}");
        }
    }
}
