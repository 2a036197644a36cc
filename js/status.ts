// What the table says: the line above the hand, and the same for a screen reader.

import { el, redraw } from "./dom";
import type { Scene } from "./protocol";
import { spoken } from "./tile";

const MAX_ANNOUNCED = 30;

export class Status {
  readonly message = el("div", { class: "dw-message" });
  readonly announcer = el("div", { class: "dw-unseen", role: "log", "aria-live": "polite" });
  private remark?: string;

  /** A remark, such as a hint or a refusal, takes the place of the usual words. */
  draw(scene: Scene, remark?: string): void {
    if (remark && remark !== this.remark) this.announce(remark);
    this.remark = remark;
    const { result, last, prompt } = scene;
    const [lead, rest] = result ? [result.headline, result.detail] : [prompt, last?.words];
    redraw(this.message, [remark, lead, rest], () =>
      remark
        ? [el("span", { class: "dw-remark" }, remark)]
        : [el("b", {}, lead ?? ""), el("span", {}, rest ?? "")],
    );
  }

  announceScene({ last, result, prompt, seats, hand, canDraw, canPass }: Scene): void {
    const scores = `Scores: ${seats.map(({ name, score }) => `${name} ${score}`).join(", ")}.`;
    const isToAct = canDraw || canPass || hand.some(({ ends }) => ends.length);
    const parts = [
      last?.words,
      result?.headline,
      (result || last?.points) && scores,
      result?.match,
      isToAct && prompt,
    ];
    this.announce(parts.filter(Boolean).join(" "));
  }

  private announce(text: string): void {
    this.announcer.append(el("div", {}, spoken(text)));
    if (this.announcer.children.length > MAX_ANNOUNCED) this.announcer.firstChild?.remove();
  }
}
