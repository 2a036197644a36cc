// The buttons, and what each key does.

import type { Dialogs } from "./dialogs";
import { button, el, enable, focus, focusedIn, isEnabled } from "./dom";
import type { Game } from "./game";
import type { Hand } from "./hand";
import type { Variant } from "./protocol";

export class Controls {
  readonly actions = el("div", { class: "dw-actions" });
  readonly tools = el("div", { class: "dw-tools" });
  private readonly buttons;

  constructor(
    private readonly game: Game,
    private readonly hand: Hand,
    private readonly dialogs: Dialogs,
    panelTabs: HTMLElement[],
  ) {
    const newMatch = () =>
      dialogs.newMatch(game.menu, game.table, game.scene, (settings) =>
        game.ask({ action: "new", ...settings }),
      );
    const actions = {
      start: button("Start", () => game.choose("start"), "S"),
      end: button("End", () => game.choose("end"), "E"),
      draw: button("Draw", () => game.ask({ action: "move", move: "draw" }), "D"),
      pass: button("Pass", () => game.ask({ action: "move", move: "pass" }), "P"),
      next: button("Next round", () => game.ask({ action: "next" })),
      again: button("Play again", newMatch),
    };
    const hint = button("Hint", () => game.ask({ action: "hint" }), "H");
    const undo = button("Undo", () => game.ask({ action: "undo" }));
    const fresh = button("New match", newMatch);
    for (const action of Object.values(actions)) action.classList.add("dw-primary");
    this.actions.append(...Object.values(actions));
    this.tools.append(
      hint,
      undo,
      ...panelTabs,
      fresh,
      button("Help", () => dialogs.help(this.variant)),
    );
    this.buttons = { ...actions, hint, undo, fresh };
  }

  get variant(): Variant {
    return this.game.menu.variants.find(({ name }) => name === this.game.scene.variant) as Variant;
  }

  /** Where a keyboard player needs to be next. */
  get nextStop(): HTMLElement | undefined {
    const actions = [...this.actions.children] as HTMLElement[];
    return actions.find((action) => !action.hidden && isEnabled(action)) ?? this.hand.firstPlayable;
  }

  draw(): void {
    const { scene, selected, isBusy } = this.game;
    const { start, end, draw, pass, next, again, hint, undo, fresh } = this.buttons;
    start.hidden = end.hidden = !selected;
    pass.hidden = Boolean(selected || scene.result);
    draw.hidden = pass.hidden || !scene.draws;
    next.hidden = !scene.result || scene.result.match !== null;
    again.hidden = !scene.result?.match;
    enable(draw, scene.canDraw);
    enable(pass, scene.canPass);
    enable(hint, !isBusy && this.nextStop !== undefined && !scene.result);
    enable(undo, !isBusy && scene.canUndo);
    for (const waits of [next, again, fresh]) enable(waits, !isBusy);
  }

  /** Returns whether the key was used. */
  press(key: string, event: KeyboardEvent): boolean {
    const { game, buttons } = this;
    if (this.dialogs.isOpen) {
      if (key === "escape") this.dialogs.close();
      return key === "escape";
    }
    if (key === "arrowleft" || key === "arrowright") {
      if (game.selected) focus(key === "arrowleft" ? buttons.start : buttons.end);
      else this.hand.step(key === "arrowleft" ? -1 : 1);
      return true;
    }
    if (event.repeat) return key === "enter"; // a key held down must not play the game
    if (key === "escape") this.cancel();
    else if (key === "d") game.drawByKey();
    else if (key === "p") void game.ask({ action: "move", move: "pass" });
    else if (key === "h") buttons.hint.click();
    else if (key === "s" || key === "e") this.sendTo(key === "s" ? "start" : "end");
    else if (key === "enter" && !(event.composedPath()[0] instanceof HTMLButtonElement))
      focus(this.nextStop);
    else return false;
    return true;
  }

  private cancel(): void {
    const selected = this.game.selected;
    if (selected) focus(this.hand.buttonOf(selected.tile));
    this.game.cancel();
  }

  private sendTo(end: "start" | "end"): void {
    const tile =
      this.game.selected?.tile ?? focusedIn(this.hand.element)?.getAttribute("data-tile");
    if (tile) this.game.lay(tile, end);
  }
}
