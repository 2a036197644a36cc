// One view's side of the game: what is shown, what is picked up, and what has been asked for.
// It draws nothing, and it knows no rule: each scene says what is legal.

import type { AnyModel } from "@anywidget/types";
import { Connection, type Traits } from "./connection";
import { PACES, Playback } from "./playback";
import type { End, HeldTile, Hint, Menu, OddsRow, Scene, Table, Wish } from "./protocol";
import { BrowserCopy, store, stored } from "./storage";

const PACE_KEY = "dominoes-widget-pace";
const WAITING =
  "Waiting for Python. If a cell is running, let it finish or interrupt it. " +
  "If the kernel has stopped or restarted, run this cell again.";
const ASLEEP = "This table is resting, since newer ones show the same game. Click it to play here.";

export class Game {
  selected?: HeldTile;
  hint?: Hint;
  /** The tile that Python has been asked to lay. */
  sent?: string;
  odds: OddsRow[] = [];
  private said?: string;
  private isAsking = false;
  private drawsOwed = 0;
  private oddsSerial = 0;
  private readonly connection: Connection;
  private readonly playback: Playback;
  private readonly copy: BrowserCopy;

  /** `onChange` gets the scenes that have come on since it was last called. */
  constructor(
    model: AnyModel<Traits>,
    private readonly onChange: (scenes?: Scene[]) => void,
    signal: AbortSignal,
  ) {
    const overdue = () => onChange();
    this.connection = new Connection(model, { table: () => this.receive(), overdue }, signal);
    this.playback = new Playback(
      this.table.scenes.at(-1) as Scene,
      (due) => this.show(due),
      signal,
    );
    const pace = stored(PACE_KEY);
    if (pace && Object.hasOwn(PACES, pace)) this.playback.pace = pace;
    this.copy = new BrowserCopy(
      () => this.table,
      (copy) => this.connection.ask({ action: "offer", copy }, this.scene.serial),
      () => onChange(),
    );
    this.copy.sync();
    const onStorage = ({ key }: StorageEvent) => key === this.table.saving?.key && this.copy.sync();
    window.addEventListener("storage", onStorage, { signal });
  }

  get menu(): Menu {
    return this.connection.menu;
  }

  get table(): Table {
    return this.connection.table;
  }

  get scene(): Scene {
    return this.playback.shown;
  }

  get browserTrouble(): string | null {
    return this.copy.trouble;
  }

  get isBusy(): boolean {
    return this.isAsking || this.playback.isPlaying || !this.table.settled || !this.copy.isReady;
  }

  get remark(): string | undefined {
    if (this.connection.isOverdue) return WAITING;
    return this.table.asleep ? ASLEEP : (this.said ?? this.hint?.words);
  }

  get pace(): string {
    return this.playback.pace;
  }

  set pace(pace: string) {
    this.playback.pace = pace;
    if (this.table.saving) store(PACE_KEY, pace);
  }

  held(tile: string): HeldTile | undefined {
    return this.scene.hand.find((held) => held.tile === tile);
  }

  tap(tile: string): void {
    const held = this.held(tile);
    if (!held || this.isBusy) return;
    if (held.ends.length === 1) {
      this.lay(tile, held.ends[0]);
      return;
    }
    this.selected = held.ends.length && this.selected?.tile !== tile ? held : undefined;
    this.said = this.selected ? `${tile} fits both ends: choose one.` : (held.why ?? undefined);
    this.onChange();
  }

  choose(end: End): void {
    if (this.selected) this.lay(this.selected.tile, end);
  }

  lay(tile: string, end?: End | null): void {
    if (this.isBusy) return;
    this.sent = tile;
    void this.ask({ action: "move", move: end ? `${tile}@${end}` : tile });
  }

  /** A D that comes before the last one's answer still counts, if drawing is still allowed. */
  drawByKey(): void {
    if (this.isBusy && this.scene.canDraw) this.drawsOwed += 1;
    else void this.ask({ action: "move", move: "draw" });
  }

  cancel(): void {
    this.selected = this.said = this.hint = undefined;
    this.onChange();
  }

  wake(): void {
    if (this.table.asleep) void this.ask({ action: "offer", copy: null });
  }

  /** Ignored while busy, so that ten quick clicks make one move. */
  async ask(wish: Wish): Promise<void> {
    if (this.isBusy) return;
    this.isAsking = true;
    const reply = this.connection.ask(wish, this.scene.serial);
    this.cancel();
    const { error, hint } = await reply;
    this.isAsking = false;
    this.sent = undefined;
    this.said = error;
    this.hint = hint;
    this.drawsOwed = this.scene.canDraw && !error ? this.drawsOwed : 0;
    if (this.drawsOwed && !this.isBusy) {
      this.drawsOwed -= 1;
      this.drawByKey();
    }
    this.onChange();
  }

  /** Odds are worked out only while someone looks at them. */
  async refreshOdds(): Promise<void> {
    if (this.isBusy || this.table.asleep || this.oddsSerial === this.scene.serial) return;
    this.oddsSerial = this.scene.serial;
    this.odds = (await this.connection.ask({ action: "odds" }, this.scene.serial)).odds ?? [];
    this.onChange();
  }

  private receive(): void {
    const before = this.scene;
    this.copy.sync();
    this.playback.play(this.table.scenes);
    if (this.scene === before) this.onChange();
  }

  private show(scenes: Scene[]): void {
    this.selected = this.said = this.hint = undefined;
    this.onChange(scenes);
  }
}
