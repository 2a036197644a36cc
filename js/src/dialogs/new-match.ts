// The New match dialog. Python lists each game's usual settings, and this only looks them up.

import { el, type Option, select, setText } from "../dom";
import type { Client } from "../kernel/client";
import { store, stored } from "../kernel/storage";
import type { Settings, Variant } from "../wire";
import type { Dialog } from "./dialog";
import { RuleOptions } from "./rule-options";
import { Seating } from "./seating";

const CAPTIONS: Record<string, string> = { Partners: "two against two", Spinner: "four open ends" };
const LAST_KEY = "dominoes-widget-rules-of-";
const REMARK_MS = 500;

/** The options with which this very game was last dealt in this browser. */
function remembered(game: Variant): Settings["options"] {
  try {
    return JSON.parse(stored(LAST_KEY + game.name) ?? "").options ?? {};
  } catch {
    return {};
  }
}

export function openNewMatch(dialog: Dialog, client: Client): void {
  const { choices, snapshot } = client;
  if (!snapshot.live?.settings) return;
  const { settings, isInProgress, file } = snapshot.live;
  const variants = choices.variants.map(({ name, title }): Option => [name, title]);
  const seating = new Seating(settings.seats, choices);
  const options = new RuleOptions(choices.options);
  const summary = el("p", { class: "dw-soft dw-game", id: `dw-game-${Math.random()}` });
  const fields = {
    Game: select(variants, settings.variant),
    Players: select(
      Object.keys(choices.variants[0]?.usual ?? {}).map((n) => [n, n]),
      `${settings.players}`,
    ),
    Target: el("input", { type: "number", min: 1, max: choices.maxTarget, required: "" }),
    Level: seating.level,
    Partners: el("input", { type: "checkbox" }),
    Spinner: el("input", { type: "checkbox" }),
  };
  const { Game: variant, Players: players, Target: target, Partners: teams } = fields;
  target.value = `${settings.target}`;
  teams.checked = settings.teams;
  fields.Spinner.checked = settings.spinner;

  variant.setAttribute("aria-describedby", summary.id);

  const chosenGame = () => choices.variants[variant.selectedIndex] as Variant;
  let game = chosenGame();
  const show = (changes?: Settings["options"]) => {
    setText(summary, game.summary);
    options.draw(game, players.value, changes);
    seating.draw(Number(players.value), teams.checked);
  };
  const usualTarget = () =>
    game.otherTargets.find(([key, value]) => options.changes[key] === value)?.[2] ?? game.target;
  const seat = (count: number) => {
    players.value = `${count}`;
    teams.checked = game.usual[count]?.teams === true;
  };
  show(settings.options);
  let lastUsualTarget = usualTarget();
  variant.addEventListener("change", () => {
    game = chosenGame();
    seat(game.players);
    fields.Spinner.checked = game.spinner;
    show(game.name === settings.variant ? settings.options : remembered(game));
    lastUsualTarget = usualTarget();
    target.value = `${lastUsualTarget}`;
  });
  // A target stays until an option changes the scale of the scores, as from pips to rounds.
  options.element.addEventListener("input", () => {
    if (lastUsualTarget === usualTarget()) return;
    lastUsualTarget = usualTarget();
    target.value = `${lastUsualTarget}`;
  });
  teams.addEventListener("change", () => {
    if (teams.checked) players.value = `${choices.playersForPartners}`;
    show();
  });
  players.addEventListener("change", () => {
    seat(Number(players.value));
    show();
  });

  const warning = file
    ? "The match in progress goes to Matches, where you can resume it."
    : "The match in progress is not in a file, so it will be lost.";
  const refusal = el("p", { class: "dw-remark", role: "alert" });
  const form = el(
    "form",
    { class: "dw-scroller", id: `dw-form-${Math.random()}`, autocomplete: "off" },
    ...Object.entries(fields).flatMap(([name, field]) => {
      field.setAttribute("aria-label", name);
      const label = el("label", {}, name, el("span", {}, field, CAPTIONS[name] ?? ""));
      return field === variant ? [label, summary] : label;
    }),
    options.element,
    seating.element,
    isInProgress ? el("p", {}, warning) : "",
    refusal,
  );
  // A fold that is opened low in the form would otherwise be out of sight.
  for (const { element } of [options, seating])
    element.firstChild?.addEventListener("click", () =>
      requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" })),
    );
  // As the form's own submit button, so that Enter in any field presses it.
  const deal = el(
    "button",
    { type: "submit", form: form.id, class: "dw-button dw-primary" },
    isInProgress && !file ? "Drop it and deal" : "Deal",
  );
  const say = (words: string) => {
    if (words === refusal.textContent) return;
    setText(refusal, words);
    refusal.scrollIntoView({ block: "nearest" });
  };
  form.addEventListener("input", () => setText(refusal, ""));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // The table says when Python is slow or gone, but it lies behind this dialog.
    const timer = setInterval(() => {
      if (form.isConnected) say(client.remark ?? "");
      else clearInterval(timer);
    }, REMARK_MS);
    const [{ name }, { changes }] = [game, options];
    const error = await client.deal({
      variant: name,
      target: target.valueAsNumber,
      options: changes,
      players: Number(players.value),
      teams: teams.checked,
      spinner: fields.Spinner.checked,
      seats: seating.seats,
    });
    clearInterval(timer);
    if (error === undefined && snapshot.isSaved)
      store(LAST_KEY + name, JSON.stringify({ options: changes }));
    if (!form.isConnected || error === null) return;
    if (error) say(error);
    else dialog.close(true);
  });
  dialog.open("New match", form, [dialog.closer("Cancel"), deal], variant);
}
