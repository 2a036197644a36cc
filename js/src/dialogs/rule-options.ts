// The part of New match that changes a game's own rules. Python says what the options are.

import { el, select, setText } from "../dom";
import type { RuleOption, Settings, Variant } from "../wire";

type Changes = Settings["options"];

export class RuleOptions {
  private readonly summary = el("summary");
  readonly element = el("details", { class: "dw-options" }, this.summary);
  private readonly fields;
  private own: Changes = {};
  /** The options that are not the game's own. */
  changes: Changes = {};

  constructor(options: RuleOption[]) {
    this.fields = options.map((option) => {
      const field = option.choices.length
        ? select(option.choices, "")
        : el("input", { type: "number", required: "" });
      field.setAttribute("aria-label", option.title);
      field.addEventListener("input", () => {
        this.changes[option.key] = option.choices.length ? field.value : Number(field.value);
        this.count();
      });
      // A browser cannot point at a wrong value that is folded away.
      field.addEventListener("invalid", () => (this.element.open = true));
      this.element.append(el("label", {}, option.title, field));
      return { option, field };
    });
  }

  draw(game: Variant, players: string, changes = this.changes): void {
    this.own = game.usual[players]?.options ?? {};
    this.changes = {};
    for (const { option, field } of this.fields) {
      const [own, limits] = [this.own[option.key], option.limits[players]];
      this.changes[option.key] = changes[option.key] ?? own ?? "";
      field.value = `${this.changes[option.key]}`;
      if (limits) Object.assign(field, { min: limits[0], max: limits[1] });
    }
    this.count();
  }

  private count(): void {
    const changed = Object.entries(this.changes).filter(([key, value]) => value !== this.own[key]);
    this.changes = Object.fromEntries(changed);
    setText(
      this.summary,
      `Your table's rules${changed.length ? ` (${changed.length} changed)` : ""}`,
    );
  }
}
