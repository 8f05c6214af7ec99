// Nicer names, icons and habits for the places that are known. One that is not listed here is a brush all the same.
import * as icons from "lucide";

import type { Draft } from "../level/draft.js";
import type { Table } from "../text/keys.js";

export interface Known {
  label?: string;
  group?: string;
  icon?: icons.IconNode;
  ink?: string;
  hint?: string;
  /** The symbols to draw it with, if one is free. */
  symbols?: string;
  /** A cell has only one place of each layer. */
  layer?: "floor" | "thing";
  /**
   * Where a stroke must begin to go on with the selected table, and not to make a new one. By default, beside it. With
   * `always` it goes on with the latest, even if none is selected.
   */
  joins?: "never" | "on" | "beside" | "anywhere" | "always";
  /** Whether a stroke replaces the place: with all its cells, or with the last. */
  replaces?: "cells" | "cell";
  /** Whether a drag moves only the cell that it begins on. */
  isLoose?: boolean;
  /** The brush that naturally comes next. */
  next?: string;
  /** The tool that draws it, if it has no brush of its own in the palette. */
  drawnWith?: string;
  /** The keys of a new table. */
  starts?: (draft: Draft) => Table;
}

function newFlag(draft: Draft): string {
  const taken = draft.tables("switch").map(({ flag }) => flag);
  let number = 1;
  while (taken.includes(`flag${number}`)) number++;
  return `flag${number}`;
}

const belt = (way: string, symbols: string): Known => ({ label: `Belt ${way}`, symbols, layer: "floor", isLoose: true, drawnWith: "belt" });

export const KNOWN: Record<string, Known | undefined> = {
  "start.at": {
    label: "Start", group: "Task", icon: icons.User, ink: "body", layer: "thing", replaces: "cells",
    hint: "Click where the body begins. Drag to draw a larger body.",
  },
  "goal.at": {
    label: "Goal", group: "Task", icon: icons.Flag, ink: "goal", replaces: "cells",
    hint: "Click where the body must end. Drag for a larger goal.",
  },
  "item.at": { label: "Item", group: "Task", icon: icons.MapPin, ink: "key1", symbols: "ij", joins: "on" },
  "job.from": {
    label: "Job", group: "Task", icon: icons.PackagePlus, ink: "key2", symbols: "", joins: "never", replaces: "cells", next: "job.to",
    hint: "Click where a load is picked, and then where it is dropped.",
  },
  "job.to": {
    label: "Job drop", group: "Task", icon: icons.PackageCheck, ink: "key2", symbols: "", replaces: "cells", next: "job.from",
    hint: "Click where this job's load is dropped.",
  },
  "item.opens": { label: "Opens", group: "Locks", icon: icons.LockOpen, ink: "key1", symbols: "LN" },
  "ice.at": { label: "Ice", group: "Ground", icon: icons.Snowflake, ink: "trail", symbols: "~", layer: "floor", isLoose: true },
  "holes.at": { label: "Hole", group: "Ground", icon: icons.CircleDot, symbols: "_", layer: "floor", isLoose: true },
  "holes.crumbling": { label: "Crumbling", group: "Ground", icon: icons.Grip, symbols: ":", layer: "floor", isLoose: true },
  "belts.north": belt("north", "^"),
  "belts.east": belt("east", ">"),
  "belts.south": belt("south", "v"),
  "belts.west": belt("west", "<"),
  doors: { drawnWith: "door" },
  "fences.east": { drawnWith: "fence", isLoose: true },
  "fences.south": { drawnWith: "fence", isLoose: true },
  "zone.at": {
    label: "Zone", group: "Ground", icon: icons.SquareDashed, ink: "lane", symbols: "zy",
    hint: "Draw a zone, then give it a cost, a speed limit or a one-way rule in its form.",
    starts: () => ({ cost: 2 }),
  },
  "crates.at": { label: "Crate", group: "Things", icon: icons.Package, ink: "key1", symbols: "o", layer: "thing", isLoose: true },
  "goal.crates": {
    label: "Target", group: "Things", icon: icons.Target, ink: "goal", symbols: "x", isLoose: true,
    hint: "Each of these cells must end with a crate on it.",
  },
  "crates.slide": { label: "Slippery", group: "Things", icon: icons.Wind, ink: "trail", symbols: "/", isLoose: true },
  "piece.at": {
    label: "Piece", group: "Things", icon: icons.Puzzle, ink: "key2", symbols: "HIJKLMNRTUVWYZ", layer: "thing", joins: "on",
    hint: "Drag to draw a piece that the player may shift. Each stroke makes a new one.",
  },
  "piece.goal": { label: "Piece goal", group: "Things", icon: icons.Crosshair, ink: "key2", replaces: "cells" },
  "portal.from": {
    label: "Portal", group: "Things", icon: icons.Orbit, ink: "gate", symbols: "prt", joins: "never", replaces: "cells", next: "portal.to",
    hint: "Click the way in, and then the way out.",
  },
  "portal.to": {
    label: "Portal exit", group: "Things", icon: icons.LogOut, ink: "gate", symbols: "quw", replaces: "cells", next: "portal.from",
    hint: "Click where the portal leads.",
  },
  "switch.at": {
    label: "Switch", group: "Locks", icon: icons.ToggleRight, ink: "key3", symbols: "+hk", joins: "on",
    hint: "Click to place a switch. Then wire it to a barrier.",
    starts: (draft) => ({ flag: newFlag(draft) }),
  },
  "barrier.at": {
    label: "Barrier", group: "Locks", icon: icons.Construction, ink: "key3", symbols: "|IJ",
    hint: "Draw a barrier. Then wire a switch to it.",
  },
  "token.at": { label: "Token", group: "Locks", icon: icons.Coins, ink: "key1", symbols: "*", joins: "always", isLoose: true },
  "token.pays": { label: "Toll", group: "Locks", icon: icons.Ticket, ink: "key1", symbols: "=", isLoose: true },
  "guard.route": {
    label: "Guard", group: "Others", icon: icons.Eye, ink: "guard", joins: "anywhere",
    hint: "Click each corner of the route, or drag along it.",
  },
  "chaser.at": { label: "Chaser", group: "Others", icon: icons.Ghost, ink: "guard", symbols: "MW", layer: "thing", joins: "never", replaces: "cell" },
  "gate.at": {
    label: "Gate", group: "Others", icon: icons.Timer, ink: "gate", symbols: "%&",
    starts: () => ({ period: 4, closed: { from: 2, to: 3 } }),
  },
  "agent.start.at": {
    label: "Agent", group: "Others", icon: icons.Bot, ink: "body", symbols: "", joins: "never", replaces: "cell", next: "agent.goal.at",
    hint: "Click the start of a new agent, and then its goal. The level becomes a fleet.",
  },
  "agent.goal.at": {
    label: "Agent goal", group: "Others", icon: icons.Flag, ink: "body", symbols: "", replaces: "cells", next: "agent.start.at",
    hint: "Click where this agent must end.",
  },
};
