// Only the calls that nobody can avoid: each position and each unit's health once in five ticks, and
// one impulse a mover each tick. It knows the battle's mobs from the start, and none of them dies.

import { system, world } from "@minecraft/server";

import { Mob, index, survey } from "./field.js";
import { STRAFE_RANGE } from "./strafe.js";

function start() {
  const dimension = world.getDimension("minecraft:overworld");
  const units = dimension.getEntities({ type: "bench:archer" }).map((entity) => new Mob(entity));
  const enemies = dimension.getEntities({ families: ["monster"] }).map((entity) => new Mob(entity));
  const healths = units.map((unit) => unit.entity.getComponent("minecraft:health"));
  let tick = 0;
  system.runInterval(() => {
    tick++;
    for (let i = tick % 5; i < enemies.length; i += 5) enemies[i].locate();
    if (tick % 5 === 1) index(enemies);
    for (let i = tick % 5; i < units.length; i += 5) {
      const unit = units[i];
      unit.locate();
      unit.steer(healths[i]?.currentValue ? survey(unit, STRAFE_RANGE) : undefined, tick);
    }
    for (const unit of units) {
      if (unit.moving) unit.entity.applyImpulse(unit.impulse);
    }
  }, 1);
}

world.afterEvents.worldLoad.subscribe(() => system.runTimeout(start, 1));
