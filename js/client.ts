// One view's side of the game: what is shown, what is picked up, and what has been asked for.
// It draws nothing, and it knows no rule: each scene says what is legal.

import { Connection, type Link } from "./connection";
import { prefersStillness } from "./motion";
import { PACES, Playback } from "./playback";
import { BrowserCopy, store, stored } from "./storage";
import type * as wire from "./wire";

const PACE_KEY = "dominoes-widget-pace";
const STORAGE_CHECK_MS = 1000;
const IF_GONE = "If the kernel has stopped or restarted, run this cell again.";
const WAITING = `Waiting for Python. If a cell is running, let it finish. ${IF_GONE}`;
const THINKING = `Waiting for Python: the computer is still thinking. ${IF_GONE}`;
const ASLEEP = "This table is resting, since newer ones show the same game. Click it to play here.";

export class Client {
  selected?: wire.HeldTile;
  hint?: wire.Hint;
  /** The tile that Python has been asked to lay. */
  sent?: string;
  readonly copy: BrowserCopy;
  readonly menu: wire.Menu;
  private paceName = "normal";
  private said?: string;
  private screen: number;
  private isAsking = false;
  private drawsOwed = 0;
  private odds = new Map<number, wire.OddsRow[]>();
  private wanted?: wire.LookRequest;
  private readonly inBackground = new Set<string>();
  private readonly connection: Connection;
  private readonly playback: Playback;

