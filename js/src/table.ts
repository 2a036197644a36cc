// One table on the page: it puts the parts together and redraws them when the game changes.

import { Dialog } from "./dialogs/dialog";
import { el, focus, focusedIn, type Pair, setAttribute } from "./dom";
import { Board } from "./felt/board";
import { Effects } from "./felt/effects";
import { Hand } from "./felt/hand";
import { type Size, sizeInPage, watchRoom } from "./felt/room";
import { Seats } from "./felt/seats";
import { Sounds } from "./felt/sounds";
import { offsetIn, Stage } from "./felt/stage";
import { Coach, Footer, Status } from "./felt/status";
import { Header } from "./frame/header";
import { Menu } from "./frame/menu";
import { Notices } from "./frame/notices";
import { Actions } from "./input/actions";
import { ChanceBox } from "./input/chance-box";
import { Drag } from "./input/drag";
import { FocusKeeper } from "./input/focus";
import { captureKeys } from "./input/keys";
import { QuickPlay } from "./input/quick-play";
import { Shortcuts } from "./input/shortcuts";
import { Taps } from "./input/taps";
import { Client } from "./kernel/client";
import type { Link } from "./kernel/connection";
import { Panel } from "./panels/panel";
import { Study } from "./panels/study";
import type { Scene } from "./wire";

