use base64::{Engine as _, engine::general_purpose::STANDARD_NO_PAD as BASE64};
use fictoria_capture::*;
use proptest::{collection::vec, option, prelude::*};

const FIXTURE: &str = include_str!("../fixtures/record-v1.txt");

/// The unit that the fixture holds. Every field is in use.
fn fixture_unit() -> Record {
    let mut sword = Item::new(0, "minecraft:diamond_sword", 1);
    sword.damage = 311;
    sword.name = "§bÉlan§".into();
    sword.lore = vec!["first line".into(), "第二行".into()];
    sword.enchantments = vec![Enchantment {
        kind: "sharpness".into(),
        level: 5,
    }];
    let mut potion = Item::new(7, "minecraft:potion", 1);
    potion.potion = Some(Potion {
        effect: "minecraft:healing".into(),
        delivery: "Consume".into(),
    });
    let mut cloth = Item::new(35, "other:cloth", 64);
    cloth.dye = Some([1.0, 0.25, 0.0]);
    cloth.opaque = true;

    let mut record = Record::new("demo:archer");
    record.name = "Robin 🏹".into();
    record.owner = Owner {
        id: "-4294967295".into(),
        name: "Steve".into(),
    };
    (record.health, record.max_health) = (17.25, 30.0);
    (record.variant, record.mark_variant, record.skin) = (Some(2), None, Some(19));
    record.orders = Orders::Patrol(Post {
        dimension: "minecraft:nether".into(),
        home: [-120, 64, 29_999_000],
        radius: 32,
    });
    record.items = vec![sword, potion, cloth];
    record
}

#[test]
fn version_1_still_opens_and_is_what_is_written() {
    assert_eq!(fixture_unit().encode(), FIXTURE.trim());
    assert_eq!(Record::decode(FIXTURE.trim()), Ok(fixture_unit()));
}

#[test]
fn a_later_version_is_told_from_damage_and_from_other_text() {
    let later = FIXTURE.trim().replacen("fc1", "fc12", 1);
    assert_eq!(Record::decode(later), Err(DecodeError::UnknownVersion(12)));
    assert_eq!(Record::decode(&FIXTURE[..60]), Err(DecodeError::Damaged));
    assert_eq!(Record::decode(""), Err(DecodeError::NotARecord));
}

#[test]
fn every_changed_character_and_every_cut_is_noticed() {
    let text = FIXTURE.trim().as_bytes();
    for at in 0..text.len() {
        let mut changed = text.to_vec();
        changed[at] = if text[at] == b'A' { b'B' } else { b'A' };
        assert!(Record::decode(changed).is_err(), "changed at {at}");
        assert!(Record::decode(&text[..at]).is_err(), "cut at {at}");
    }
}

#[test]
fn a_long_record_spans_properties() {
    let mut record = fixture_unit();
    record.items[0].lore = vec!["語".repeat(50); 20];
    record.items = vec![record.items[0].clone(); 36];
    let text = record.encode();
    let parts: Vec<_> = split(&text, PROPERTY_LIMIT).collect();
    assert_eq!(parts.len(), 5);
    assert_eq!(Record::decode(parts.concat()), Ok(record));
    assert_eq!(
        Record::decode(parts[..4].concat()),
        Err(DecodeError::Damaged)
    );
}

#[test]
fn the_checksum_is_crc_32() {
    assert_eq!(checksum(b"123456789"), 0xCBF4_3926);
}

fn text() -> impl Strategy<Value = String> {
    vec(any::<char>(), 0..8).prop_map(String::from_iter)
}

prop_compose! {
    fn items()(
        (slot, count, damage, stackable, opaque) in any::<(u32, u32, u32, bool, bool)>(),
        (kind, name, lore) in (text(), text(), vec(text(), 0..3)),
        enchantments in vec((text(), any::<u32>()), 0..3),
        potion in option::of((text(), text())),
        dye in option::of([0.0..1.0, 0.0..1.0, 0.0..1.0]),
    ) -> Item {
        let mut item = Item::new(slot, kind, count);
        (item.damage, item.stackable, item.opaque) = (damage, stackable, opaque);
        (item.name, item.lore, item.dye) = (name, lore, dye);
        item.enchantments = enchantments.into_iter().map(|(kind, level)| Enchantment { kind, level }).collect();
        item.potion = potion.map(|(effect, delivery)| Potion { effect, delivery });
        item
    }
}

prop_compose! {
    fn records()(
        (kind, name, id, owner_name) in (text(), text(), text(), text()),
        health in any::<(f64, f64)>(),
        looks in any::<(Option<i32>, Option<i32>, Option<i32>)>(),
        orders in prop_oneof![
            Just(Orders::Follow),
            Just(Orders::Roam),
            (text(), any::<([i32; 3], u32)>())
                .prop_map(|(dimension, (home, radius))| Orders::Patrol(Post { dimension, home, radius })),
        ],
        items in vec(items(), 0..6),
    ) -> Record {
        let mut record = Record::new(kind);
        (record.name, record.orders, record.items) = (name, orders, items);
        record.owner = Owner { id, name: owner_name };
        (record.health, record.max_health) = health;
        (record.variant, record.mark_variant, record.skin) = looks;
        record
    }
}

/// Wraps any payload with a true checksum, so that it reaches the field decoder.
fn sealed(payload: &[u8]) -> String {
    format!(
        "fc1.{}.{}",
        BASE64.encode(checksum(payload).to_be_bytes()),
        BASE64.encode(payload)
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn records_round_trip(record in records()) {
        let text = record.encode();
        prop_assert!(text.is_ascii());
        prop_assert_eq!(Record::decode(text), Ok(record));
    }

    #[test]
    fn arbitrary_bytes_are_refused(bytes in vec(any::<u8>(), 0..200)) {
        prop_assert!(Record::decode(&bytes).is_err());
        prop_assert!(Record::decode([b"fc1.", &bytes[..]].concat()).is_err());
    }

    #[test]
    fn a_forged_payload_is_refused_or_is_a_record(edits in vec(any::<(prop::sample::Index, u8)>(), 1..6)) {
        let mut payload = BASE64.decode(FIXTURE.trim().rsplit('.').next().unwrap()).unwrap();
        for (at, byte) in edits {
            *at.get_mut(&mut payload) = byte;
        }
        match Record::decode(sealed(&payload)) {
            Ok(record) => prop_assert!(Record::decode(record.encode()).is_ok()),
            Err(error) => prop_assert_eq!(error, DecodeError::Damaged),
        }
    }

    #[test]
    fn parts_fit_and_join(text in "\\PC{0,60}", limit in 0..20usize) {
        let parts: Vec<_> = split(&text, limit).collect();
        prop_assert!(parts.iter().all(|part| (1..=limit.max(4)).contains(&part.len())));
        prop_assert_eq!(parts.concat(), text);
    }
}

#[test]
fn a_claimed_length_beyond_the_input_is_refused() {
    let mut payload = BASE64
        .decode(Record::new("a").encode().rsplit('.').next().unwrap())
        .unwrap();
    payload.pop();
    payload.extend([0xff, 0xff, 0xff, 0xff, 0x0f]);
    assert_eq!(Record::decode(sealed(&payload)), Err(DecodeError::Damaged));
}
