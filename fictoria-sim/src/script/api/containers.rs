//! An entity's inventory and a player's equipment.

use super::Call;
use crate::script::value::{Reply, Slot, Target, Val, throw};
use crate::world::entity::Id;
use crate::world::items::{Item, SLOTS, stow};

fn owner(c: &Call, container: &Target) -> Reply<Id> {
    let Target::Entity(held) = container else {
        return Val::expected("a Container");
    };
    c.check(held).or_else(|_| {
        throw(
            "InvalidContainerError",
            "the container's entity is no longer valid",
        )
    })
}

fn slots<'a>(c: &'a mut Call) -> Reply<&'a mut [Option<Item>]> {
    let id = owner(c, c.this)?;
    Ok(&mut c.world[id].inventory)
}

/// A container's entity, and a slot that it has.
fn place(c: &Call, container: &Target, slot: &Val) -> Reply<(Id, usize)> {
    let (id, slot) = (owner(c, container)?, slot.number()?);
    let size = c.world[id].inventory.len();
    if (0.0..size as f64).contains(&slot) {
        Ok((id, slot as usize))
    } else {
        throw("Error", format!("there is no slot {slot} among {size}"))
    }
}

fn first_argument_slot<'a>(c: &'a mut Call) -> Reply<&'a mut Option<Item>> {
    let (id, slot) = place(c, c.this, c.arg(0))?;
    Ok(&mut c.world[id].inventory[slot])
}

/// The slot that `this` is.
pub(super) fn slot_of<'a>(c: &'a mut Call) -> Reply<&'a mut Option<Item>> {
    let Target::Slot(held, slot) = c.this else {
        return Val::expected("a ContainerSlot");
    };
    let id = c.check(held).or_else(|_| {
        throw(
            "InvalidContainerSlotError",
            "the slot's entity is no longer valid",
        )
    })?;
    Ok(match *slot {
        Slot::Carried(index) => &mut c.world[id].inventory[index],
        Slot::Worn(index) => c.world[id].equipped(index),
    })
}

pub(super) fn worn(name: &Val) -> Reply<usize> {
    let name = name.text()?;
    SLOTS
        .iter()
        .position(|names| names[0] == name)
        .map_or_else(|| Val::expected("an EquipmentSlot"), Ok)
}

/// The slots that hold a stack like the first argument, whatever its amount.
fn matching(c: &mut Call) -> Reply<Vec<usize>> {
    let wanted = c.arg(0).item()?;
    let alike = |item: &Item| item.kind.id == wanted.kind.id && item.data == wanted.data;
    Ok(slots(c)?
        .iter()
        .enumerate()
        .filter(|(_, slot)| slot.as_ref().is_some_and(alike))
        .map(|(index, _)| index)
        .collect())
}

members! { |c|
    "Container.size" => slots(c)?.len();
    "Container.emptySlotsCount" => slots(c)?.iter().filter(|slot| slot.is_none()).count();
    "Container.firstEmptySlot" => slots(c)?.iter().position(Option::is_none);
    "Container.firstItem" => slots(c)?.iter().position(Option::is_some);
    "Container.contains" => !matching(c)?.is_empty();
    "Container.find" => matching(c)?.first().copied();
    "Container.findLast" => matching(c)?.pop();
    "Container.clearAll" => slots(c)?.fill(None);
    "Container.getItem" => first_argument_slot(c)?.clone();
    "Container.setItem" => *first_argument_slot(c)? = c.arg(1).maybe(Val::item)?;
    "Container.getSlot" => Val::object("ContainerSlot", Target::Slot(c.held()?.clone(), Slot::Carried(place(c, c.this, c.arg(0))?.1)));
    "Container.addItem" | "Entity.addItem" => {
        let item = c.arg(0).item()?;
        stow(slots(c)?, item)
    };
    "Container.moveItem" | "Container.swapItems" => {
        let ((from, a), (to, b)) = (place(c, c.this, c.arg(0))?, place(c, c.arg(2).target()?, c.arg(1))?);
        let moving = c.world[from].inventory[a].take();
        let there = &mut c.world[to].inventory[b..=b];
        let left = if c.member.name == "swapItems" { std::mem::replace(&mut there[0], moving) } else { moving.and_then(|item| stow(there, item)) };
        if left.is_some() {
            c.world[from].inventory[a] = left;
        }
    };
    "Container.transferItem" => {
        let ((from, slot), to) = (place(c, c.this, c.arg(0))?, owner(c, c.arg(1).target()?)?);
        let left = c.world[from].inventory[slot].take().and_then(|item| stow(&mut c.world[to].inventory, item));
        if left.is_some() {
            c.world[from].inventory[slot].clone_from(&left);
        }
        left
    };

    "ContainerSlot.hasItem" => slot_of(c)?.is_some();
    "ContainerSlot.getItem" => slot_of(c)?.clone();
    "ContainerSlot.setItem" => *slot_of(c)? = c.arg(0).maybe(Val::item)?;

    "EntityEquippableComponent.getEquipment" => {
        let slot = worn(c.arg(0))?;
        c.entity()?.equipped(slot).clone()
    };
    "EntityEquippableComponent.setEquipment" => {
        let (slot, item) = (worn(c.arg(0))?, c.arg(1).maybe(Val::item)?);
        *c.entity()?.equipped(slot) = item;
        true
    };
    "EntityEquippableComponent.getEquipmentSlot" => Val::object("ContainerSlot", Target::Slot(c.held()?.clone(), Slot::Worn(worn(c.arg(0))?)));
}
