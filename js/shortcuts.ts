// What each key does.

import type { Actions } from "./actions";
import { ENDS } from "./board";
import type { Client } from "./client";
import { focus, focusedIn } from "./dom";
import type { Hand } from "./hand";
import type { Study } from "./study";

const SCROLLING_KEYS = [" ", "arrowup", "arrowdown", "pageup", "pagedown", "home", "end"];

export class Shortcuts {
  constructor(
    private readonly client: Client,
    private readonly hand: Hand,
    private readonly actions: Actions,
    private readonly study: Study,
  ) {}

  /** Returns whether the key was used. */
  press(key: string, event: KeyboardEvent): boolean {
    const target = event.composedPath()[0] as Element;
    const isPress = key === "enter" || key === " ";
    if (isPress && target.matches("button")) return event.repeat; // held down, it must not play on
    const hasOwnKeys = target.matches("select, .dw-scroller");
    if (hasOwnKeys && (isPress || SCROLLING_KEYS.includes(key))) return false;
    if (this.client.table.study ? this.study.press(key) : this.play(key, event.repeat)) return true;
    // The rest would scroll the notebook, or choose another pace by its first letter.
    return SCROLLING_KEYS.includes(key) || (key.length === 1 && target.matches("select"));
  }

  private play(key: string, isRepeat: boolean): boolean {
    const { client, hand, actions } = this;
    if (key === "arrowleft" || key === "arrowright") {
      (client.selected ? actions : hand).step(key === "arrowleft" ? -1 : 1);
      return true;
    }
    if (isRepeat) return false;
    const end = ENDS.find((name) => name.charAt(0) === key);
    const tile = client.selected?.tile ?? focusedIn(hand.element)?.getAttribute("data-tile");
    if (end && tile) client.lay(tile, end);
    else if (key === "d") client.drawByKey();
    else if (key === "p") client.move("pass");
    else if (key === "h") client.askOfScene("hint");
    else if (key === "u" || key === "undo") client.askOfScene("undo");
    else if (key === "enter" || key === " ") focus(actions.first ?? hand.firstPlayable);
    else if (key === "escape") this.cancel();
    else return false;
    return true;
  }

  private cancel(): void {
    const { selected } = this.client;
    if (selected) focus(this.hand.buttonOf(selected.tile));
    this.client.cancel();
  }
}
