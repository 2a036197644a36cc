// The title, the buttons for the match as a whole, and the menu of what is seldom used.

import type { Client } from "./client";
import type { Dialog } from "./dialog";
import { button, el, enable, focus, focusedIn, select, setAttribute, setText, show } from "./dom";
import { openHelp } from "./help";
import { openMatches } from "./matches";
import { openNewMatch } from "./new-match";
import { PACES } from "./playback";

export class Header {
  readonly element = el("div", { class: "dw-header" });
  private readonly name = el("b");
  private readonly round = el("span");
  private readonly destination = el("span", { class: "dw-destination" });
  private readonly tools = el("div", { class: "dw-tools" });
  private readonly menu = el("div", { class: "dw-menu", hidden: "" });
  private readonly opener = button("Menu", () => this.toggle(this.menu.hidden === true));
  private readonly buttons;

  constructor(
    private readonly client: Client,
    private readonly dialog: Dialog,
    private readonly panelButtons: HTMLElement[],
    signal: AbortSignal,
  ) {
    this.buttons = {
      review: button("Review", () => client.ask({ action: "review" })),
      matches: button("Matches", () => openMatches(dialog, client)),
      fresh: button("New match", () => openNewMatch(dialog, client)),
      back: button("Back", () => this.goBack()),
    };
    const { review, matches, fresh, back } = this.buttons;
    const help = button("Help", () => openHelp(dialog, client));
    this.opener.classList.add("dw-opener");
    this.opener.setAttribute("aria-label", "Menu");
    back.classList.add("dw-back-button");
    back.append(this.destination);
    this.tools.append(review, matches, fresh, help);
    this.menu.append(...panelButtons, this.paceChooser());
    const title = el("div", { class: "dw-title" }, this.name, this.round);
    this.element.append(title, back, this.tools, this.opener, this.menu);
    this.toggle(false);

    // Before the button acts, so that a dialog gives the focus back to something in sight.
    const onChoice = ({ target }: Event) => (target as Element).matches("button") && this.close();
    this.menu.addEventListener("click", onChoice, { capture: true });
    const onElsewhere = (event: Event) => {
      const path = event.composedPath();
      if (!path.includes(this.menu) && !path.includes(this.opener)) this.toggle(false);
    };
    for (const type of ["pointerdown", "focusin"])
      window.addEventListener(type, onElsewhere, { capture: true, signal });
  }

  /** Returns whether the menu was open. */
  close(): boolean {
    if (this.menu.hidden) return false;
    if (focusedIn(this.menu)) focus(this.opener);
    this.toggle(false);
    return true;
  }

  /** On a narrow table the tools go in the menu, and `own` takes their place. */
  arrange(own: HTMLElement | null): void {
    if (own) this.menu.prepend(this.tools);
    setText(this.opener, own ? "" : "Menu"); // the style sheet draws three bars instead
    this.opener.before(own ?? this.tools);
  }

  draw(): void {
    const { scene, table, isBusy } = this.client;
    const { review, matches, fresh, back } = this.buttons;
    const { live, study } = table;
    const isHome = live && !live.isWhatIf;
    setText(this.name, study?.kind ?? (live?.isWhatIf ? "What if" : scene.title));
    setText(this.round, `Round ${scene.round}`);
    show(review, isHome && !scene.result); // at a round's end it is by the hand
    show(matches, isHome);
    show(fresh, isHome);
    show(back, table.back);
    setAttribute(back, "aria-label", `Back to ${table.back}`);
    setText(this.destination, ` to ${table.back}`);
    show(this.panelButtons.at(-1) as HTMLElement, live);
    enable(review, !isBusy && live?.canReview === true);
    for (const waits of [matches, fresh, back]) enable(waits, !isBusy);
  }

  goBack(): void {
    const { client, dialog } = this;
    const leave = () => client.ask({ action: "back" });
    if (client.table.live?.isInProgress)
      dialog.confirm("Leave this what-if?", "Its moves are not kept.", "Leave it", leave);
    else void leave();
  }

  private toggle(isOpen: boolean): void {
    show(this.menu, isOpen);
    setAttribute(this.opener, "aria-expanded", `${isOpen}`);
  }

  private paceChooser(): HTMLElement {
    const paces = select(
      Object.keys(PACES).map((name) => [name, name]),
      this.client.pace,
    );
    paces.setAttribute("aria-label", "Pace");
    let usesArrows = false;
    paces.addEventListener("keyup", () => (usesArrows = true));
    paces.addEventListener("pointerdown", () => (usesArrows = false));
    paces.addEventListener("change", () => {
      this.client.pace = paces.value;
      if (!usesArrows) this.close();
    });
    return el("label", {}, "Pace", paces);
  }
}
