// Progress, and the way into Practice. Both first have Python review the person's matches.

import { button, el, scroller } from "../dom";
import type { Client } from "../kernel/client";
import type { Report } from "../wire";
import type { Dialog } from "./dialog";

export function openProgress(dialog: Dialog, client: Client): void {
  askWho(dialog, client, "Progress", async (person) => {
    const body = scroller("Progress", "Waiting for Python.");
    const practice = practiceButton("Practice", dialog, client, null);
    dialog.open("Progress", body, [dialog.closer("Close"), practice], body);
    const report = await reviewed(client, person, body);
    if (report) body.replaceChildren(...drawReport(report, dialog, client));
  });
}

export function openPractice(dialog: Dialog, client: Client): void {
  askWho(dialog, client, "Practice", async (person) => {
    const body = scroller("Practice", "Waiting for Python.");
    const start = practiceButton("Start now", dialog, client, null);
    dialog.open("Practice", body, [dialog.closer("Cancel"), start], start);
    if (await reviewed(client, person, body)) start.click();
  });
}

function askWho(dialog: Dialog, client: Client, name: string, go: (person: number) => void): void {
  const seats = client.scene.seats.filter(({ isPerson }) => isPerson);
  const people = seats.sort((one, other) => one.number - other.number);
  const choices = people.map((seat, person) => button(seat.name, () => go(person)));
  if (people.length < 2) go(0);
  else
    dialog.open(name, el("p", {}, "For whom?"), [dialog.closer("Cancel"), ...choices], choices[0]);
}

/** Shows a bar in `body` until all is reviewed. The work stops when the dialog closes. */
async function reviewed(client: Client, person: number, body: HTMLElement): Promise<Report | null> {
  body.classList.add("dw-progress");
  for (let isFirst = true; ; isFirst = false) {
    const request = { action: "progress", person, isFirst } as const;
    const { progress, error = "" } = await client.query(request, body);
    if (!body.isConnected) return null;
    if (!progress) {
      body.replaceChildren(error);
      return null;
    }
    const { reviewed, matches, report } = progress;
    if (report) return report;
    body.replaceChildren(
      el("p", {}, `Reviewing your matches: ${reviewed} of ${matches}.`),
      el("progress", { value: reviewed, max: matches, "aria-label": "Matches reviewed" }),
    );
  }
}

function practiceButton(label: string, dialog: Dialog, client: Client, kind: number | null) {
  const element = button(label, () => {
    dialog.close(true);
    client.askAtOnce({ action: "practice", kind });
  });
  element.classList.toggle("dw-primary", kind === null);
  return element;
}

function drawReport(report: Report, dialog: Dialog, client: Client): (Node | string)[] {
  const { heading, sentences, chart, chartLabel, kinds, caveats } = report;
  const items = kinds.map((words, kind) =>
    el("li", {}, el("div", {}, words), practiceButton("Try one", dialog, client, kind)),
  );
  const src = `data:image/svg+xml,${encodeURIComponent(chart ?? "")}`;
  return [
    el("b", {}, heading),
    ...sentences.map((sentence) => el("p", {}, sentence)),
    chart ? el("img", { src, alt: chartLabel }) : "",
    items.length ? el("div", { class: "dw-subheading" }, "The mistakes that cost most") : "",
    items.length ? el("ul", {}, ...items) : "",
    ...caveats.map((caveat) => el("p", { class: "dw-soft" }, caveat)),
  ];
}
