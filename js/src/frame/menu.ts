// The menu of what is seldom used: the panel's pages, and how the table plays.

import { button, el, focus, focusedIn, icon, select, setAttribute, show } from "../dom";
import type { Client } from "../kernel/client";
import { PACES } from "../kernel/playback";
import { SORTS } from "../kernel/preferences";

export class Menu {
  readonly element = el("div", { class: "dw-menu", hidden: "" });
  readonly opener = button("", () => this.toggle(this.element.hidden === true));
  private readonly coach = el("input", { type: "checkbox" });
  private readonly coachRow = el("label", {}, "Coach", this.coach);
  private readonly quick = el("input", { type: "checkbox" });
  private readonly paces = select(
    Object.keys(PACES).map((name) => [name, name]),
    "",
  );
  private isCoachAsked = false;

  constructor(
    private readonly client: Client,
    pages: HTMLElement[],
    signal: AbortSignal,
  ) {
    const { element, opener, coach } = this;
    opener.classList.add("dw-opener");
    opener.setAttribute("aria-label", "Menu");
    opener.append(el("span", {}, "Menu"), icon("M3 6h18M3 12h18M3 18h18"));
    coach.addEventListener("change", async () => {
      this.isCoachAsked = true;
      await client.query({ action: "coach", isOn: coach.checked });
      this.isCoachAsked = false;
      this.draw();
    });
    const sorts = SORTS.map((sort) =>
      button(`Sort by ${sort}`, () => client.sort(sort), sort.charAt(0).toUpperCase()),
    );
    this.coachRow.title = "Grades each choice as you make it";
    element.append(...pages, ...sorts, this.coachRow, this.quickSwitch(), this.paceChooser());
    this.toggle(false);

    // Before the button acts, so that a dialog gives the focus back to something in sight.
    const onChoice = ({ target }: Event) => (target as Element).matches("button") && this.close();
    element.addEventListener("click", onChoice, { capture: true });
    const onElsewhere = (event: Event) => {
      const path = event.composedPath();
      if (!path.includes(element) && !path.includes(opener)) this.toggle(false);
    };
    for (const type of ["pointerdown", "focusin"])
      window.addEventListener(type, onElsewhere, { capture: true, signal });
    // A press on a label would otherwise focus the table, which closes the menu.
    element.tabIndex = -1;
  }

  draw(): void {
    const { snapshot, preferences, isOverdue } = this.client;
    const { live } = snapshot;
    show(this.coachRow, live && !live.isWhatIf);
    // The switch would otherwise flick back until Python has answered.
    if (!this.isCoachAsked || isOverdue) this.coach.checked = live?.isCoached === true;
    this.quick.checked = preferences.isQuick;
    if (this.paces.value !== preferences.pace) this.paces.value = preferences.pace;
  }

  /** Closes the menu, and returns whether it was open. */
  close(): boolean {
    if (this.element.hidden) return false;
    if (focusedIn(this.element)) focus(this.opener);
    this.toggle(false);
    return true;
  }

  private toggle(isOpen: boolean): void {
    if (isOpen) this.draw(); // another table may have changed a preference
    show(this.element, isOpen);
    setAttribute(this.opener, "aria-expanded", `${isOpen}`);
  }

  private quickSwitch(): HTMLElement {
    const { client, quick } = this;
    quick.addEventListener("change", () => {
      client.preferences.set("quick-play", quick.checked);
      client.cancel();
    });
    return el("label", { title: "Draws and passes make themselves" }, "Quick play", quick);
  }

  private paceChooser(): HTMLElement {
    const { client, paces } = this;
    paces.setAttribute("aria-label", "Pace");
    let usesArrows = false;
    paces.addEventListener("keyup", () => (usesArrows = true));
    paces.addEventListener("pointerdown", () => (usesArrows = false));
    paces.addEventListener("change", () => {
      client.preferences.set("pace", paces.value);
      client.cancel();
      if (!usesArrows) this.close();
    });
    return el("label", {}, "Pace", paces);
  }
}
