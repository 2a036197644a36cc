// One table on the page: it puts the parts together and redraws them when the game changes.

import { Actions } from "./actions";
import { Board } from "./board";
import { Client } from "./client";
import type { Link } from "./connection";
import { Dialog } from "./dialog";
import { el, focus, focusedIn, type Pair, setAttribute, watchSize } from "./dom";
import { Drag } from "./drag";
import { Footer } from "./footer";
import { Hand } from "./hand";
import { Header } from "./header";
import { captureKeys } from "./keys";
import { openNewMatch } from "./new-match";
import { Notices } from "./notices";
import { Panel } from "./panel";
import { Seats } from "./seats";
import { Shortcuts } from "./shortcuts";
import { Status } from "./status";
import { Study } from "./study";
import type { Scene } from "./wire";

const NARROW_BELOW_PX = 520;
const WIDE_FROM_PX = 860;

export class TableView {
  readonly root = el("div", {
    class: "dominoes-widget",
    role: "group",
    "aria-label": "Dominoes",
    tabindex: 0,
  });
  private readonly seats = new Seats();
  private readonly status = new Status();
  private readonly footer = new Footer();
  private readonly panel = new Panel(this.root, () => this.draw());
  private readonly bottom = el("div", { class: "dw-bottom" });
  private readonly buttons = el("div", { class: "dw-buttons" });
  private readonly client: Client;
  private readonly dialog: Dialog;
  private readonly board: Board;
  private readonly hand: Hand;
  private readonly header: Header;
  private readonly notices: Notices;
  private readonly actions: Actions;
  private readonly study: Study;
  private readonly shortcuts: Shortcuts;
  private readonly drag: Drag;
  private usesKeys = false;
  private isFocusOwed = false;
  private sentFrom?: Pair;

  constructor(link: Link, signal: AbortSignal) {
    const client = new Client(link, (scenes) => this.draw(scenes), signal);
    const { root, seats, status, panel } = this;
    this.client = client;
    this.dialog = new Dialog(root, signal);
    this.board = new Board((end) => client.choose(end), signal);
    this.hand = new Hand((tile) => client.tap(tile), signal);
    this.header = new Header(client, this.dialog, panel.buttons, signal);
    this.notices = new Notices(client);
    this.actions = new Actions(client, this.board, () => openNewMatch(this.dialog, client));
    this.study = new Study(client, signal);
    this.shortcuts = new Shortcuts(client, this.hand, this.actions, this.study);
    this.drag = new Drag(this.hand.element, {
      mayStart: () => !client.isBusy,
      over: (tile, point) =>
        this.board.light(client.held(tile)?.ends ?? [], this.board.endAt(point)),
      drop: (tile, point) => this.drop(tile, point),
    });

    const felt = [seats.others, seats.boneyard, seats.count, this.board.element];
    this.buttons.append(this.actions.element, this.study.steps);
    this.bottom.append(this.hand.element);
    const table = el(
      "div",
      { class: "dw-table" },
      this.header.element,
      this.notices.element,
      this.study.element,
      el("div", { class: "dw-middle" }, el("div", { class: "dw-felt" }, ...felt), panel.element),
      el("div", { class: "dw-status" }, status.message, this.buttons),
      this.bottom,
      this.footer.element,
    );
    const ruler = el("div");
    root.append(table, ruler, this.dialog.element, status.announcer);
    root.addEventListener("pointerdown", () => {
      this.usesKeys = false;
      client.wake();
    });
    captureKeys(root, (key, event) => this.press(key, event), signal);
    watchSize(ruler, (width) => this.arrange(width), signal);
    this.arrange(WIDE_FROM_PX);
    this.board.draw(client.scene);
    this.draw();
  }

  /** Moves the parts that have another place on a narrow table. */
  private arrange(width: number): void {
    const size = width < NARROW_BELOW_PX ? "narrow" : width < WIDE_FROM_PX ? "medium" : "wide";
    if (this.root.dataset.size === size) return;
    const focused = focusedIn(this.root) as HTMLElement | null;
    this.root.dataset.size = size;
    this.header.arrange(size === "narrow" ? this.seats.own : null);
    if (size === "narrow") {
      this.buttons.prepend(this.actions.aids);
    } else {
      this.bottom.prepend(this.seats.own);
      this.bottom.append(this.actions.aids);
    }
    if (focused && focusedIn(this.root) !== focused) focus(this.root);
  }

