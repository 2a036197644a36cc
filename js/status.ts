// What the table says: the lines above the hand, and the same for a screen reader.

import { el, redraw } from "./dom";
import { spoken } from "./tile";
import type { Scene, Study } from "./wire";

const MAX_ANNOUNCED = 30;

export class Status {
  readonly message = el("div", { class: "dw-message" });
  readonly announcer = el("div", { class: "dw-unseen", role: "log", "aria-live": "polite" });
  private announced?: string;
  private summary = "";

  /** A remark, such as a hint or a refusal, takes the place of a prompt but never of a result. */
  draw({ result, last, prompt }: Scene, study: Study | null, remark?: string): void {
    const summary = study?.summary.join(" ") ?? "";
    if (summary && summary !== this.summary) this.announce(summary);
    this.summary = summary;
    const news = remark ?? (study ? `${study.headline} ${study.comment}` : undefined);
    if (news && news !== this.announced) this.announce(news);
    this.announced = news;

    let lines: Record<string, string | null | undefined>;
    if (study) lines = { lead: study.headline, rest: study.comment, remark };
    else if (result)
      lines = { banner: result.match, lead: result.headline, rest: result.detail, remark };
    else lines = remark ? { remark } : { lead: prompt, rest: last?.words };
    redraw(this.message, lines, () =>
      Object.entries(lines).map(([kind, text]) =>
        text ? el("div", { class: `dw-${kind}` }, text) : "",
      ),
    );
  }

  announceScene({ last, result, prompt, seats, sides }: Scene): void {
    const scores = `Scores: ${sides.map(({ name, score }) => `${name} ${score}`).join(", ")}.`;
    const parts = [
      last?.words,
      result?.headline,
      (result || sides.some(({ gain }) => gain)) && scores,
      result?.match,
      seats[0]?.isOnTurn && prompt,
    ];
    this.announce(parts.filter(Boolean).join(" "));
  }

  private announce(text: string): void {
    this.announcer.append(el("div", {}, spoken(text)));
    if (this.announcer.children.length > MAX_ANNOUNCED) this.announcer.firstChild?.remove();
  }
}
