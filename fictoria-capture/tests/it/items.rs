use fictoria_capture::{Item, Potion};

fn storable(kind: &str, stackable: bool) -> bool {
    let mut item = Item::new(0, kind, 1);
    item.stackable = stackable;
    item.is_storable()
}

#[test]
fn plain_items_are_stored() {
    assert!(storable("minecraft:empty_map", true));
    assert!(storable("other:coin", true));
    for name in [
        "enchanted_book",
        "netherite_sword",
        "iron_pickaxe",
        "bow",
        "water_bucket",
    ] {
        assert!(storable(&format!("minecraft:{name}"), false), "{name}");
    }
}

#[test]
fn items_that_may_hide_data_are_dropped() {
    assert!(!storable("minecraft:filled_map", true));
    assert!(!storable("minecraft:written_book", true));
    for name in [
        "undyed_shulker_box",
        "red_bundle",
        "writable_book",
        "iron_helmet",
        "crossbow",
        "cod_bucket",
    ] {
        assert!(!storable(&format!("minecraft:{name}"), false), "{name}");
    }
    assert!(!storable("demo:ball_gold_filled", false));
    assert!(!storable("other:ruby_sword", false));

    let mut banner = Item::new(0, "minecraft:banner", 4);
    banner.opaque = true;
    assert!(!banner.is_storable());
}

#[test]
fn a_potion_is_stored_only_with_its_kind() {
    let mut potion = Item::new(0, "minecraft:splash_potion", 1);
    assert!(!potion.is_storable());
    potion.potion = Some(Potion {
        effect: "minecraft:healing".into(),
        delivery: "ThrownSplash".into(),
    });
    assert!(potion.is_storable());
}