  private press(key: string, event: KeyboardEvent): boolean {
    this.usesKeys = true;
    if (this.dialog.isOpen) return this.dialog.press(key, event);
    this.client.wake();
    if (key === "escape") {
      this.drag.end();
      if (this.header.close()) return true;
      if (this.client.table.study && this.client.table.back) this.header.goBack();
    }
    return this.shortcuts.press(key, event);
  }

  /** A drop on an end that the tile does not fit goes to Python too, which says why not. */
  private drop(tile: string, point?: Pair): void {
    const end = point && this.board.endAt(point);
    if (end === undefined) this.client.cancel();
    else this.client.lay(tile, end);
  }

  private draw(fresh: Scene[] = []): void {
    const { client } = this;
    const { scene, table, selected } = client;
    const focused = focusedIn(this.root) as HTMLElement | null;
    if (client.sent && client.held(client.sent) && !fresh.length && !client.remark) {
      this.drawSent(client.sent, focused);
      return;
    }
    const mark = client.hint?.mark ?? table.study?.suggestion;
    if (fresh.length) this.board.draw(scene, table.live ? this.sourceOfTile(scene) : undefined);
    this.sentFrom = undefined;
    if (table.live) for (const each of fresh) this.status.announceScene(each);

    setAttribute(this.root, "aria-busy", `${client.isBusy}`);
    if (client.sent && !client.held(client.sent) && fresh.length && !table.isSettled) {
      // The computer's answer is usually here within this frame, and the rest is drawn once then.
      requestAnimationFrame(() => this.draw());
      this.hand.buttonOf(client.sent)?.remove();
      return;
    }
    this.root.classList.toggle("dw-asleep", table.isAsleep);
    this.root.classList.toggle("dw-looking", !table.live || scene.result !== null);
    this.header.draw();
    this.notices.draw();
    this.study.draw();
    this.seats.draw(scene);
    if (!this.drag.isActive) this.board.light(selected?.ends ?? [], mark?.end);
    this.hand.draw(scene.hand, { selected: selected?.tile, hinted: mark?.tile, sent: client.sent });
    this.status.draw(scene, table.study, client.remark);
    this.actions.draw();
    this.footer.draw(client);
    this.panel.draw(client);
    if (focused && !this.dialog.isOpen) this.keepFocus(focused, fresh.length > 0);
  }

  /** As little as will do, since painting would hold up Python's answer. */
  private drawSent(sent: string, focused: HTMLElement | null): void {
    const button = this.hand.buttonOf(sent);
    if (button) {
      // These need the layout, so they come before any change to it.
      this.sentFrom ??= this.board.offsetOf(button);
      if (focused?.matches(".dw-held, .dw-ends *")) focus(this.root);
      this.isFocusOwed = true;
      button.classList.add("dw-sent");
    }
    setAttribute(this.root, "aria-busy", "true");
  }

  private sourceOfTile(scene: Scene): Pair | undefined {
    const { last } = scene;
    if (!last?.tile) return undefined;
    const card = this.seats.cardOf(scene, last.seat);
    return card ? this.board.offsetOf(card) : (this.sentFrom ?? this.placeInHand(last.tile));
  }

  private placeInHand(tile: string): Pair | undefined {
    const button = this.hand.buttonOf(tile);
    return button && this.board.offsetOf(button);
  }

  /** A button that goes takes the focus with it to the page, where the keys are the notebook's. */
  private keepFocus(focused: HTMLElement, isNewScene: boolean): void {
    const { client } = this;
    const isSpent = '.dw-actions [aria-disabled="true"], .dw-choosing *';
    const isGone = !focused.isConnected || focused.closest(`[hidden], ${isSpent}`) !== null;
    if (isGone) focus(this.root);
    const isInPlay = focused === this.root || focused.matches(".dw-held, .dw-actions *");
    this.isFocusOwed ||= isNewScene || isGone || focused.matches(".dw-selected");
    if (!this.isFocusOwed || client.isBusy) return;
    this.isFocusOwed = false;
    if (!this.usesKeys || !(isInPlay || isGone)) return;
    if (client.table.study) focus(this.study.slider);
    // Not to Next round, where one Enter too many would skip the result.
    else if (client.scene.result) focus(this.root);
    else focus(this.actions.first ?? this.hand.firstPlayable);
  }
}
