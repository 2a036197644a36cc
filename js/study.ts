// The controls of a review or a replay: the chart, which is also the slider, and the steps.

import { drawChart } from "./chart";
import type { Client } from "./client";
import { button, el, enable, redraw, setAttribute, setText, show } from "./dom";
import { PACES, TURN_MS } from "./playback";
import { spoken } from "./tile";

export class Study {
  readonly element = el("div", { class: "dw-study" });
  readonly steps = el("div", { class: "dw-steps" });
  readonly slider = el("input", { type: "range", min: 0, "aria-label": "Moment of the match" });
  private readonly summary = el("div", { class: "dw-summary" });
  private readonly caption = el("div", { class: "dw-soft" });
  private readonly chart = el("div", { class: "dw-chart", "aria-hidden": "true" });
  private readonly cursor = el("div", { class: "dw-cursor" });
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
      reveal: button("Hands open", () => client.look(client.step, !client.table.study?.reveal)),
      playOn: button("Try again", () => {
        this.setPlaying(false);
        void client.ask({ action: "playOn" });
      }),
    };
    this.buttons.back.setAttribute("aria-label", "Back");
    this.buttons.forward.setAttribute("aria-label", "Forward");
    this.buttons.playOn.classList.add("dw-primary");
    this.steps.append(...Object.values(this.buttons));
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    const track = el("div", { class: "dw-track" }, this.chart, this.cursor, this.slider);
    this.element.append(this.summary, el("div", { class: "dw-timeline" }, this.caption, track));
    signal.addEventListener("abort", () => clearInterval(this.player));
  }

  draw(): void {
    const { table, step } = this.client;
    const { study } = table;
    show(this.element, study);
    show(this.steps, study);
    if (!study) return;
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
    setAttribute(reveal, "aria-pressed", `${study.reveal}`);
    enable(back, step > 0);
    enable(forward, step < lastStep);
    enable(mistake, mistakes.length > 0);
    enable(playOn, study.canPlayOn);
  }

  /** Returns whether the key was used. */
  press(key: string): boolean {
    const { step, table } = this.client;
    const { lastStep = 0, roundStarts = [] } = table.study ?? {};
    const targets: Record<string, number> = {
      arrowleft: step - 1,
      arrowdown: step - 1,
      arrowright: step + 1,
      arrowup: step + 1,
      pageup: roundStarts.filter((start) => start < step).at(-1) ?? 0,
      pagedown: roundStarts.find((start) => start > step) ?? lastStep,
      home: 0,
      end: lastStep,
    };
    const target = targets[key];
    if (target !== undefined) this.go(target);
    else if (key === "m") this.toMistake();
    else return false;
    return true;
  }

  private go(step: number): void {
    this.setPlaying(false);
    void this.client.look(step);
  }

  private toMistake(): void {
    const { mistakes = [] } = this.client.table.study ?? {};
    const next = mistakes.find(({ step }) => step > this.client.step) ?? mistakes[0];
    if (next) this.go(next.step);
  }

  private setPlaying(isPlaying: boolean): void {
    const { client } = this;
    const isAtEnd = () => client.step >= (client.table.study?.lastStep ?? 0);
    clearInterval(this.player);
    this.player = undefined;
    if (isPlaying) {
      const advance = () => (isAtEnd() ? this.setPlaying(false) : client.look(client.step + 1));
      this.player = setInterval(advance, TURN_MS * Math.max(PACES[client.pace] ?? 1, 0.2));
      void client.look(isAtEnd() ? 0 : client.step + 1);
    }
    this.draw();
  }
}
