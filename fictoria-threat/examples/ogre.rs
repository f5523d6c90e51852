//! A knight learns the rhythm of an ogre's club, and steps back before each blow.

use fictoria_threat::{Effects, Health, Stance, Survival, SurvivalSettings};

fn main() {
    let mut knight = Survival::new(0.35, SurvivalSettings::default());
    let mut health = Health {
        current: 40.0,
        base_max: 40.0,
    };

    for tick in 1..=620 {
        if tick % 100 == 0 {
            if knight.stance() == Stance::Balanced {
                println!("{tick:3}: the club lands on his shield");
                knight.handle_block(tick, Some("ogre"), 14.0);
            } else {
                println!("{tick:3}: the club hits him");
                knight.handle_hurt(tick, Some("ogre"), 14.0);
                health.current -= 14.0;
            }
        }
        health.current = health.base_max.min(health.current + 0.08);

        if tick % 5 == 0 {
            knight.handle_vitals(tick, health, Effects::NONE);
            let assessment = knight.assess(tick);
            if assessment.switched {
                println!(
                    "{tick:3}: {:?}, {:.0?}",
                    assessment.stance, assessment.verdict
                );
            }
        }
    }
}
