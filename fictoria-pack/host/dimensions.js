// The dimensions in which units may be.

import { world } from "@minecraft/server";

export function allDimensions() {
  return ["minecraft:overworld", "minecraft:nether", "minecraft:the_end"].map((id) => world.getDimension(id));
}