/** A second press this soon after the first is taken for the same one. */
const DOUBLE_PRESS_MS = 500;
const SETTLED_MS = 100;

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
  private readonly taps = new Taps(this.root);
  private readonly panel = new Panel(this.root, () => {
    if (this.effects.isCounting) this.effects.skip();
    else this.draw();
  });
  private readonly bottom = el("div", { class: "dw-bottom" });
  private readonly countBox = el("div", { class: "dw-count-box" });
  private readonly buttons = el("div", { class: "dw-buttons" });
  private readonly client: Client;
  private readonly dialog: Dialog;
  private readonly board: Board;
  private readonly hand: Hand;
  private readonly menu: Menu;
  private readonly header: Header;
  private readonly notices: Notices;
  private readonly chanceBox: ChanceBox;
  private readonly coach: Coach;
  private readonly actions: Actions;
  private readonly study: Study;
  private readonly quickPlay: QuickPlay;
  private readonly shortcuts: Shortcuts;
  private readonly focus: FocusKeeper;
  private readonly drag: Drag;
  /** Where the tile that was sent lay in the hand, for it to fly from. */
  private sentFrom?: Pair;
  private readonly sounds: Sounds;
  private readonly effects: Effects;
  /** Scenes that have been shown, and whose effects have not begun. */
  private readonly newScenes: Scene[] = [];
  private isInPage = false;
  private lastKey = { key: "", time: 0 };

  constructor(link: Link, signal: AbortSignal) {
    const client = new Client(link, (scenes) => this.draw(scenes), signal);
    const { root, seats, status, panel } = this;
    this.client = client;
    this.dialog = new Dialog(root, signal);
    const { preferences } = client;
    const pace = () => preferences.motion;
    const isInUse = () => focusedIn(root) !== null && document.hasFocus();
    this.sounds = new Sounds(() => isInUse() && preferences.hasSound);
    this.board = new Board(
      (end) => client.choose(end),
      pace,
      () => this.checkTileSize(),
      signal,
    );
    this.hand = new Hand((tile) => client.tap(tile), pace, signal);
    this.menu = new Menu(client, panel.buttons, signal);
    this.header = new Header(client, this.dialog, this.menu, root, () => this.toggleSound());
    this.notices = new Notices(client);
    this.chanceBox = new ChanceBox(client);
    this.coach = new Coach(client);
    this.actions = new Actions(client, this.board);
    this.study = new Study(client, signal);
    this.quickPlay = new QuickPlay(client, signal);
    const { board, hand, actions, study } = this;
    this.shortcuts = new Shortcuts(client, hand, actions, study);
    this.focus = new FocusKeeper(root, client, { hand, actions, study });
    this.drag = new Drag(hand.element, {
      over: (tile, point) => this.dragOver(tile, point),
      drop: (tile, point) => this.drop(tile, point),
    });

    const felt = el("div", { class: "dw-felt" }, seats.others, seats.boneyard, seats.sum);
    felt.append(board.element, seats.pegs.element);
    const stage = new Stage(preferences);
    const { countBox } = this;
    this.effects = new Effects(stage, this.sounds, { board, hand, seats, countBox }, () =>
      this.draw(),
    );
    signal.addEventListener("abort", () => stage.clear());
    this.buttons.append(actions.element, study.steps);
    this.bottom.append(hand.element);
    const layout = el(
      "div",
      { class: "dw-table" },
      this.header.element,
      this.notices.element,
      this.chanceBox.element,
      study.element,
      el("div", { class: "dw-middle" }, el("div", { class: "dw-felt-box" }, felt), panel.element),
      this.coach.element,
      el("div", { class: "dw-status" }, status.message, this.buttons),
      this.bottom,
      this.footer.element,
    );
    const ruler = el("div");
    root.append(layout, ruler, stage.element, this.dialog.element, status.announcer);
    seats.boneyard.addEventListener("click", () => client.scene.canDraw && client.move("draw"));
    let wasCounting = false;
    root.addEventListener("pointerdown", () => {
      client.wake();
      wasCounting = this.effects.isCounting;
      if (!wasCounting) this.effects.skip();
    });
    // On the click, when a tile that becomes playable can no longer take this press for its own,
    // and when the second half of a double click on the last tile can be told from a new one.
    root.addEventListener("click", ({ target, detail }) => {
      const isControl = (target as Element).closest(".dw-button, .dw-menu, .dw-panel, dialog");
      if (detail !== 1 || isControl) return;
      if (wasCounting) this.effects.skip();
      else client.skip();
    });
    // A finger counts as a press for audio only when it lifts.
    root.addEventListener("pointerup", () => this.sounds.prepare());
    captureKeys(root, (key, event) => this.press(key, event), signal);
    watchRoom(root, ruler, (size) => this.enter(size), signal);
    this.resize(sizeInPage(innerWidth, innerHeight, innerHeight)); // until it is in the page
    board.draw(client.scene);
    this.draw();
  }

  /** Takes the size that the page allows. The first time, it also starts the deal. */
  private enter(size: Size): void {
    const { client, effects, isInPage } = this;
    this.resize(size);
    this.isInPage = true;
    if (!isInPage && !client.showDeal()) effects.begin(client.scene, client.snapshot.screen);
  }

  private resize({ width, hasRoomForTools, isShort, height, scale }: Size): void {
    const { root, seats, actions } = this;
    const focused = focusedIn(root) as HTMLElement | null;
    root.style.setProperty("--dw-height", `${height}px`);
    root.style.setProperty("--dw-scale", `${scale}`);
    root.toggleAttribute("data-short", isShort);
    this.header.arrange(hasRoomForTools);
    const isSame = root.dataset.size === width;
    root.dataset.size = width;
    if (!isSame && width === "narrow") {
      this.study.element.after(seats.own);
      this.buttons.prepend(actions.aids);
      this.panel.element.after(this.countBox);
    } else if (!isSame) {
      this.bottom.prepend(seats.own);
      this.bottom.append(this.countBox, actions.aids);
    }
    if (focused) this.focus.recover(focused);
  }

  /** Suggests Full screen for tiny tiles, unless a panel or long words have shrunk them. */
  private checkTileSize(): void {
    const isCrowded = this.panel.shown || this.status.isLong || this.client.scene.result;
    if (this.board.isTiny && !isCrowded) this.header.suggestFullScreen();
  }

  private toggleSound(): void {
    const { preferences } = this.client;
    preferences.set("sound", !preferences.hasSound);
    this.sounds.play("play");
    this.draw();
  }

  private dragOver(tile: string, point: Pair): void {
    const { board, hand, client } = this;
    const ends = client.held(tile)?.ends ?? [];
    hand.preview(hand.orderAt(tile, point));
    board.light(ends, board.endAt(point, ends));
  }

  /** Ends a drag. A drop on an end that does not fit goes to Python too, which says why not. */
  private drop(tile: string, point?: Pair): void {
    const { board, hand, client } = this;
    const held = client.held(tile);
    const order = point && hand.orderAt(tile, point);
    const end = point && board.endAt(point, held?.ends ?? []);
    const advice = `To play ${tile}, drop it on an end that glows, or tap it.`;
    hand.preview();
    if (order) client.arrange(order);
    else if (!point || client.isBusy || !client.snapshot.live) client.cancel();
    else if (end === undefined) client.cancel(held?.why ?? advice);
    else client.lay(tile, end);
  }

  /** Handles a key, and returns whether it was used. */
  private press(key: string, event: KeyboardEvent): boolean {
    this.focus.setPointing(false);
    if (this.dialog.isOpen) return this.dialog.press(key, event);
    if (this.chanceBox.isTyping && key !== "escape") return this.chanceBox.press(key, event);
    this.client.wake();
    const isSecond =
      key === this.lastKey.key && event.timeStamp - this.lastKey.time < DOUBLE_PRESS_MS;
    this.lastKey = { key, time: event.timeStamp };
    // The key that laid the last tile, pressed twice, must not go on to press Next round.
    if (this.effects.isCounting && (isSecond || event.repeat) && key !== "tab") return true;
    const wasMoving = this.effects.skip();
    this.sounds.prepare();
    if (key !== "escape") return this.shortcuts.press(key, event);
    if (!event.repeat) this.escape(wasMoving);
    return true;
  }

  /** Leaves the innermost thing that is open, and no more. */
  private escape(wasMoving: boolean): void {
    const { client } = this;
    if (this.drag.isActive) this.drag.end();
    else if (this.menu.close() || client.skip() || wasMoving) return;
    else if (client.isPaused) client.keepMove();
    else if (client.selected || client.hint) {
      if (client.selected) focus(this.hand.buttonOf(client.selected.tile));
      client.cancel();
    } else if (this.root.matches(":fullscreen")) void document.exitFullscreen();
    else if (client.snapshot.back) this.header.goBack();
    else client.cancel();
  }

  /** Redraws the table, and keeps the focus on it. `fresh` are the scenes that have come due. */
  private draw(fresh: Scene[] = []): void {
    const focused = focusedIn(this.root) as HTMLElement | null;
    this.newScenes.push(...fresh);
    this.drawParts(fresh, focused);
    if (focused) this.focus.recover(focused);
  }

  private drawParts(fresh: Scene[], focused: HTMLElement | null): void {
    const { client, effects } = this;
    const { scene, snapshot, selected, sent, preferences } = client;
    if (sent && client.held(sent) && !fresh.length && !client.remark) {
      this.drawSent(sent);
      return;
    }
    if (fresh.length) {
      this.board.draw(scene, snapshot.live ? this.sourceOfTile(scene) : undefined);
      this.taps.answered();
    }
    this.sentFrom = undefined;
    setAttribute(this.root, "aria-busy", `${client.isBusy && !client.isPaused}`);
    if (sent && !client.held(sent) && fresh.length && !snapshot.isSettled && !scene.isCovered) {
      // The computer's answer is usually here within this frame, and the rest is drawn once then.
      requestAnimationFrame(() => this.draw());
      return;
    }
    this.status.followCover(client);
    if (snapshot.live) for (const each of this.newScenes) this.status.announceScene(each);
    this.root.classList.toggle("dw-asleep", snapshot.isAsleep);
    this.root.classList.toggle("dw-studying", snapshot.study !== null);
    this.root.classList.toggle("dw-over", Boolean(snapshot.live && scene.result?.match));
    this.root.classList.toggle("dw-ended", Boolean(snapshot.live && scene.result));
    this.root.classList.toggle("dw-not-playing", !snapshot.live || scene.result !== null);
    this.root.style.setProperty("--dw-pace", `${preferences.motion}`);
    this.header.draw();
    this.menu.draw();
    this.notices.draw();
    this.chanceBox.draw();
    this.study.draw();
    this.seats.draw(scene);
    if (!this.drag.isActive) this.board.light(selected?.ends ?? [], client.hintedEnd);
    this.hand.draw(preferences.handOf(scene), {
      selected: selected?.tile,
      hinted: (client.hint?.mark ?? snapshot.study?.suggestion)?.tile,
      sent,
      covered: scene.isCovered ? (scene.seats[0]?.size ?? 0) : 0,
      whose: scene.whoseHand,
    });
    // The tile that had the focus may have gone, and only a table that has the focus sounds.
    if (focused) this.focus.recover(focused);
    const hasNewScenes = this.newScenes.length > 0;
    if (hasNewScenes)
      effects.follow(this.newScenes.splice(0), snapshot.screen, snapshot.live !== null);
    const { isCounting } = effects;
    this.root.classList.toggle("dw-counting", isCounting);
    this.seats.drawPortraits(scene, isCounting);
    this.panel.draw(client, isCounting);
    this.coach.draw();
    this.status.draw(client, isCounting, this.panel.shown === "Ending");
    this.root.classList.toggle("dw-explaining", this.status.isLong);
    this.actions.draw();
    this.footer.draw(client);
    this.quickPlay.follow();
    // Once the board has been measured anew, since this drawing may have changed its size.
    if (this.board.isTiny) setTimeout(() => this.checkTileSize(), SETTLED_MS);
    if (focused && !this.dialog.isOpen) this.focus.keep(focused, hasNewScenes);
  }

  /** Lifts the tile and does no more, since styling or painting would hold up Python's answer. */
  private drawSent(sent: string): void {
    const button = this.hand.buttonOf(sent);
    if (button) {
      // This needs the layout, so it comes before any change to it.
      this.sentFrom ??= offsetIn(this.board.element, button);
      button.classList.add("dw-sent");
    }
    setAttribute(this.root, "aria-busy", "true");
  }

  /** Returns where the last tile flies from: its place in the hand, or its player's portrait. */
  private sourceOfTile({ last }: Scene): Pair | undefined {
    if (!last?.tile || !this.client.preferences.motion) return undefined;
    if (this.sentFrom && !last.seat) return this.sentFrom;
    const source = last.seat ? this.seats.portraitOf(last.seat) : this.hand.buttonOf(last.tile);
    return source && offsetIn(this.board.element, source);
  }
}
