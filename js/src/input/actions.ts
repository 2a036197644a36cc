// The buttons by the hand: the next thing to do, such as Draw or Next round, and Hint and Undo.

import { button, el, enable, focus, focusedIn, isEnabled, setAttribute, show } from "../dom";
import { type Board, ENDS } from "../felt/board";
import type { Client } from "../kernel/client";
import type { End } from "../wire";

export class Actions {
  readonly element = el("div", { class: "dw-actions" });
  readonly aids = el("div", { class: "dw-aids" });
  private readonly ends = el("div", { class: "dw-ends" });
  private readonly endButtons: Map<End, HTMLElement>;
  private readonly buttons;

  constructor(
    private readonly client: Client,
    private readonly board: Board,
  ) {
    this.endButtons = new Map(ENDS.map((end) => [end, this.endButton(end)]));
    const needed = {
      uncover: button("Show my tiles", () => client.uncover()),
      draw: button("Draw", () => client.move("draw"), "D"),
      pass: button("Pass", () => client.move("pass"), "P"),
      next: button("Next round", () => client.askOfScene("next")),
      again: button("Play again", () => client.playAgain()),
      retry: button("Try again", () => client.undo(), "U"),
      onward: button("Next position", () => client.ask({ action: "nextPosition" })),
    };
    const aids = {
      undo: button("Undo", () => client.undo(), "U"),
      hint: button("Hint", () => client.askOfScene("hint"), "H"),
      giveUp: button("Show the answer", () => client.ask({ action: "giveUp" })),
      cover: button("Cover", () => client.cover(), "C"),
      review: button("Review", () => client.ask({ action: "review" })),
    };
    aids.cover.setAttribute("aria-label", "Cover my tiles");
    for (const each of Object.values(needed)) each.classList.add("dw-primary");
    this.element.append(this.ends, ...Object.values(needed));
    this.aids.append(...Object.values(aids));
    this.buttons = { ...needed, ...aids };
  }

  /** The button for the next thing to do, if there is one. */
  get first(): HTMLElement | undefined {
    const { usable } = this;
    const hinted = this.client.hintedEnd && this.endButtons.get(this.client.hintedEnd);
    return usable.find((each) => each === hinted) ?? usable[0];
  }

  step(by: 1 | -1): void {
    const buttons = this.usable;
    const index = buttons.indexOf(focusedIn(this.element) as HTMLElement);
    focus(buttons[Math.min(Math.max(index + by, 0), buttons.length - 1)]);
  }

  draw(): void {
    const { scene, snapshot, selected, isBusy, uncoveredTurn, mayUndo } = this.client;
    const { uncover, cover, draw, pass, next, again, hint, undo, review } = this.buttons;
    const { live } = snapshot;
    const { result, isCovered } = scene;
    const { retry, onward, giveUp } = this.buttons;
    const question = live?.question;
    const isPlaying = !result && !isCovered && !question?.isTried && !question?.asksForChance;
    show(this.element, live);
    show(this.aids, live);
    this.aids.classList.toggle("dw-choosing", selected !== undefined);
    this.drawEnds(selected?.ends ?? []);
    show(uncover, isCovered);
    show(cover, uncoveredTurn);
    show(pass, isPlaying && scene.canPass);
    show(draw, isPlaying && scene.canDraw);
    show(next, result && !result.match);
    show(again, result?.match && !live?.isWhatIf);
    show(retry, question && live?.canUndo);
    show(onward, question?.isTried && question.title === "Practice");
    show(giveUp, question?.canGiveUp);
    show(undo, !question);
    show(hint, isPlaying && !question);
    show(review, result && live?.canReview);
    enable(uncover, !isBusy && snapshot.uncovered !== null);
    enable(hint, !isBusy && scene.seats[0]?.isOnTurn === true);
    enable(undo, mayUndo);
    for (const waits of [next, again, review, retry, onward, giveUp]) enable(waits, !isBusy);
  }

  private get usable(): HTMLElement[] {
    const all = [...this.element.querySelectorAll("button")];
    return this.element.hidden ? [] : all.filter((each) => !each.hidden && isEnabled(each));
  }

  /** Shows a button for each of these ends, in their order on the felt and in their colours. */
  private drawEnds(open: (End | null)[]): void {
    const ends = open.length ? this.board.endsInOrder.filter((end) => open.includes(end)) : [];
    const buttons = ends.map((end) => this.endButtons.get(end) as HTMLElement);
    for (const { name, number } of this.client.scene.ends)
      setAttribute(this.endButtons.get(name) as HTMLElement, "data-number", `${number}`);
    const { children } = this.ends;
    if (buttons.length !== children.length || buttons.some((each, i) => each !== children[i]))
      this.ends.replaceChildren(...buttons);
  }

  private endButton(end: End): HTMLElement {
    const label = end.charAt(0).toUpperCase() + end.slice(1);
    const element = button(label, () => this.client.choose(end), label.charAt(0));
    element.classList.add("dw-primary", `dw-for-${end}`);
    element.setAttribute("aria-label", label);
    const { client, board } = this;
    const aim = (aimed?: End) => () =>
      board.light(client.selected?.ends ?? [], aimed ?? client.hintedEnd);
    for (const type of ["pointerenter", "focus"]) element.addEventListener(type, aim(end));
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, aim());
    return element;
  }
}
