// One table on the page: it puts the parts together and redraws them when the game changes.

import type { AnyModel } from "@anywidget/types";
import type { Traits } from "./connection";
import { Controls } from "./controls";
import { Dialogs } from "./dialogs";
import { el, focus, focusedIn, setAttribute, setText } from "./dom";
import { Drag } from "./drag";
import { Footer } from "./footer";
import { Game } from "./game";
import { Hand } from "./hand";
import { captureKeys } from "./keys";
import { Board } from "./line";
import { Panel } from "./panel";
import { type Pair, PERSON, type Scene } from "./protocol";
import { Seats } from "./seats";
import { Status } from "./status";

export class View {
  readonly root = el("div", {
    class: "dominoes-widget",
    role: "group",
    "aria-label": "Dominoes",
    tabindex: 0,
  });
  private readonly title = el("div", { class: "dw-title" });
  private readonly seats = new Seats();
  private readonly status = new Status();
  private readonly panel = new Panel(() => this.draw());
  private readonly game: Game;
  private readonly board: Board;
  private readonly hand: Hand;
  private readonly controls: Controls;
  private readonly footer: Footer;
  private readonly drag: Drag;
  private usesKeys = false;
  private isFocusOwed = false;
  private sentFrom?: Pair;

  constructor(model: AnyModel<Traits>, signal: AbortSignal) {
    const game = new Game(model, (scenes) => this.draw(scenes), signal);
    const table = el("div", { class: "dw-table" });
    const dialogs = new Dialogs(table);
    this.game = game;
    this.board = new Board((end) => game.choose(end), signal);
    this.hand = new Hand((tile) => game.tap(tile), signal);
    this.controls = new Controls(game, this.hand, dialogs, this.panel.buttons);
    this.footer = new Footer(game.pace, {
      pace: (pace) => (game.pace = pace),
      retry: () => game.ask({ action: "retry" }),
      dismiss: () => game.ask({ action: "dismiss" }),
    });
    this.drag = new Drag(this.hand.element, {
      mayStart: () => !game.isBusy,
      over: (tile, point) => this.board.light(game.held(tile)?.ends ?? [], this.board.endAt(point)),
      drop: (tile, point) => this.drop(tile, point),
    });

    table.append(
      el("div", { class: "dw-header" }, this.title, this.controls.tools),
      el("div", { class: "dw-top" }, this.seats.others, this.seats.facts),
      el("div", { class: "dw-middle" }, this.board.element, this.panel.element),
      el("div", { class: "dw-status" }, this.status.message, this.controls.actions),
      el("div", { class: "dw-bottom" }, this.seats.own, this.hand.element),
      this.footer.element,
    );
    this.root.append(table, dialogs.element, this.status.announcer);
    this.root.addEventListener("pointerdown", () => {
      this.usesKeys = false;
      game.wake();
    });
    captureKeys(this.root, (key, event) => this.press(key, event), signal);
    this.board.draw(game.scene);
    this.draw();
  }

  private press(key: string, event: KeyboardEvent): boolean {
    this.usesKeys = true;
    this.game.wake();
    if (key === "escape") this.drag.end();
    return this.controls.press(key, event);
  }

  private drop(tile: string, point?: Pair): void {
    const end = point && this.board.endAt(point);
    if (end !== undefined && this.game.held(tile)?.ends.includes(end)) this.game.lay(tile, end);
    else this.game.cancel();
  }

  private draw(fresh: Scene[] = []): void {
    const { game, panel } = this;
    const { scene, table, selected, hint } = game;
    const focused = focusedIn(this.root) as HTMLElement | null;
    if (fresh.length) this.board.draw(scene, this.sourceOfTile(scene));
    // Measuring forces a layout, which is free while the move is on its way to Python.
    this.sentFrom = game.sent ? (this.sentFrom ?? this.placeInHand(game.sent)) : undefined;
    for (const each of fresh) this.status.announceScene(each);

    setAttribute(this.root, "aria-busy", `${game.isBusy}`);
    this.root.classList.toggle("dw-asleep", table.asleep === true);
    setText(this.title, `${this.controls.variant.title} · Round ${scene.round}`);
    this.seats.draw(scene, table.opponents);
    if (!this.drag.isActive) this.board.light(selected?.ends ?? [], hint?.end);
    this.hand.draw(scene.hand, { selected: selected?.tile, hinted: hint?.tile, sent: game.sent });
    this.status.draw(scene, game.remark);
    this.controls.draw();
    this.footer.draw(table, scene, game.browserTrouble);
    if (panel.page === "Odds") void game.refreshOdds();
    panel.draw(table, scene, game.odds);
    if (focused) this.keepFocus(focused, fresh.length > 0);
  }

  private sourceOfTile({ last }: Scene): Pair | undefined {
    if (last?.action !== "play" || !last.laid) return undefined;
    if (last.seat === PERSON) return this.sentFrom ?? this.placeInHand(last.laid);
    const card = this.seats.cardOf(last.seat);
    return card && this.board.offsetOf(card);
  }

  private placeInHand(tile: string): Pair | undefined {
    const button = this.hand.buttonOf(tile);
    return button && this.board.offsetOf(button);
  }

  /** A button that goes takes the focus with it to the page, where the keys are the notebook's. */
  private keepFocus(focused: HTMLElement, isNewScene: boolean): void {
    const isGone = !focused.isConnected || focused.matches("[hidden], .dw-sent");
    if (isGone) focus(this.root);
    const isInPlay = focused === this.root || focused.matches(".dw-held, .dw-actions *");
    this.isFocusOwed ||=
      isNewScene || isGone || (this.game.selected !== undefined && focused.matches(".dw-selected"));
    if (!this.isFocusOwed || this.game.isBusy) return;
    this.isFocusOwed = false;
    if (this.usesKeys && (isInPlay || isGone)) focus(this.controls.nextStop);
  }
}
