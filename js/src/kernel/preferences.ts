// How this person likes to play, and the order of their tiles. The browser remembers both.

import { halvesOf } from "../felt/tile";
import type { HeldTile, Scene } from "../wire";
import { PACES } from "./playback";
import { store, stored } from "./storage";

export const SORTS = ["number", "weight"] as const;
export type Sort = (typeof SORTS)[number];

const PREFIX = "dominoes-widget-";
const ORDERS_KEY = `${PREFIX}hands`;
const MOST_ORDERS = 12;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Preferences {
  /** What was chosen here and could not be stored. */
  private readonly unstored = new Map<string, string>();

  /** `mayStore` is false at a table that was told to store nothing. */
  constructor(private readonly mayStore: () => boolean) {}

  get pace(): string {
    const chosen = this.get("pace");
    return Object.keys(PACES).find((name) => name === chosen) ?? "normal";
  }

  /** What the pace multiplies a pause by. */
  get slowness(): number {
    return PACES[this.pace] ?? 1;
  }

  /** What the time of a motion is multiplied by: 0 if nothing is to move. */
  get motion(): number {
    return reducedMotion.matches ? 0 : this.slowness;
  }

  get isQuick(): boolean {
    return this.get("quick-play") === "true";
  }

  get hasSound(): boolean {
    return this.get("sound") === "true";
  }

  /** Returns true the first time that it is asked in this browser, or tab if nothing is stored. */
  isFirstTime(name: "full-screen-hint"): boolean {
    try {
      const isFirst = this.storage.getItem(PREFIX + name) === null;
      this.storage.setItem(PREFIX + name, "shown");
      return isFirst;
    } catch {
      return false; // storage is forbidden, so it would be the first time at every table
    }
  }

  set(name: "pace" | "quick-play" | "sound" | "sort", value: string | boolean): void {
    this.unstored.set(name, `${value}`);
    if (this.mayStore() && !store(PREFIX + name, `${value}`)) this.unstored.delete(name);
  }

  /** Returns the hand sorted, or as it was arranged, with later tiles in the order drawn. */
  handOf(scene: Scene): HeldTile[] {
    const line = this.orders.find((each) => each.startsWith(nameOf(scene))) ?? "";
    const order = line.split(" ");
    const isArranged = Boolean(order[1]);
    const place = ({ tile, drawn }: HeldTile) =>
      order.includes(tile) ? order.indexOf(tile) : order.length + (isArranged ? drawn : 0);
    const isByWeight = this.get("sort") === "weight";
    const weight = ({ tile }: HeldTile) =>
      isByWeight ? halvesOf(tile).reduce((a, b) => a + b) : 0;
    return [...scene.hand].sort((a, b) => place(a) - place(b) || weight(b) - weight(a));
  }

  /** Remembers an order for this hand. With no `tiles`, the hand is sorted again. */
  arrange(scene: Scene, tiles: string[]): void {
    const others = this.orders.filter((each) => !each.startsWith(nameOf(scene)));
    const text = [nameOf(scene) + tiles.join(" "), ...others].slice(0, MOST_ORDERS).join("\n");
    try {
      this.storage.setItem(ORDERS_KEY, text);
      this.unstored.delete(ORDERS_KEY);
    } catch {
      this.unstored.set(ORDERS_KEY, text);
    }
  }

  private get(name: string): string | null {
    return this.unstored.get(name) ?? stored(PREFIX + name);
  }

  /** The browser's store, or the tab's if this table was told to store nothing. */
  private get storage(): Storage {
    return this.mayStore() ? localStorage : sessionStorage;
  }

  /** A line for each of the latest hands that were arranged: its name, and its tiles. */
  private get orders(): string[] {
    try {
      return (this.unstored.get(ORDERS_KEY) ?? this.storage.getItem(ORDERS_KEY))?.split("\n") ?? [];
    } catch {
      return []; // storage is forbidden, and nothing has been arranged
    }
  }
}

function nameOf({ match, round, seats }: Scene): string {
  return `${match}/${round}/${seats[0]?.number} `;
}
