//! How projectiles look.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::color::{Color, Inks};
use super::model::{Model, Plane};
use super::spec::{choices, scale_problem};

/// How a projectile looks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct AmmoLook {
    /// Its shape, an arrow by default.
    pub shape: AmmoShape,
    /// The colour of its light and markings. Each shape has its own default.
    pub color: Option<Color>,
    /// Size as a multiple of the shape's own, 1 by default.
    #[schemars(range(min = 0.1, max = 8.0))]
    pub scale: Option<f64>,
}

choices! {
    /// A projectile's shape.
    #[derive(Default)]
    AmmoShape {
        /// A feathered arrow.
        #[default]
        Arrow,
        /// A short, heavy crossbow bolt.
        Bolt,
        /// A bullet with a short trail.
        Bullet,
        /// A long streak of light.
        Tracer,
        /// A spread of shot.
        Pellets,
        /// An artillery shell.
        Shell,
        /// A finned rocket.
        Rocket,
        /// A ball of light with satellites.
        Orb,
        /// A ball of fire with a tail.
        Fireball,
        /// A splinter of crystal.
        Shard,
        /// A crescent, as thrown by a blade.
        Wave,
        /// A fork of lightning.
        Spark,
    }
}

impl AmmoLook {
    /// What is wrong with it: each faulty field's name, and a message for the author.
    pub fn problems(&self) -> Vec<(&'static str, String)> {
        Vec::from_iter(scale_problem(self.scale))
    }

    pub(super) fn inks(&self) -> Inks {
        let usual = match self.shape {
            AmmoShape::Arrow | AmmoShape::Rocket => 0xe2523c,
            AmmoShape::Bolt => 0x58b060,
            AmmoShape::Bullet | AmmoShape::Pellets | AmmoShape::Shell => 0xffc04a,
            AmmoShape::Tracer | AmmoShape::Wave => 0x62dcff,
            AmmoShape::Orb => 0xb678ff,
            AmmoShape::Fireball => 0xff8420,
            AmmoShape::Shard => 0x5cf0b0,
            AmmoShape::Spark => 0xffe84a,
        };
        Inks::default().set("pg", self.color.unwrap_or(Color(usual)))
    }
}

const CENTRE: [f64; 3] = [0.0, 2.0, 0.0];

