// Under the hand: what went wrong, where the match is saved, the keys and the pace.

import { type Option, select } from "./dialogs";
import { button, el, redraw, setAttribute, setText } from "./dom";
import { PACES } from "./playback";
import type { Scene, Table } from "./protocol";

interface Listener {
  pace(pace: string): void;
  retry(): void;
  dismiss(): void;
}

export class Footer {
  private readonly notices = el("div", { class: "dw-notices", role: "alert" });
  private readonly saved = el("span", { class: "dw-saved" });
  private readonly keys = el("span", { class: "dw-keys" });
  readonly element = el("div", {}, this.notices);

  constructor(
    pace: string,
    private readonly listener: Listener,
  ) {
    const paces = select(
      Object.keys(PACES).map((name): Option => [name, name]),
      pace,
    );
    paces.setAttribute("aria-label", "Pace");
    paces.addEventListener("change", () => listener.pace(paces.value));
    // Keys reach the table only while it has the focus, so the style sheet shows one or the other.
    const noKeys = el("span", { class: "dw-no-keys" }, "Click the table to use keys");
    this.element.append(
      el(
        "div",
        { class: "dw-footer" },
        this.saved,
        this.keys,
        noKeys,
        el("label", {}, "Pace", paces),
      ),
    );
  }

  draw(table: Table, { draws }: Scene, browserTrouble: string | null): void {
    setText(this.keys, `← → Enter ·${draws ? " D draw ·" : ""} P pass · Esc cancel`);
    const warnings = [...table.warnings];
    if (browserTrouble) warnings.push(`The browser's copy is not being kept. ${browserTrouble}`);
    redraw(this.notices, [warnings, table.notices, table.stalled], () => [
      ...warnings.map((text, index) =>
        notice(text, index === 0 && table.stalled ? button("Try again", this.listener.retry) : ""),
      ),
      ...(table.notices.length
        ? [notice(table.notices.join("\n"), button("Dismiss", this.listener.dismiss))]
        : []),
    ]);

    const places = [browserTrouble ? null : "this browser", table.saving?.file].filter(Boolean);
    const where = places.length ? `Saved in ${places.join(" and in ")}` : "Not saved.";
    setText(this.saved, table.saving ? where : table.unsaved);
    setAttribute(this.saved, "title", this.saved.textContent ?? "");
  }
}

function notice(text: string, action: HTMLElement | ""): HTMLElement {
  return el("div", { class: "dw-notice" }, el("span", {}, text), action);
}
