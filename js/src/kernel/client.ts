// One view's side of the game: what is shown, what is picked up, and what has been asked for.
// It draws nothing, and it knows no rule: each scene says what is legal.

import type * as wire from "../wire";
import { BackgroundRequests } from "./background";
import { Connection, type Link, PATIENCE_MS } from "./connection";
import { isDeal, Playback } from "./playback";
import { Preferences, type Sort } from "./preferences";
import { BrowserCopy } from "./storage";

const STORAGE_CHECK_MS = 1000;
const ASLEEP = "This table is resting, since newer ones show the same game. Click it to play here.";

export class Client {
  selected?: wire.HeldTile;
  hint?: wire.Hint;
  /** The tile that Python has been asked to lay. */
  sent?: string;
  /** With several people, the turn for which Show my tiles was pressed in this view. */
  uncoveredTurn?: string;
  readonly preferences = new Preferences(() => this.snapshot.isSaved);
  readonly copy: BrowserCopy;
  readonly choices: wire.Choices;
  /** What the person has pressed, and Python has yet to answer. */
  private readonly asking = new Set<wire.Request["action"]>();
  /** What to tell the person in place of the prompt, such as why a move was refused. */
  private said?: string;
  private screen: number;
  /** Presses of D that came while a draw was on its way. */
  private drawsOwed = 0;
  /** The last tile laid in this view, and the scene that it leads to. */
  private laid?: { serial: number; tile: string };
  /** The decision that does not wait for the coach: it was good, kept, or made with no coach. */
  private kept?: number | null;
  private isCoached: boolean;
  /** Whether the scene was last drawn without its result, because the coach was waited for. */
  private isResultOwed: boolean;
  /** The step of a review or replay that is on its way. */
  private wanted?: wire.SeekRequest;
  private readonly background: BackgroundRequests;
  private readonly connection: Connection;
  private readonly playback: Playback;