  /** `onChange` gets the scenes that have come on since it was last called. */
  constructor(
    link: Link,
    private readonly onChange: (scenes?: wire.Scene[]) => void,
    signal: AbortSignal,
  ) {
    const listener = {
      table: () => this.receive(),
      copy: (copy: wire.Copy) => this.copy.receive(copy),
      overdue: () => onChange(),
    };
    this.menu = link.menu;
    this.connection = new Connection(link, listener, signal);
    this.screen = this.table.screen;
    const pace = () => (prefersStillness() ? 0 : (PACES[this.paceName] ?? 1));
    this.playback = new Playback(this.latest, pace, (due) => this.show(due), signal);
    const chosen = stored(PACE_KEY);
    if (chosen && Object.hasOwn(PACES, chosen)) this.paceName = chosen;
    this.copy = new BrowserCopy(
      (request) => this.connection.ask(request),
      () => onChange(),
    );
    this.copy.sync();
    this.catchUp();

    // A page gets no event when its own script, or the browser, empties the store.
    const timer = setInterval(() => this.checkStorage(), STORAGE_CHECK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    window.addEventListener("storage", () => this.checkStorage(), { signal });
  }

  get table(): wire.Table {
    return this.connection.table;
  }

  get scene(): wire.Scene {
    return this.playback.shown;
  }

  get isBusy(): boolean {
    const { isSettled, isBehind } = this.table;
    const isWaiting = this.isAsking || this.wanted !== undefined || !this.copy.isReady;
    return isWaiting || this.playback.isPlaying || !isSettled || isBehind;
  }

  get remark(): string | undefined {
    if (this.connection.isOverdue) return this.table.isSettled ? WAITING : THINKING;
    return this.table.isAsleep ? ASLEEP : (this.said ?? this.hint?.words);
  }

  get pace(): string {
    return this.paceName;
  }

  set pace(pace: string) {
    this.paceName = pace;
    if (this.table.isSaved) store(PACE_KEY, pace);
  }

  /** The step of a review or replay that is on show, or on its way. */
  get step(): number {
    return this.wanted?.step ?? this.table.study?.step ?? 0;
  }

  held(tile: string): wire.HeldTile | undefined {
    return this.scene.hand.find((held) => held.tile === tile);
  }

  tap(tile: string): void {
    const held = this.held(tile);
    if (!held || this.isBusy) return;
    if (held.ends.length === 1) {
      this.lay(tile, held.ends[0]);
      return;
    }
    const ends = held.ends.length === this.scene.ends.length && held.ends.length === 2;
    const choose = `${tile} fits ${ends ? "both" : held.ends.length} ends: choose one.`;
    this.selected = held.ends.length && this.selected?.tile !== tile ? held : undefined;
    this.said = this.selected ? choose : (held.why ?? undefined);
    this.onChange();
  }

  choose(end: wire.End): void {
    if (this.selected) this.lay(this.selected.tile, end);
  }

  lay(tile: string, end?: wire.End | null): void {
    if (this.isBusy || !this.table.live) return;
    this.sent = tile;
    this.move(end ? `${tile}@${end}` : tile);
  }

  move(move: string): void {
    if (this.table.live) void this.ask({ action: "move", move, serial: this.scene.serial });
  }

  askOfScene(action: wire.SceneRequest["action"]): void {
    if (this.table.live) void this.ask({ action, serial: this.scene.serial });
  }

  /** A D that comes before the last one's answer still counts, if drawing is still allowed. */
  drawByKey(): void {
    if (this.isBusy && this.scene.canDraw) this.drawsOwed += 1;
    else this.move("draw");
  }

  cancel(): void {
    this.selected = this.said = this.hint = undefined;
    this.onChange();
  }

  wake(): void {
    if (this.table.isAsleep) void this.ask({ action: "wake" });
  }

  /** Ignored while busy, so that ten quick clicks make one move. */
  async ask(request: wire.Request): Promise<void> {
    if (this.isBusy) return;
    this.isAsking = true;
    const reply = this.connection.ask(request);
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

  /** For a dialog, which shows the reply itself. */
  query(request: wire.Request): Promise<wire.Reply> {
    return this.connection.ask(request);
  }

  /** Goes to a step of a review or replay. Of quick changes, the last is the one that counts. */
  async look(
    step: number,
    reveal = this.wanted?.reveal ?? this.table.study?.reveal,
  ): Promise<void> {
    const { study } = this.table;
    if (!study) return;
    const isOnItsWay = this.wanted !== undefined;
    const within = Math.min(Math.max(step, 0), study.lastStep);
    this.wanted = { action: "look", step: within, reveal: reveal ?? false };
    this.onChange();
    if (isOnItsWay) return;
    for (let asked: wire.LookRequest | undefined; this.wanted && asked !== this.wanted; ) {
      asked = this.wanted;
      await this.connection.ask(asked);
    }
    this.wanted = undefined;
    this.onChange();
  }

  /** The odds of the scene on show. They are worked out only while someone looks at them. */
  oddsShown(): wire.OddsRow[] | undefined {
    const { screen, scene } = this;
    const rows = this.odds.get(scene.serial);
    if (rows || this.table.isAsleep) return rows;
    this.askInBackground("odds", ({ odds = [] }) => {
      if (screen !== this.screen) return;
      this.odds = new Map([[scene.serial, []]]); // so that a scene Python has left is asked once
      for (const { serial, rows } of odds) this.odds.set(serial, rows);
    });
    return undefined;
  }

  private get latest(): wire.Scene {
    return this.table.scenes.at(-1) as wire.Scene;
  }

  private receive(): void {
    const { screen, scenes, isBehind } = this.table;
    const [serial, isNewScreen] = [this.scene.serial, screen !== this.screen];
    this.screen = screen;
    if (isNewScreen) this.odds.clear();
    if (isNewScreen || isBehind) this.playback.jumpTo(this.latest);
    else this.playback.play(scenes);
    if (!isNewScreen && this.scene.serial === serial) this.onChange();
    this.catchUp();
  }

  /** Python has work that it does only when asked. */
  private catchUp(): void {
    const { isBehind, study } = this.table;
    if (isBehind) this.askInBackground("refresh", () => {});
    if (study && study.progress < 1 && !this.said)
      this.askInBackground("assess", ({ error }) => {
        if (this.table.study) this.said = error;
      });
  }

  private askInBackground(
    action: wire.PlainRequest["action"],
    onReply: (reply: wire.Reply) => void,
  ): void {
    if (this.inBackground.has(action)) return;
    this.inBackground.add(action);
    void this.connection.ask({ action }).then((reply) => {
      this.inBackground.delete(action);
      onReply(reply);
      this.onChange();
      this.catchUp();
    });
  }

  private checkStorage(): void {
    if (this.table.isAsleep || this.table.isBehind) return;
    const { isCurrent, trouble } = this.copy;
    this.copy.sync();
    if (isCurrent !== this.copy.isCurrent || trouble !== this.copy.trouble) this.onChange();
  }

  private show(scenes: wire.Scene[]): void {
    this.selected = this.said = this.hint = undefined;
    this.onChange(scenes);
  }
}
