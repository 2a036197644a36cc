// The box in which an exercise takes a typed chance. Python reads the text and judges it.

import { button, el, enable, focusedIn, show } from "../dom";
import type { Client } from "../kernel/client";

export class ChanceBox {
  readonly element = el("div", { class: "dw-chance-box" });
  private readonly input = el("input", {
    type: "text",
    "aria-label": "Chance",
    placeholder: "0.25, 25% or 1/4",
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 40,
  });
  private readonly check = button("Check", () => this.answer());

  constructor(private readonly client: Client) {
    this.check.classList.add("dw-primary");
  }

  get isTyping(): boolean {
    return focusedIn(this.element) === this.input;
  }

  /** Enter answers, and every other key is left to the box. Returns whether the key was used. */
  press(key: string, event: KeyboardEvent): boolean {
    if (key === "enter" && !event.repeat) this.answer();
    return key === "enter";
  }

  draw(): void {
    const asksForChance = this.client.snapshot.live?.question?.asksForChance;
    show(this.element, asksForChance);
    if (!asksForChance) return;
    if (!this.input.parentNode) this.element.append(this.input, this.check);
    this.input.readOnly = !this.isOpen;
    enable(this.check, this.isOpen && !this.client.isBusy);
  }

  private get isOpen(): boolean {
    return this.client.snapshot.live?.question?.canGiveUp === true;
  }

  private answer(): void {
    if (this.isOpen) void this.client.ask({ action: "answerChance", typed: this.input.value });
  }
}
