// A modal dialog over the table. It holds the focus while it is open, and then gives it back.

import { button, el, focus, focusedIn } from "../dom";

const MARGIN_PX = 8;
const LEAST_WIDTH_PX = 320;
const LEAST_HEIGHT_PX = 420;

export class Dialog {
  readonly element = el("dialog", { class: "dw-dialog" });
  private opener: HTMLElement | null = null;

  constructor(
    private readonly root: HTMLElement,
    signal: AbortSignal,
  ) {
    this.element.addEventListener("cancel", (event) => {
      event.preventDefault();
      this.close();
    });
    window.addEventListener("resize", () => this.isOpen && this.place(), { signal });
  }

  get isOpen(): boolean {
    return this.element.open;
  }

  /** Opens in place of whatever is open. `body` scrolls if it must; `buttons` stay in sight. */
  open(name: string, body: HTMLElement, buttons: HTMLElement[], first?: HTMLElement): void {
    if (!this.isOpen) this.opener = focusedIn(this.root) as HTMLElement | null;
    this.element.setAttribute("aria-label", name);
    this.element.replaceChildren(
      el("div", { class: "dw-heading" }, name),
      body,
      el("div", { class: "dw-choices" }, ...buttons),
    );
    this.place();
    if (!this.isOpen) this.element.showModal();
    focus(first ?? buttons[0]);
  }

  confirm(
    question: string,
    detail: string,
    yesLabel: string,
    onYes: () => void,
    onNo?: () => void,
  ) {
    const yes = button(yesLabel, () => {
      if (!onNo) this.close();
      onYes();
    });
    yes.classList.add("dw-primary");
    this.open(question, el("p", {}, detail), [button("Cancel", onNo ?? (() => this.close())), yes]);
  }

  closer(label: string): HTMLElement {
    return button(label, () => this.close());
  }

  /** Closes, and gives the focus back to the opening button, or with `toTable` to the table. */
  close(toTable = false): void {
    this.element.close();
    this.element.replaceChildren();
    focus(this.root);
    if (!toTable) focus(this.opener); // which does nothing if it has gone
  }

  /** Closes on Esc and keeps Tab inside the dialog. Returns whether the key was used. */
  press(key: string, event: KeyboardEvent): boolean {
    if (key === "escape") this.close();
    if (key !== "tab") return key === "escape" || (key === "enter" && event.repeat);
    const stops = [...this.element.querySelectorAll<HTMLElement>("button, select, [tabindex]")];
    if (event.shiftKey) stops.reverse();
    const focused = focusedIn(this.element);
    if (focused && focused !== this.element && focused !== stops.at(-1)) return false;
    stops[0]?.focus();
    return true;
  }

  /** Centres the dialog on the part of the table in sight, or in the window if that is small. */
  private place(): void {
    const table = this.root.getBoundingClientRect();
    const span = (from: number, to: number, room: number, least: number) => {
      const [low, high] = [Math.max(from, 0), Math.min(to, room)];
      const size = Math.min(Math.max(high - low, least), room);
      const start = Math.min(Math.max((low + high - size) / 2, 0), room - size);
      return { size: size - 2 * MARGIN_PX, start: start + MARGIN_PX };
    };
    const isWideEnough = table.width >= 240;
    const across = span(table.left, table.right, innerWidth, isWideEnough ? 0 : LEAST_WIDTH_PX);
    const down = span(table.top, table.bottom, innerHeight, LEAST_HEIGHT_PX);
    Object.assign(this.element.style, {
      left: `${across.start + across.size / 2}px`,
      top: `${down.start + down.size / 2}px`,
      maxWidth: `${across.size}px`,
      maxHeight: `${down.size}px`,
    });
  }
}
