// Help and New match, which cover the table while they are open.

import { button, el, focus, focusedIn } from "./dom";
import type { Menu, Scene, Settings, Table, Variant } from "./protocol";

export class Dialogs {
  readonly element = el("div", { class: "dw-veil", hidden: "" });
  private opener: Element | null = null;

  constructor(private readonly behind: HTMLElement) {}

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  help({ help }: Variant): void {
    const sections = Object.entries(help).flatMap(([heading, lines]) => [
      el("div", { class: "dw-heading" }, heading),
      el("ul", {}, ...lines.map((line) => el("li", {}, line))),
    ]);
    const text = el(
      "div",
      { class: "dw-text", role: "group", "aria-label": "Rules", tabindex: 0 },
      ...sections,
    );
    this.open("Help", text, text, this.choices(button("Close", () => this.close())));
  }

  newMatch(menu: Menu, table: Table, scene: Scene, onDeal: (settings: Settings) => void): void {
    const current = [...new Set(table.opponents)].join(", ");
    const levels = menu.levels.map((level): Option => [level, level]);
    const isLevel = menu.levels.includes(current);
    const variant = select(
      menu.variants.map(({ name, title }) => [name, title]),
      scene.variant,
    );
    const players = select(
      ["2", "3", "4"].map((n) => [n, n]),
      `${scene.seats.length}`,
    );
    const level = isLevel ? select(levels, current) : select([["", current], ...levels], "");
    const target = el("input", {
      type: "number",
      min: 1,
      max: menu.maxTarget,
      required: "",
      value: scene.target,
    });
    let isTargetTyped = false;
    target.addEventListener("input", () => (isTargetTyped = true));
    variant.addEventListener("change", () => {
      if (!isTargetTyped) target.value = `${menu.variants[variant.selectedIndex]?.target}`;
    });

    const isInProgress = scene.canUndo && !scene.result?.match;
    const kept = table.saving?.file ? ` A copy is kept as ${table.saving.previous}.` : "";
    const deal = el(
      "button",
      { class: "dw-button dw-primary" },
      isInProgress ? "Drop it and deal" : "Deal",
    );
    const fields = Object.entries({
      Game: variant,
      Players: players,
      Target: target,
      Level: level,
    });
    const form = el(
      "form",
      {},
      el("div", { class: "dw-heading" }, "New match"),
      ...fields.map(([name, field]) => {
        field.setAttribute("aria-label", name);
        return el("label", {}, name, field);
      }),
      isInProgress ? el("p", {}, `Drop the match in progress?${kept}`) : "",
      this.choices(
        button("Cancel", () => this.close()),
        deal,
      ),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.opener = null; // the new hand is next, not the button
      this.close();
      onDeal({
        variant: variant.value,
        players: Number(players.value),
        target: target.valueAsNumber,
        opponents: level.value || null,
      });
    });
    this.open("New match", variant, form);
  }

  close(): void {
    this.behind.inert = false;
    focus((this.opener as HTMLElement | null) ?? this.behind.parentElement);
    this.element.hidden = true;
    this.element.replaceChildren();
  }

  private open(name: string, first: HTMLElement, ...content: HTMLElement[]): void {
    this.opener = focusedIn(this.behind);
    this.element.append(
      el("div", { class: "dw-dialog", role: "dialog", "aria-label": name }, ...content),
    );
    this.element.hidden = false;
    focus(first);
    this.behind.inert = true;
  }

  private choices(...buttons: HTMLElement[]): HTMLElement {
    return el("div", { class: "dw-choices" }, ...buttons);
  }
}

export type Option = [value: string, label: string];

export function select(options: Option[], chosen: string): HTMLSelectElement {
  const element = el(
    "select",
    {},
    ...options.map(([value, label]) => el("option", { value }, label)),
  );
  element.value = chosen;
  return element;
}
