// Keeps the focus on the table. A button that disappears would otherwise leave it on the page,
// where the keys are the notebook's.

import { focus, focusedIn } from "../dom";
import type { Hand } from "../felt/hand";
import type { Client } from "../kernel/client";
import type { Study } from "../panels/study";
import type { Hint } from "../wire";
import type { Actions } from "./actions";

const UNUSABLE = '[hidden], .dw-actions [aria-disabled="true"], .dw-choosing *';

export class FocusKeeper {
  /** Whether the focus is to move on, once the table is no longer busy. */
  private isOwed = false;
  private hint?: Hint;

  constructor(
    private readonly root: HTMLElement,
    private readonly client: Client,
    private readonly parts: { hand: Hand; actions: Actions; study: Study },
  ) {
    root.addEventListener("pointerdown", () => this.setPointing(true));
    root.addEventListener("keyup", () => this.setPointing(false)); // as after a Tab from outside
    // The style sheet can hide the focused button too, as when the table is resized.
    root.addEventListener("focusout", (event) => {
      const left = event.target as HTMLElement;
      if (!event.relatedTarget)
        queueMicrotask(() => left.getClientRects().length || this.recover(left));
    });
  }

  /** Notes whether a mouse or a finger is in use, for which the focus has no ring. */
  setPointing(isPointing: boolean): void {
    this.root.classList.toggle("dw-pointing", isPointing);
  }

  /** Takes the focus back if a change to the page has lost it. `focused` had it before. */
  recover(focused: HTMLElement): void {
    if (focusedIn(this.root)) return;
    focus(focused); // it may only have been moved
    if (!focusedIn(this.root)) focus(this.root);
  }

  /** Moves the focus on to the next thing to do. Call it after drawing all of a scene. */
  keep(focused: HTMLElement, isNewScene: boolean): void {
    const { root, client } = this;
    const { hand, actions, study } = this.parts;
    const isGone = !focused.isConnected || focused.closest(UNUSABLE) !== null;
    if (isGone) focus(root);
    const isNewHint = client.hint !== undefined && client.hint !== this.hint;
    this.hint = client.hint;
    this.isOwed ||= isNewScene || isGone || isNewHint || focused.matches(".dw-selected");
    if (!this.isOwed || client.isBusy) return;
    this.isOwed = false;
    const isInPlay = isGone || focused === root || focused.matches(".dw-held, .dw-actions *");
    const { result, isCovered } = client.scene;
    const isPointing = root.matches(".dw-pointing") && !(result && client.snapshot.live);
    if (!isNewHint && (!isInPlay || isPointing)) return;
    if (client.snapshot.study) focus(study.slider);
    // Not to Show my tiles, where one Enter too many would show another person's hand.
    else if (isCovered) focus(root);
    else focus(actions.first ?? hand.first);
  }
}
