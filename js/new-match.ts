// The New match dialog.

import type { Client } from "./client";
import type { Dialog } from "./dialog";
import { button, el, type Option, select, setText } from "./dom";
import type { Seating } from "./wire";

const PLAYERS_FOR_TEAMS = "4";

export function openNewMatch(dialog: Dialog, client: Client): void {
  const { menu, scene, table } = client;
  if (!table.live) return;
  const { settings, isInProgress, file } = table.live;
  const variants = menu.variants.map(({ name, title }): Option => [name, title]);
  const levels = menu.levels.map((level): Option => [level, level]);
  const seated = [...new Set(scene.seats.slice(1).map(({ level }) => level))].join(", ");
  const fields = {
    Game: select(variants, settings.variant),
    Players: select(
      ["2", "3", "4"].map((n) => [n, n]),
      `${settings.players}`,
    ),
    Target: el("input", { type: "number", min: 1, max: menu.maxTarget, required: "" }),
    Level: select(settings.level ? levels : [["", seated], ...levels], settings.level ?? ""),
    Partners: el("input", { type: "checkbox" }),
    Spinner: el("input", { type: "checkbox" }),
  };
  const { Game: variant, Players: players, Target: target, Partners: teams } = fields;
  target.value = `${settings.target}`;
  teams.checked = settings.teams;
  fields.Spinner.checked = settings.spinner;

  let isTargetTyped = false;
  target.addEventListener("input", () => (isTargetTyped = true));
  variant.addEventListener("change", () => {
    if (!isTargetTyped) target.value = `${menu.variants[variant.selectedIndex]?.target}`;
  });
  teams.addEventListener("change", () => {
    if (teams.checked) players.value = PLAYERS_FOR_TEAMS;
  });
  players.addEventListener("change", () => {
    teams.checked &&= players.value === PLAYERS_FOR_TEAMS;
  });

  const chosen = () => ({
    variant: variant.value,
    players: Number(players.value),
    teams: teams.checked,
    spinner: fields.Spinner.checked,
  });
  const caveat = el("p", { role: "status" });
  const explainLevel = () => {
    const table = Object.entries(chosen()) as [keyof Seating, unknown][];
    const isLearned = menu.expertTables.some((each) => table.every(([k, v]) => each[k] === v));
    const isHard = fields.Level.value === "expert" && !isLearned;
    setText(caveat, isHard ? "At this table, expert and hard play alike." : "");
  };

  const notes: Record<string, string> = { Partners: "two against two", Spinner: "four open ends" };
  const fate = file
    ? "The match in progress goes to Matches, where you can resume it."
    : "The match in progress is not in a file, so it will be lost.";
  const form = el(
    "form",
    { class: "dw-scroller" },
    ...Object.entries(fields).map(([name, field]) => {
      field.setAttribute("aria-label", name);
      return el("label", {}, name, el("span", {}, field, notes[name] ?? ""));
    }),
    caveat,
    isInProgress ? el("p", {}, fate) : "",
  );
  form.addEventListener("change", explainLevel);
  explainLevel();
  const deal = button(isInProgress && !file ? "Drop it and deal" : "Deal", () =>
    form.requestSubmit(),
  );
  deal.classList.add("dw-primary");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close(true);
    void client.ask({
      action: "new",
      serial: client.scene.serial,
      settings: { ...chosen(), target: target.valueAsNumber, level: fields.Level.value || null },
    });
  });
  dialog.open("New match", form, [dialog.closer("Cancel"), deal], variant);
}