  /** `onChange` gets the scenes that have come on since it was last called. */
  constructor(
    link: Link,
    private readonly onChange: (scenes?: wire.Scene[]) => void,
    signal: AbortSignal,
  ) {
    const listener = {
      snapshot: () => this.receive(),
      copy: (copy: wire.Copy) => this.copy.receive(copy),
      overdue: () => onChange(),
    };
    this.choices = link.choices;
    this.connection = new Connection(link, listener, signal);
    this.background = new BackgroundRequests(this.connection, () => {
      this.goOn(); // it may have been waiting for the coach
      onChange();
      this.catchUp();
    });
    this.screen = this.snapshot.screen;
    this.isCoached = this.snapshot.live?.isCoached === true;
    this.playback = new Playback(
      this.opening,
      () => this.preferences.slowness,
      (due) => this.show(due),
      signal,
      () => this.awaitsCoach,
    );
    this.copy = new BrowserCopy(
      (request) => this.connection.ask(request),
      () => onChange(),
    );
    this.copy.sync();
    this.playback.play(this.snapshot.scenes);
    this.isResultOwed = this.hidesResult;
    this.catchUp();

    // A page gets no event when its own script, or the browser, empties the store.
    const timer = setInterval(() => this.checkStorage(), STORAGE_CHECK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    window.addEventListener("storage", () => this.checkStorage(), { signal });
  }

  get snapshot(): wire.Snapshot {
    return this.connection.snapshot;
  }

  get scene(): wire.Scene {
    return this.seen(this.playback.shown);
  }

  get isBusy(): boolean {
    const { isSettled, isBehind } = this.snapshot;
    const isWaiting = this.asking.size > 0 || this.wanted !== undefined || !this.copy.isReady;
    return isWaiting || this.playback.isPlaying || this.awaitsCoach || !isSettled || isBehind;
  }

  get isOverdue(): boolean {
    return this.connection.isOverdue;
  }

  /**
   * Whether the scene on show is a decision that the coach has yet to grade, or has objected to.
   * Nothing that follows the move is shown meanwhile, since it may still be taken back.
   */
  get awaitsCoach(): boolean {
    const { serial } = this.playback.shown;
    if (serial !== this.snapshot.live?.decision || serial === this.kept) return false;
    return !this.background.replyAbout("grade", serial) || this.advice()?.isGood === false;
  }

  /** The coach's words on a mistake, until the move is kept or taken back. */
  get objection(): wire.Advice | undefined {
    return this.awaitsCoach ? this.advice() : undefined;
  }

  /** Whether the table is waiting for the person to keep a mistake or take it back. */
  get isPaused(): boolean {
    return this.objection !== undefined && !this.asking.size;
  }

  /** The tile of the move that the coach speaks of, if it was laid in this view. */
  get judgedTile(): string | undefined {
    return this.laid?.serial === this.snapshot.live?.decision ? this.laid?.tile : undefined;
  }

  /** Whether Undo can be pressed. It does not wait for the computer's moves to be shown. */
  get mayUndo(): boolean {
    const { live, isSettled, isBehind } = this.snapshot;
    return !!live?.canUndo && isSettled && !isBehind && !this.asking.size && this.copy.isReady;
  }

  get remark(): string | undefined {
    if (this.isOverdue && this.isBusy) return this.connection.whyWaiting;
    return this.snapshot.isAsleep ? ASLEEP : (this.said ?? this.hint?.words);
  }

  /** The end that the hint names, unless another tile than its own is picked up. */
  get hintedEnd(): wire.End | null | undefined {
    const mark = this.hint?.mark ?? this.snapshot.study?.suggestion;
    return this.selected && this.selected.tile !== mark?.tile ? undefined : mark?.end;
  }

  /** The step of a review or replay that is on show, or on its way. */
  get step(): number {
    return this.wanted?.step ?? this.snapshot.study?.step ?? 0;
  }

  held(tile: string): wire.HeldTile | undefined {
    return this.scene.hand.find((held) => held.tile === tile);
  }

  /** Goes back to the deal, if the match is new, so that it and the opening are seen. */
  showDeal(): boolean {
    const { scenes, live } = this.snapshot;
    const first = scenes[0] as wire.Scene;
    if (!live || live.canUndo || !isDeal(first) || !this.preferences.slowness) return false;
    this.playback.jumpTo(first);
    this.playback.play(scenes);
    return true;
  }

  /** Shows at once the moves that are waiting. Returns whether there were any. */
  skip(): boolean {
    if (!this.playback.isPlaying || this.awaitsCoach) return false;
    this.playback.skip();
    return true;
  }

  arrange(tiles: string[]): void {
    this.preferences.arrange(this.scene, tiles);
    this.onChange();
  }

  sort(by: Sort): void {
    this.preferences.set("sort", by);
    this.arrange([]);
  }

  tap(tile: string): void {
    if (this.isPaused) {
      this.keepMove();
      return;
    }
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
    if (this.isBusy || !this.mayAct) return;
    this.sent = tile;
    this.laid = { serial: this.scene.serial + 1, tile };
    this.move(end ? `${tile}@${end}` : tile);
  }

  move(move: string): void {
    if (this.mayAct) void this.ask({ action: "move", move, serial: this.scene.serial });
  }

  askOfScene(action: wire.SceneRequest["action"]): void {
    if (this.mayAct) void this.ask({ action, serial: this.scene.serial });
  }

  takeBack(): void {
    this.askAtOnce({ action: "takeBack", serial: this.latest.serial });
  }

  keepMove(): void {
    this.kept = this.snapshot.live?.decision;
    this.goOn();
    this.cancel();
  }

  /** Makes Quick play's move. If another view has made it first, that is no error to show. */
  moveUnasked(move: string): void {
    void this.send({ action: "move", move, serial: this.scene.serial }, { isQuiet: true });
  }

  undo(): void {
    const { serial } = this.latest;
    if (this.awaitsCoach) this.takeBack();
    else if (this.mayUndo || (this.snapshot.live && !this.isBusy))
      void this.send({ action: "undo", serial, skipsForced: this.preferences.isQuick });
  }

  uncover(): void {
    this.uncoveredTurn = this.snapshot.uncovered?.turn;
    this.cancel();
  }

  cover(): void {
    if (!this.uncoveredTurn) return;
    this.uncoveredTurn = undefined;
    this.cancel();
  }

  playAgain(): void {
    const settings = this.snapshot.live?.settings;
    if (settings) void this.ask({ action: "new", serial: this.scene.serial, settings });
  }

  /** Deals a new match. Returns Python's refusal, if any, or null for a second press. */
  async deal(settings: wire.Settings): Promise<string | null | undefined> {
    if (this.asking.has("new")) return null;
    if (this.asking.size || !this.snapshot.isSettled) {
      // The computer is still moving, and the request must name the scene that it ends on.
      this.asking.add("new");
      await this.connection.ask({ action: "refresh" });
    }
    return this.send({ action: "new", serial: this.latest.serial, settings }, { isQuiet: true });
  }

  /** Sends a request even while moves are being shown, unless the same one is on its way. */
  askAtOnce(request: wire.Request): void {
    if (this.asking.has(request.action)) return;
    this.wanted = undefined;
    void this.send(request);
  }

  /** Draws a tile. A press before the last one's answer still counts, if no tile fits by then. */
  drawByKey(): void {
    if (this.isBusy && this.scene.canDraw) this.drawsOwed += 1;
    else this.move("draw");
  }

  /** Puts back a tile that was picked up, and says `why` if that was not what the person meant. */
  cancel(why?: string): void {
    this.selected = this.hint = undefined;
    this.said = why;
    this.onChange();
  }

  wake(): void {
    if (this.snapshot.isAsleep) this.askAtOnce({ action: "wake" });
  }

  /** Sends a request unless the table is busy, so that ten quick clicks make one move. */
  async ask(request: wire.Request): Promise<void> {
    if (!this.isBusy) await this.send(request);
  }

  /** For a dialog, which shows the reply itself. While that is overdue, `body` says why. */
  query(request: wire.Request, body?: HTMLElement): Promise<wire.Reply> {
    const timer = setInterval(() => {
      if (!body?.isConnected) clearInterval(timer);
      else if (this.isOverdue) body.textContent = this.connection.whyWaiting;
    }, PATIENCE_MS);
    return this.connection.ask(request).finally(() => clearInterval(timer));
  }

  /** Goes to a step of a review or replay. Of quick changes, the last is the one that counts. */
  async seek(
    step: number,
    reveal = this.wanted?.reveal ?? this.snapshot.study?.reveal,
  ): Promise<void> {
    const { study } = this.snapshot;
    if (!study || this.asking.size) return;
    const isOnItsWay = this.wanted !== undefined;
    const within = Math.min(Math.max(step, 0), study.lastStep);
    this.wanted = { action: "seek", step: within, reveal: reveal ?? false };
    this.onChange();
    if (isOnItsWay) return;
    for (let asked: wire.SeekRequest | undefined; this.wanted && asked !== this.wanted; ) {
      asked = this.wanted;
      await this.connection.ask(asked);
    }
    this.wanted = undefined;
    this.onChange();
  }

  /** Returns the odds for the scene on show. Python works them out only when this asks. */
  odds(): wire.OddsRow[] {
    if (this.awaitsCoach) return []; // if the move has ended the round, they show every hand
    const odds = this.background.replyAbout("odds", this.latest.serial)?.odds;
    return odds?.find(({ serial }) => serial === this.scene.serial)?.rows ?? [];
  }

  /** Returns the coach's grade of the last decision, once it has come. */
  advice(): wire.Advice | undefined {
    const decision = this.snapshot.live?.decision ?? null;
    if (decision === null) this.background.forget("grade");
    const advice =
      decision === null ? undefined : this.background.replyAbout("grade", decision)?.advice;
    return advice?.decision === decision ? advice : undefined;
  }

  /** Returns the wins and losses against this level, once the finished match is saved. */
  record(): string {
    return (
      (this.snapshot.isSettled && this.background.replyAbout("record", this.latest.serial)?.said) ||
      ""
    );
  }

  /** Returns the count of each round before the one on show, once Python has sent them. */
  counts(): wire.Count[] {
    const { match, round } = this.scene;
    const counts = this.background.replyAbout("counts", [
      match,
      this.snapshot.earlierGains,
    ])?.counts;
    return counts?.filter((count) => count.round < round) ?? [];
  }

  private get hidesResult(): boolean {
    return this.snapshot.beforeResult !== null && this.awaitsCoach;
  }

  /** The scene to begin at: the latest, unless a decision may have to wait for the coach. */
  private get opening(): wire.Scene {
    const { scenes, live } = this.snapshot;
    const isOpen = live?.decision !== this.kept;
    return scenes.find(({ serial }) => isOpen && serial === live?.decision) ?? this.latest;
  }

  private get mayAct(): boolean {
    return this.snapshot.live !== null && !this.scene.isCovered;
  }

  private get latest(): wire.Scene {
    return this.snapshot.scenes.at(-1) as wire.Scene;
  }

  /** Returns the scene without a result that must wait, or with its hand if that is uncovered. */
  private seen(scene: wire.Scene): wire.Scene {
    const { uncovered, beforeResult } = this.snapshot;
    if (beforeResult?.serial === scene.serial && this.awaitsCoach) return beforeResult;
    const isShown = uncovered && uncovered.turn === this.uncoveredTurn;
    return isShown && uncovered.scene.serial === scene.serial ? uncovered.scene : scene;
  }

  /** Sends a request and returns its error, if any, which the table shows unless `isQuiet`. */
  private async send(request: wire.Request, { isQuiet = false } = {}): Promise<string | undefined> {
    this.asking.add(request.action);
    const reply = this.connection.ask(request);
    this.cancel();
    const { error, said, hint } = await reply;
    this.asking.delete(request.action);
    this.sent = undefined;
    this.said = isQuiet ? undefined : (error ?? said);
    this.hint = this.scene.isCovered ? undefined : hint;
    this.drawsOwed = this.scene.canDraw && !error ? this.drawsOwed : 0;
    if (this.drawsOwed && !this.isBusy) {
      this.drawsOwed -= 1;
      this.drawByKey();
    }
    this.onChange();
    return error;
  }

  private receive(): void {
    const { screen, scenes, isBehind, live } = this.snapshot;
    if (live && !live.isWhatIf) {
      if (live.isCoached && !this.isCoached) this.kept = live.decision;
      this.isCoached = live.isCoached;
    }
    const [serial, isNewScreen] = [this.scene.serial, screen !== this.screen];
    this.screen = screen;
    if (this.snapshot.uncovered?.turn !== this.uncoveredTurn) {
      if (this.uncoveredTurn) this.selected = this.said = this.hint = undefined;
      this.uncoveredTurn = undefined;
    }
    if (isNewScreen || isBehind) this.playback.jumpTo(this.opening);
    this.playback.play(scenes);
    this.goOn();
    if (!isNewScreen && this.scene.serial === serial) this.onChange();
    this.catchUp();
  }

  /** Shows what was waiting for the coach, if it need wait no longer. */
  private goOn(): void {
    const decision = this.snapshot.live?.decision ?? Infinity;
    if (this.playback.shown.serial >= decision && !this.awaitsCoach) this.kept = decision;
    if (this.isResultOwed && !this.hidesResult) this.show([this.playback.shown]);
    this.playback.advance();
  }

  /** Asks Python for what it does only on request: a snapshot left out, or more of a review. */
  private catchUp(): void {
    const { isBehind, study } = this.snapshot;
    if (isBehind) this.background.ask("refresh");
    if (study && study.progress < 1 && !this.said)
      this.background.ask("assess", ({ error }) => {
        if (this.snapshot.study) this.said = error;
      });
  }

  private checkStorage(): void {
    if (this.snapshot.isAsleep || this.snapshot.isBehind) return;
    const { isCurrent, trouble } = this.copy;
    this.copy.sync();
    if (isCurrent !== this.copy.isCurrent || trouble !== this.copy.trouble) this.onChange();
  }

  private show(scenes: wire.Scene[]): void {
    this.selected = this.said = this.hint = undefined;
    this.isResultOwed = this.hidesResult;
    this.onChange(scenes.map((scene) => this.seen(scene)));
  }
}