pub(super) fn model(shape: AmmoShape) -> Model {
    let mut m = Model::new(&[("body", "root", CENTRE), ("spin", "body", CENTRE)]);
    m.on("body");
    match shape {
        AmmoShape::Arrow => {
            m.cube([-0.5, 1.5, -4.0], [1, 1, 16], "L").inflate(0.05);
            crossed(
                &mut m,
                [19, 2],
                "wwvw.................... .wwvw.............MM.... ..................mmmM.. .wwvw.............nn.... wwvw....................",
            );
            m.cube([-0.5, 1.5, 8.0], [1, 1, 2], "p").inflate(0.2);
        }
        AmmoShape::Bolt => {
            m.cube([-1.0, 1.0, -2.0], [2, 2, 10], "DDDDDDpdpd ddddddofof")
                .inflate(-0.2);
            crossed(
                &mut m,
                [9, 2],
                "mM............. mmM........MM.. ...........mmMM nnm........nn.. nm.............",
            );
        }
        AmmoShape::Bullet => {
            m.cube([-1.0, 1.0, -2.0], [2, 2, 3], "A a")
                .cube([-0.5, 1.5, -3.0], [1, 1, 1], "A");
            m.cube([-0.5, 1.5, 1.0], [1, 1, 8], "GGgggyyy");
        }
        AmmoShape::Tracer => {
            m.cube([-1.0, 1.0, -4.0], [2, 2, 6], "GGGGgg");
            m.cube([-0.5, 1.5, 2.0], [1, 1, 20], "GGGGggggggggyyyy.y.y");
        }
        AmmoShape::Pellets => {
            for [x, y, z] in [
                [0.0, 0.0, -4.0],
                [-3.0, 2.0, -1.0],
                [3.0, 1.5, -2.0],
                [-2.0, -2.5, 1.0],
                [2.0, -2.0, 0.0],
                [0.5, 3.5, 2.0],
            ] {
                m.cube([x - 0.5, y + 1.5, z], [1, 1, 1], "M").inflate(0.2);
                m.cube([x - 0.5, y + 1.5, z + 1.0], [1, 1, 4], "Gggy")
                    .inflate(-0.15);
            }
        }
        AmmoShape::Shell => {
            m.faced(
                [-2.5, -0.5, -3.0],
                [5, 5, 8],
                "DpDDDDaa dpddddaa dpddddaa dpddddaa foffffbb",
                "d",
            );
            m.cube([-1.5, 0.5, -5.0], [3, 3, 2], "M m n")
                .cube([-0.5, 1.5, -6.0], [1, 1, 1], "a");
            m.cube([-1.5, 0.5, 5.0], [3, 3, 4], "ggy. GGgy gy..");
        }
        AmmoShape::Rocket => {
            m.on("spin").cube([-1.5, 0.5, -4.0], [3, 3, 10], "w v");
            m.cube([-1.5, 0.5, -7.0], [3, 3, 3], "P p o")
                .inflate(0.3)
                .cube([-0.5, 1.5, -9.0], [1, 1, 2], "p");
            crossed(
                &mut m,
                [12, 3],
                "......nmM. .......mmM ..yyggG... yggGGGG... ..yyggG... .......nnm ......nnn.",
            );
        }
        AmmoShape::Orb => {
            m.on("spin").cube(
                [-2.5, -0.5, -2.5],
                [5, 5, 5],
                "ygggy gGGGg gGGGg gGGGg ygggy",
            );
            m.cube([-2.0, 0.0, -2.0], [4, 4, 4], "g")
                .inflate(0.2)
                .turn([45.0, 45.0, 0.0], CENTRE);
            m.cube([-6.0, 3.5, 0.0], [1, 1, 1], "G")
                .cube([5.0, -0.5, 1.0], [1, 1, 1], "G");
        }
        AmmoShape::Fireball => {
            m.on("spin").cube(
                [-3.0, -1.0, -3.0],
                [6, 6, 6],
                "yggygy gGGggy gGGGgg ggGGGg ygGggy yygygy",
            );
            crossed(
                &mut m,
                [13, 3],
                ".....y..yyyggy ...yyyyygggGgg y.yygggggGGGGG .yyggggGGGGGGG ....yygggggGGG ..y..yyyyggggg .......y.yyygy",
            );
        }
        AmmoShape::Shard => {
            crossed(
                m.on("spin"),
                [7, 2],
                "....GGG........ ..GGgggGGGG.... gggggGGggggGGGG ..yygggyyyy.... ....yyy........",
            );
        }
        AmmoShape::Wave => {
            let crescent = "yg....... .ygG..... ...ggG... ....ygG.. .....ygG. .....ygG. .....yggG .....yggG .....yggG .....yggG .....yggG .....ygG. .....ygG. ....ygG.. ...ggG... .ygG..... yg.......";
            m.extrude(Plane::Flat, CENTRE, [5, 8], crescent)
                .turn([0.0, 0.0, 30.0], CENTRE);
        }
        AmmoShape::Spark => {
            crossed(
                m.on("spin"),
                [11, 2],
                "...gg........G..... ..g.gG......GGG.... yy...gG...GG..GG..G ......gGGG.....GGG. .......gg..........",
            );
        }
    }
    m
}

/// Adds a drawing twice, at right angles about the line of flight, so that it shows from any side.
fn crossed(m: &mut Model, anchor: [usize; 2], art: &str) {
    m.extrude(Plane::Side, CENTRE, anchor, art).inflate(-0.02);
    m.extrude(Plane::Flat, CENTRE, anchor, art);
}
