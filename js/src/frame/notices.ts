// What went wrong, and what the person should know. They stand at the top, where they are seen.

import { button, el, redraw } from "../dom";
import type { Client } from "../kernel/client";
import type { Notice } from "../wire";

export class Notices {
  readonly element = el("div", { class: "dw-notices", role: "alert" });

  constructor(private readonly client: Client) {}

  draw(): void {
    const { snapshot, copy } = this.client;
    const notices = [...snapshot.notices];
    if (copy.trouble) {
      const text = `The browser's copy is not being kept. ${copy.trouble}`;
      notices.push({ key: "browser", text, detail: "", offer: null, action: null });
    }
    redraw(this.element, notices, () => notices.map((notice) => this.notice(notice)));
  }

  private notice({ key, text, detail, offer, action }: Notice): HTMLElement {
    const { client } = this;
    const buttons: HTMLElement[] = [];
    if (offer) buttons.push(button("Resume", () => client.ask({ action: "resume", match: offer })));
    if (action === "retry") buttons.push(button("Try again", () => client.ask({ action })));
    if (action === "dismiss") buttons.push(button("Dismiss", () => client.ask({ action, key })));
    return el(
      "div",
      { class: "dw-notice", "data-key": key },
      el("div", {}, text, detail && el("div", { class: "dw-detail" }, detail)),
      buttons.length ? el("div", { class: "dw-choices" }, ...buttons) : "",
    );
  }
}
