// What a scenario's script is given.

import type { Entity, Player } from "@minecraft/server";

export interface Sim {
  /** The player who owns the friendly forces. */
  readonly player: Player;
  /** Lets ticks pass. */
  wait(ticks?: number): Promise<void>;
  /** The player uses the item in their selected slot on an entity. */
  interact(player: Player, entity: Entity): boolean;
  /** The living members of the friendly forces. */
  units(): Entity[];
  /** The living members of the hostile forces. */
  enemies(): Entity[];
  /** A mob's owner. */
  ownerOf(entity: Entity): Entity | undefined;
}
