//! Captures an archer, shows what a ball would store, and looks for a place to release her.

use fictoria_capture::{Body, Cell, Enchantment, Item, Record};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut bow = Item::new(0, "minecraft:bow", 1);
    bow.enchantments.push(Enchantment {
        kind: "power".into(),
        level: 4,
    });
    let carried = [
        bow,
        Item::new(1, "minecraft:arrow", 48),
        Item::new(2, "minecraft:bundle", 1),
    ];

    let mut record = Record::new("demo:archer");
    (record.health, record.max_health) = (17.5, 30.0);
    for item in carried {
        if item.is_storable() {
            record.items.push(item);
        } else {
            println!("drop {} from slot {}", item.kind, item.slot);
        }
    }
    let text = record.encode();
    println!("store {text}");
    println!("{} stacks come back", Record::decode(text)?.items.len());

    let world = |cell: [i32; 3]| match cell {
        [1, 64, 0] => Cell::of_block("minecraft:lava", false),
        [_, ..64, _] => Cell::Solid,
        _ => Cell::Open,
    };
    for cell in [[0, 64, 0], [-3, 65, 0]] {
        match Body::new(0.6, 1.9).place(cell, world) {
            Ok(feet) => println!("at {cell:?}: release with her feet at {feet:?}"),
            Err(reason) => println!("at {cell:?}: {reason}"),
        }
    }
    Ok(())
}
