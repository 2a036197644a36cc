// What each key does.

import { focus, focusedIn } from "../dom";
import { ENDS } from "../felt/board";
import type { Hand } from "../felt/hand";
import type { Client } from "../kernel/client";
import type { Study } from "../panels/study";
import type { Actions } from "./actions";
import type { Keymap } from "./keys";

const SCROLLING_KEYS = [" ", "arrowup", "arrowdown", "pageup", "pagedown", "home", "end"];

export class Shortcuts {
  private readonly playing: Keymap;
  private readonly shifted: Keymap;

  constructor(
    private readonly client: Client,
    hand: Hand,
    actions: Actions,
    private readonly study: Study,
  ) {
    const step = (by: 1 | -1) => (client.selected ? actions : hand).step(by);
    const focusNext = () => client.skip() || focus(actions.first ?? hand.first);
    const shift = (by: 1 | -1) => () => {
      const order = hand.shifted(by);
      if (order) client.arrange(order);
    };
    this.shifted = { arrowleft: shift(-1), arrowright: shift(1) };
    this.playing = {
      arrowleft: () => step(-1),
      arrowright: () => step(1),
      enter: focusNext,
      " ": focusNext,
      d: () => client.drawByKey(),
      p: () => client.move("pass"),
      h: () => client.askOfScene("hint"),
      n: () => client.sort("number"),
      w: () => client.sort("weight"),
      c: () => client.cover(),
      u: () => client.undo(),
      undo: () => client.undo(),
    };
    for (const end of ENDS)
      this.playing[end.charAt(0)] = () => {
        const tile = client.selected?.tile ?? focusedIn(hand.element)?.getAttribute("data-tile");
        if (tile) client.lay(tile, end);
      };
  }

  /** Does what a key stands for, and returns whether it was used. */
  press(key: string, event: KeyboardEvent): boolean {
    const target = event.composedPath()[0] as Element;
    const isPress = key === "enter" || key === " ";
    // Held down, a key must not play on.
    if (isPress && target.matches('button, [type="checkbox"]')) return event.repeat;
    const { study } = this.client.snapshot;
    // A comment takes the focus when it is clicked, but keeps only the keys that scroll it a little.
    const isComment = study && target.matches(".dw-message *, .dw-summary");
    const hasOwnKeys = isComment
      ? target.scrollHeight > target.clientHeight && ["arrowup", "arrowdown", " "].includes(key)
      : target.matches("select, .dw-scroller") && (isPress || SCROLLING_KEYS.includes(key));
    if (hasOwnKeys) return false;
    const playing = (event.shiftKey && this.shifted[key]) || this.playing[key];
    const act = study ? this.study.keys[key] : playing;
    if (!event.repeat || study || key.startsWith("arrow")) act?.();
    // The rest would scroll the notebook, or choose another pace by its first letter.
    const isLetter = key.length === 1 && target.matches("select");
    return act !== undefined || isLetter || SCROLLING_KEYS.includes(key);
  }
}
