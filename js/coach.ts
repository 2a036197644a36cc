// The coach's word on a mistake, and its offer to take the move back.

import type { Client } from "./client";
import { button, el, enable, setText, show } from "./dom";
import type { Advice } from "./wire";

export class Coach {
  readonly element = el("div", { class: "dw-notice dw-coach" });
  private readonly words = el("div");
  private readonly takeBack: HTMLElement;
  private shown?: Advice;
  private declined?: Advice;

  constructor(private readonly client: Client) {
    this.takeBack = button("Take it back", () => client.takeBack());
    const keep = button("Keep it", () => {
      this.declined = this.shown;
      client.cancel();
    });
    this.element.append(this.words, el("div", { class: "dw-choices" }, this.takeBack, keep));
  }

  draw(advice?: Advice): void {
    this.shown = advice?.isGood || advice === this.declined ? undefined : advice;
    show(this.element, this.shown);
    setText(this.words, this.shown?.words ?? "");
    enable(this.takeBack, !this.client.isAsking);
  }
}
