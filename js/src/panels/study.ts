// The controls of a review or a replay: the chart, which is also the slider, and the steps.

import { button, el, enable, redraw, scroller, setAttribute, setText, show, svg } from "../dom";
import { spoken } from "../felt/tile";
import type { Keymap } from "../input/keys";
import type { Client } from "../kernel/client";
import { TURN_MS } from "../kernel/playback";
import type * as wire from "../wire";

export class Study {
  readonly element = el("div", { class: "dw-study" });
  readonly steps = el("div", { class: "dw-steps" });
  readonly slider = el("input", { type: "range", min: 0, "aria-label": "Step of the match" });
  private readonly summary = scroller("Summary");
  private readonly seat = el("select", { "aria-label": "Whose play" });
  private readonly caption = el("div", { class: "dw-soft" });
  private readonly chart = el("div", { class: "dw-chart", "aria-hidden": "true" });
  private readonly cursor = el("div", { class: "dw-cursor" });
  readonly keys: Keymap;
  private readonly buttons;
  private player?: ReturnType<typeof setInterval>;

  constructor(
    private readonly client: Client,
    signal: AbortSignal,
  ) {
    this.buttons = {
      back: button("‹", () => this.go(client.step - 1)),
      forward: button("›", () => this.go(client.step + 1)),
      play: button("Play", () => this.setPlaying(!this.player)),
      mistake: button("Next mistake", () => this.toMistake(), "M"),
      reveal: button("Hands open", () => client.seek(client.step, !client.snapshot.study?.reveal)),
      playOn: button("Try again", () => {
        // While it plays, the next step may be on its way, but the press was for the one on show.
        const step = this.player ? (client.snapshot.study?.step ?? 0) : client.step;
        this.setPlaying(false);
        client.askAtOnce({ action: "playOn", step });
      }),
    };
    this.buttons.back.setAttribute("aria-label", "Back");
    this.buttons.forward.setAttribute("aria-label", "Forward");
    this.buttons.playOn.classList.add("dw-primary");
    const { reveal, ...steps } = this.buttons;
    this.steps.append(...Object.values(steps));
    this.summary.classList.add("dw-summary");
    this.seat.addEventListener("change", () =>
      client.query({ action: "reviewSeat", seat: this.seat.selectedIndex }),
    );
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    const track = el("div", { class: "dw-track" }, this.chart, this.cursor, this.slider);
    const top = el("div", { class: "dw-caption" }, this.caption, this.seat, reveal);
    this.element.append(el("div", { class: "dw-timeline" }, top, track), this.summary);
    const by = (steps: number) => () => this.go(client.step + steps);
    const starts = () => client.snapshot.study?.roundStarts ?? [];
    this.keys = {
      arrowleft: by(-1),
      arrowdown: by(-1),
      arrowright: by(1),
      arrowup: by(1),
      pageup: () =>
        this.go(
          starts()
            .filter((start) => start < client.step)
            .at(-1) ?? 0,
        ),
      pagedown: () => this.go(starts().find((start) => start > client.step) ?? Infinity),
      home: by(-Infinity),
      end: by(Infinity),
      m: () => this.toMistake(),
    };
    signal.addEventListener("abort", () => clearInterval(this.player));
  }

  draw(): void {
    const { snapshot, step } = this.client;
    const { study } = snapshot;
    show(this.element, study);
    show(this.steps, study);
    if (!study) {
      // A review is of one seat, and the next screen may be another person's.
      for (const part of [this.summary, this.chart]) redraw(part, null, () => []);
      setAttribute(this.slider, "aria-valuetext", "");
      return;
    }
    const { back, forward, play, mistake, reveal, playOn } = this.buttons;
    const { kind, lastStep, progress, chances, mistakes, roundStarts, summary } = study;
    const isReview = kind === "Review";
    const percent = Math.floor(100 * progress);
    this.element.classList.toggle("dw-review", isReview);
    this.element.classList.toggle("dw-stepping", step < lastStep && progress === 1);
    redraw(this.summary, [summary, percent], () =>
      progress < 1
        ? [el("progress", { value: percent, max: 100, "aria-label": "Working out the review" })]
        : summary.map((sentence) => el("p", {}, sentence)),
    );
    show(this.summary, isReview);
    show(this.seat, study.seats.length);
    redraw(this.seat, [study.seats, study.seat], () =>
      study.seats.map((name, index) => new Option(name, `${index}`, false, index === study.seat)),
    );
    redraw(this.chart, [chances, mistakes, roundStarts, lastStep], () => drawChart(study));

    setText(this.caption, progress < 1 ? `Working out the review: ${percent}%` : study.caption);
    setAttribute(this.slider, "max", `${lastStep}`);
    setAttribute(this.slider, "aria-valuetext", spoken(`${study.caption}. ${study.headline}`));
    this.slider.valueAsNumber = step;
    setAttribute(this.cursor, "style", `left:${(100 * step) / Math.max(lastStep, 1)}%`);

    show(play, !isReview);
    show(mistake, isReview);
    setText(play, this.player ? "Pause" : "Play");
    setText(playOn, isReview ? "Try again" : "Play on from here");
    show(reveal, study.reveal !== null);
    setAttribute(reveal, "aria-pressed", `${study.reveal}`);
    enable(back, step > 0);
    enable(forward, step < lastStep);
    enable(mistake, mistakes.length > 0);
    enable(playOn, study.canPlayOn);
  }

  private go(step: number): void {
    this.setPlaying(false);
    void this.client.seek(step);
  }

  private toMistake(): void {
    const { mistakes = [] } = this.client.snapshot.study ?? {};
    const next = mistakes.find(({ step }) => step > this.client.step) ?? mistakes[0];
    if (next) this.go(next.step);
  }

  private setPlaying(isPlaying: boolean): void {
    const { client } = this;
    const isAtEnd = () => client.step >= (client.snapshot.study?.lastStep ?? 0);
    clearInterval(this.player);
    this.player = undefined;
    if (isPlaying) {
      const advance = () => (isAtEnd() ? this.setPlaying(false) : client.seek(client.step + 1));
      this.player = setInterval(advance, TURN_MS * Math.max(client.preferences.slowness, 0.2));
      void client.seek(isAtEnd() ? 0 : client.step + 1);
    }
    this.draw();
  }
}

/** Draws the chance to win. The curve stretches to its box, so the round marks lie over it. */
function drawChart({ chances, mistakes, roundStarts, lastStep }: wire.Study): Element[] {
  const across = (step: number) => (100 * step) / Math.max(lastStep, 1);
  const down = (step: number) => 100 - 100 * (chances[step] ?? 0);
  const points = chances.map((_, step) => `${across(step).toFixed(2)},${down(step).toFixed(1)}`);
  const rounds = roundStarts.map((step) => `M${across(step)} 0V100`).join("");
  const curve = points.length
    ? [
        svg("polygon", { points: `0,100 ${points.join(" ")} 100,100` }),
        svg("path", { class: "dw-even", d: "M0 50H100" }),
        svg("polyline", { points: points.join(" ") }),
      ]
    : [];
  return [
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      ...curve,
      svg("path", { d: rounds }),
    ),
    ...mistakes.map(({ step, grade }) =>
      el("span", { "data-grade": grade, style: `left:${across(step)}%;top:${down(step)}%` }),
    ),
  ];
}
