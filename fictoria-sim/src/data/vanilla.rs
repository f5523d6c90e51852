//! The vanilla entities that the model brings along, stated in the format that packs use.

use std::sync::{Arc, LazyLock};

use super::Definition;

macro_rules! files {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../../vanilla/", $name, ".json")))),*]
    };
}

pub(crate) static DEFINITIONS: LazyLock<Vec<Arc<Definition>>> = LazyLock::new(|| {
    let files = files!(
        "armor_stand" "arrow" "cow" "creeper" "enderman" "husk" "iron_golem" "item" "pig" "piglin" "pillager" "player" "ravager" "sheep"
        "skeleton" "snowball" "spider" "villager_v2" "vindicator" "warden" "wolf" "zombie" "zombie_pigman"
    );
    files
        .iter()
        .map(|(name, text)| {
            Arc::new(Definition::parse(name, text).expect("the built-in entities are valid"))
        })
        .collect()
});
