// What the table says: above the hand, to a screen reader, as the coach, and in the footer.

import { button, el, redraw, scroller, setText, show } from "../dom";
import type { Client } from "../kernel/client";
import type { Scene } from "../wire";
import { spoken } from "./tile";

const MAX_ANNOUNCED = 30;
const PRAISE = "✓ Good choice";
/** Words longer than this take several lines on a phone, where other parts make way for them. */
const LONG_TEXT = 100;
const WAITS = "Take it back, or keep it?";

export class Status {
  readonly message = el("div", { class: "dw-message" });
  readonly announcer = el("div", { class: "dw-unseen", role: "log", "aria-live": "polite" });
  private readonly announced: Record<string, string | undefined> = {};
  private occasion = "";
  private moves = 0;
  /** A result that is not announced until its count has ended. */
  private untold?: string;
  /** Whether a hint, a comment, the coach or an exercise has more to say than usual. */
  isLong = false;

  /** Writes the message. A hint or a refusal takes the place of a prompt, but never of a result. */
  draw(client: Client, isCounting: boolean, hasEnding: boolean): void {
    const { scene, snapshot, remark, objection, judgedTile } = client;
    const advice = client.advice();
    const { result, last, prompt } = scene;
    const { study } = snapshot;
    this.announceOnce("summary", study?.summary.join(" "));
    this.announceOnce("news", remark ?? (study ? `${study.headline} ${study.comment}` : undefined));
    this.announceOnce("advice", advice?.words);
    if (this.untold && !isCounting) {
      if (result) this.announce(this.untold);
      this.untold = undefined;
    }

    let lines: Record<string, string | null | undefined>;
    const banner = hasEnding ? null : result?.match;
    if (study) lines = { lead: study.headline, rest: study.comment, remark };
    else if (isCounting) lines = { rest: last?.words };
    else if (result) lines = { banner, lead: result.headline, rest: result.detail, remark };
    else if (objection) lines = { lead: WAITS, rest: last?.words };
    else if (scene.isCovered) lines = { banner: prompt, rest: remark ? null : last?.words, remark };
    else lines = remark ? { remark } : { lead: prompt, rest: last?.words };
    const verdicts = snapshot.live?.question ? snapshot.notices.map(({ text }) => text) : [];
    this.isLong = !!objection || [...Object.values(lines), ...verdicts].join("").length > LONG_TEXT;
    this.message.classList.toggle("dw-long-comment", (study?.comment.length ?? 0) > LONG_TEXT);
    const praise = advice?.isGood && !remark ? advice.words : undefined;
    redraw(this.message, [lines, praise, judgedTile], () => {
      const parts = Object.entries(lines).flatMap(([kind, text]) =>
        text ? [el("div", { class: `dw-${kind}` }, text)] : [],
      );
      if (praise)
        parts
          .at(-1)
          ?.append(
            " ",
            el(
              "span",
              { class: "dw-good", title: praise },
              judgedTile ? `${PRAISE}: ${judgedTile}` : PRAISE,
            ),
          );
      // A review's comment may be too long for a small table.
      return study ? [scroller("Comment", ...parts)] : parts;
    });
  }

  /** Empties the screen reader's log when a hand is covered, since it may name that hand's tiles. */
  followCover({ uncoveredTurn, scene, snapshot }: Client): void {
    const occasion = `${uncoveredTurn} ${snapshot.screen} ${scene.round}`;
    const isNew = occasion !== this.occasion;
    if (scene.isCovered && (isNew || scene.moves < this.moves)) this.announcer.replaceChildren();
    if (uncoveredTurn && isNew) this.announce(scene.prompt ?? "");
    [this.occasion, this.moves] = [occasion, scene.moves];
  }

  announceScene({ last, result, prompt, seats, sides, isCovered }: Scene): void {
    const scores = `Scores: ${sides.map(({ name, score }) => `${name} ${score}`).join(", ")}.`;
    const parts = [
      last?.words,
      !result && sides.some(({ gain }) => gain) && scores,
      (isCovered || seats[0]?.isOnTurn) && prompt,
    ];
    this.announce(parts.filter(Boolean).join(" "));
    this.untold = result
      ? [result.headline, scores, result.match].filter(Boolean).join(" ")
      : undefined;
  }

  private announceOnce(kind: string, text?: string): void {
    if (text && text !== this.announced[kind]) this.announce(text);
    this.announced[kind] = text;
  }

  private announce(text: string): void {
    this.announcer.append(el("div", {}, spoken(text)));
    if (this.announcer.children.length > MAX_ANNOUNCED) this.announcer.firstChild?.remove();
  }
}

/** The last line of the table: where the match is saved, and the main keys. */
export class Footer {
  private readonly saved = el("span", { class: "dw-saved" });
  private readonly keys = el("span", { class: "dw-keys" });
  // Keys reach the table only while it has the focus, so the style sheet shows one or the other.
  private readonly noKeys = el("span", { class: "dw-no-keys" }, "Click the table to use keys");
  readonly element = el("div", { class: "dw-footer" }, this.saved, this.keys, this.noKeys);

  draw({ snapshot, scene, copy }: Client): void {
    const { live, study } = snapshot;
    const playing = `← → Enter ·${scene.draws ? " D draw ·" : ""} P pass · U undo`;
    const studying = study?.kind === "Review" ? "← → step · M mistake" : "← → step";
    setText(this.keys, live?.question?.asksForChance ? "Enter answers" : live ? playing : studying);

    const { file, whyUnsaved } = live ?? { file: null, whyUnsaved: "" };
    const inBrowser = copy.isCurrent;
    redraw(this.saved, [whyUnsaved, file, inBrowser], () => {
      if (whyUnsaved !== null) return [whyUnsaved];
      if (!file) return [inBrowser ? "Saved in this browser" : "Not saved."];
      return [
        inBrowser ? "Saved in this browser and in " : "Saved in ",
        el("span", { class: "dw-file" }, file),
        el("span", { class: "dw-a-file" }, "a file"),
      ];
    });
  }
}

/** The coach's comment on a mistake, with the buttons to take the move back or keep it. */
export class Coach {
  readonly element = el("div", { class: "dw-notice dw-coach" });
  private readonly words = el("div");

  constructor(private readonly client: Client) {
    const takeBack = button("Take it back", () => client.takeBack());
    const keep = button("Keep it", () => client.keepMove());
    this.element.append(this.words, el("div", { class: "dw-choices" }, takeBack, keep));
  }

  draw(): void {
    const { objection } = this.client;
    show(this.element, objection);
    setText(this.words, objection?.words ?? "");
  }
}
