// The title, and the buttons for the match as a whole.

import type { Dialog } from "../dialogs/dialog";
import { openMatches } from "../dialogs/matches";
import { openNewMatch } from "../dialogs/new-match";
import { openPractice } from "../dialogs/progress";
import { button, el, enable, icon, redraw, scroller, setAttribute, setText, show } from "../dom";
import type { Client } from "../kernel/client";
import type { Menu } from "./menu";

const SUGGESTION_MS = 8000;
const OUTWARDS = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";
const INWARDS = "M4 9h5V4M15 4v5h5M20 15h-5v5M9 20v-5H4";
const SPEAKER = "M3 9v6h4l5 4V5L7 9z";
const [WAVES, CROSS] = ["M16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12", "M16 9.5l5 5M21 9.5l-5 5"];

export class Header {
  readonly element = el("div", { class: "dw-header" });
  private readonly name = el("b");
  private readonly round = el("span");
  private readonly destination = el("span", { class: "dw-destination" });
  private readonly tools = el("div", { class: "dw-tools" });
  private readonly suggestion = el("span", { class: "dw-suggestion", role: "status" });
  private readonly buttons;

  constructor(
    private readonly client: Client,
    private readonly dialog: Dialog,
    private readonly menu: Menu,
    private readonly root: HTMLElement,
    onSound: () => void,
  ) {
    // These would tell what follows a move that may still be taken back.
    const unlessGrading = (open: () => unknown) => () => client.awaitsCoach || open();
    this.buttons = {
      review: button(
        "Review",
        unlessGrading(() => client.askAtOnce({ action: "review" })),
      ),
      practice: button(
        "Practice",
        unlessGrading(() => openPractice(dialog, client)),
      ),
      matches: button(
        "Matches",
        unlessGrading(() => openMatches(dialog, client)),
      ),
      fresh: button("New match", () => openNewMatch(dialog, client)),
      back: button("Back", () => this.goBack()),
      sound: button("", onSound),
    };
    const { review, practice, matches, fresh, back, sound } = this.buttons;
    sound.classList.add("dw-icon-button");
    sound.setAttribute("aria-label", "Sound");
    sound.title = "Sound";
    const help = button("Help", () => openHelp(dialog, client));
    back.classList.add("dw-back-button");
    back.append(this.destination);
    this.tools.append(review, practice, matches, fresh, help, sound);
    const title = el("div", { class: "dw-title" }, this.name, this.round, this.suggestion);
    root.addEventListener("fullscreenchange", () => setText(this.suggestion, ""));
    const fullScreen = document.fullscreenEnabled ? fullScreenButton(root) : "";
    this.element.append(title, back, this.tools, menu.opener, menu.element, fullScreen);
  }

  /** Moves the buttons into the menu if the header has no room for them, and back if it has. */
  arrange(hasRoom: boolean): void {
    if (this.menu.element.contains(this.tools) !== hasRoom) return;
    if (!hasRoom) this.menu.element.prepend(this.tools);
    else this.menu.opener.before(this.tools);
  }

  /** Points to Full screen for a few seconds, in place of the title, if it has never done so. */
  suggestFullScreen(): void {
    if (!document.fullscreenEnabled || this.root.matches(":fullscreen")) return;
    if (!this.client.preferences.isFirstTime("full-screen-hint")) return;
    setText(this.suggestion, "Tiles too small? Try Full screen");
    setTimeout(() => setText(this.suggestion, ""), SUGGESTION_MS);
  }

  /** Updates the header. No button waits for the computer's moves, so that it stays still. */
  draw(): void {
    const { scene, snapshot, objection, preferences } = this.client;
    const { review, practice, matches, fresh, back, sound } = this.buttons;
    const { live, study } = snapshot;
    const isHome = live && !live.isWhatIf;
    setText(
      this.name,
      study?.kind ?? live?.question?.title ?? (live?.isWhatIf ? "What if" : scene.title),
    );
    const occasion = live?.question ? scene.title : `Round ${scene.round}`;
    setText(this.round, `${occasion} · to\u00a0${scene.target}`);
    show(review, isHome && !scene.result); // at a round's end it is by the hand
    for (const each of [practice, matches, fresh]) show(each, isHome);
    const { hasSound } = preferences;
    setAttribute(sound, "aria-pressed", `${hasSound}`);
    redraw(sound, hasSound, () => [
      el("span", {}, "Sound"),
      icon(SPEAKER + (hasSound ? WAVES : CROSS)),
    ]);
    show(back, snapshot.back);
    setAttribute(back, "aria-label", `Back to ${snapshot.back}`);
    setText(this.destination, ` to ${snapshot.back}`);
    enable(review, !objection && live?.canReview === true && snapshot.earlierGains.length > 0);
    for (const waits of [practice, matches]) enable(waits, !objection);
  }

  goBack(): void {
    const { client, dialog } = this;
    const leave = () => client.askAtOnce({ action: "back" });
    if (client.snapshot.live?.isInProgress)
      dialog.confirm("Leave this what-if?", "Its moves are not kept.", "Leave it", leave);
    else leave();
  }
}

function fullScreenButton(root: HTMLElement): HTMLElement {
  const isOn = () => root.matches(":fullscreen");
  // Where the browser allows it, Esc goes to the table, which may have a tile to put back first.
  const { keyboard } = navigator as {
    keyboard?: { lock(keys: string[]): Promise<void>; unlock(): void };
  };
  const enter = async () => {
    await root.requestFullscreen({ keyboardLock: "browser" } as FullscreenOptions);
    await keyboard?.lock(["Escape"]).catch(() => {}); // it is refused in a frame
  };
  const element = button("", () => (isOn() ? document.exitFullscreen() : enter()));
  root.addEventListener("fullscreenchange", () => isOn() || keyboard?.unlock());
  element.classList.add("dw-icon-button");
  element.setAttribute("aria-label", "Full screen");
  element.title = "Full screen";
  const draw = () => {
    element.setAttribute("aria-pressed", `${isOn()}`);
    element.replaceChildren(icon(isOn() ? INWARDS : OUTWARDS));
  };
  root.addEventListener("fullscreenchange", draw);
  draw();
  return element;
}

/** Opens Help, whose text Python writes for the rules being played. */
async function openHelp(dialog: Dialog, client: Client): Promise<void> {
  const text = scroller("Rules", "Waiting for Python.");
  dialog.open("Help", text, [dialog.closer("Close")], text);
  const { help = [] } = await client.query({ action: "help" }, text);
  text.replaceChildren(
    ...help.flatMap(({ heading, lines }) => [
      el("div", { class: "dw-subheading" }, heading),
      el("ul", {}, ...lines.map((line) => el("li", {}, line))),
    ]),
  );
}
