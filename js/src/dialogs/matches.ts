// The Matches dialog: the folder's matches, to resume, review or delete.

import { button, el, focus, scroller } from "../dom";
import type { Client } from "../kernel/client";
import type { MatchRequest, MatchRow, Request } from "../wire";
import type { Dialog } from "./dialog";
import { openProgress } from "./progress";

const PAGE_ROWS = 50;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Opens the dialog. `request` is one that Python answers with the list, such as a deletion. */
export async function openMatches(
  dialog: Dialog,
  game: Client,
  request: Request = { action: "matches" },
  showsAll = false,
): Promise<void> {
  const body = scroller("Saved matches", "Waiting for Python.");
  body.classList.add("dw-matches");
  const progress = button("Progress", () => openProgress(dialog, game));
  dialog.open("Matches", body, [progress, dialog.closer("Close")], body);
  const reply = await game.query(request, body);
  const { matches } = reply.matches ? reply : await game.query({ action: "matches" });
  const { rows: all = [], tally = [] } = matches ?? {};
  const rows = all.filter((row) => showsAll || !row.isElsewhere);
  const elsewhere = all.filter((row) => !rows.includes(row));
  const reopen = (next?: Request) => openMatches(dialog, game, next, showsAll);
  const list = el("ul");
  const more = button("Show more", () => focus(addPage()?.querySelector("button")));
  const rest = button(`Show all in this folder (${elsewhere.length} more)`, () => {
    showsAll = true;
    rows.push(...elsewhere);
    rest.replaceWith(more);
    more.click();
  });
  const addPage = () => {
    const page = rows.slice(list.children.length, list.children.length + PAGE_ROWS);
    const items = page.map((row) => item(row, dialog, game, reopen));
    list.append(...items);
    if (list.children.length === rows.length) more.remove();
    return items[0];
  };
  const unsaved = game.snapshot.live?.whyUnsaved;
  const notes = [reply.error, unsaved, ...tally].filter((note) => note);
  body.replaceChildren(...notes.map((note) => el("p", {}, note ?? "")), list, more);
  if (elsewhere.length) body.append(rest);
  addPage();
}

function item(
  row: MatchRow,
  dialog: Dialog,
  game: Client,
  reopen: (request?: Request) => void,
): HTMLElement {
  const { match, notebook, tableIn, settings, players, score, result } = row;
  const act = (action: MatchRequest["action"]) => () => {
    dialog.close(true);
    game.askAtOnce({ action, match });
  };
  const inPlay = tableIn && `It is in play at a table in ${tableIn}, which will get a new deal. `;
  const remove = () =>
    dialog.confirm(
      "Delete this match?",
      `${settings}, at ${score}. ${inPlay}It cannot be brought back.`,
      "Delete it",
      () => reopen({ action: "delete", match }),
      () => reopen(),
    );
  const when = WHEN.format(Math.min(1000 * row.savedAt, 8e15));
  const place = tableIn && !row.isOver ? `in play in ${tableIn}` : notebook && `from ${notebook}`;
  const facts = [when, players, place];
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("b", {}, `${result}, ${score}`, row.isCurrent ? " (on the table)" : ""),
      el("div", {}, settings),
      el("div", { class: "dw-soft" }, facts.filter(Boolean).join(", ")),
    ),
    el(
      "div",
      { class: "dw-choices" },
      row.isCurrent ? "" : button(row.isOver ? "Open" : "Resume", act("resume")),
      row.canReview ? button("Review", act("reviewSaved")) : "",
      row.isCurrent ? "" : button("Delete", remove),
    ),
  );
}
