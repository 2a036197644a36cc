// What is seen and heard as one scene follows another: the deal, a knock, a score, the count
// and a win. Times are in milliseconds at the normal pace.

import { el } from "../dom";
import { DEAL_MS, isDeal, SCORE_MS } from "../kernel/playback";
import type { Count, LastMove, Scene, Side } from "../wire";
import type { Board } from "./board";
import { countAloud, countCard } from "./count";
import type { Hand } from "./hand";
import { SEAT_COLOURS } from "./portraits";
import type { Seats } from "./seats";
import type { Sounds } from "./sounds";
import { ARRIVAL_MS, type Stage } from "./stage";

const SET_SIZE = 28;
const SHUFFLE_MS = 560;
const TRAVEL_MS = 520;
const COUNT_FROM_MS = 1100;
const CALLOUT_MS = 1050;
const READING_MS = 1200;
const CONFETTI = 70;
/** Moves that are shown together are heard one after another, but no more than this many. */
const MOST_HEARD = 4;

interface Parts {
  board: Board;
  hand: Hand;
  seats: Seats;
  /** Where the count goes, off the felt, so that the line stays in sight. */
  countBox: HTMLElement;
}

export class Effects {
  /** While a round's count runs, nothing else on the table may tell its result. */
  isCounting = false;
  private before?: { scene: Scene; screen: number };

  constructor(
    private readonly stage: Stage,
    private readonly sounds: Sounds,
    private readonly parts: Parts,
    private readonly onCounted: () => void,
  ) {}

  /**
   * Starts the effects for new scenes, once the last of them is drawn. A review or a replay gets
   * only the moves' sounds.
   */
  follow(scenes: Scene[], screen: number, isLive: boolean): void {
    this.stage.clear();
    this.isCounting = false;
    scenes.forEach((scene, index) => {
      const before = this.before?.screen === screen ? this.before.scene : undefined;
      this.before = { scene, screen };
      const isSameRound = before?.match === scene.match && before.round === scene.round;
      const last = isSameRound && scene.moves > before.moves ? scene.last : null;
      const isDealt = isLive && !isSameRound && isDeal(scene);
      // A result comes without its move if it has been waiting for the coach.
      const result = isSameRound && !before.result ? scene.result : null;
      const isSeen = isLive && index === scenes.length - 1 && this.stage.hasTime;
      const turn = index - Math.max(scenes.length - MOST_HEARD, 0);
      if (isDealt) this.sounds.play("shuffle");
      if (isDealt && isSeen && this.stage.hasMotion) this.deal(scene);
      if (isSeen) {
        if (last) this.move(last);
        if (last || result) this.score(scene);
      } else if (turn >= 0) {
        if (last) this.sounds.play(last.action, 0.2 * turn);
        if (last || result) this.hearScore(scene, 0.2 * turn, isLive);
      }
    });
  }

  /** Notes the scene that a table opens on, which gets no effects. */
  begin(scene: Scene, screen: number): void {
    this.before = { scene, screen };
  }

  /** Ends every effect at once, and returns whether any was running. */
  skip(): boolean {
    const wasMoving = this.isCounting || this.stage.element.hasChildNodes();
    this.stage.clear();
    if (this.isCounting) this.endCount();
    return wasMoving;
  }

  /** Sounds a move's points, or the match's end, where there is no time to show them. */
  private hearScore({ result, sides }: Scene, delay: number, isLive: boolean): void {
    if (result?.match && isLive)
      this.sounds.play(result.isWon === false ? "loss" : "win", delay + 0.2);
    else if (sides.some(({ gain }) => gain)) this.sounds.play("score", delay + 0.1);
  }

  private deal({ seats: players }: Scene): void {
    const { stage } = this;
    const { board, hand, seats } = this.parts;
    const held = players.map((_, seat) =>
      seat ? seats.tilesOf(seat) : [...hand.element.children],
    );
    const dealt = (held[0] ?? []).flatMap((_, turn) => held.flatMap((tiles) => tiles[turn] ?? []));
    const leaves = (index: number) =>
      SHUFFLE_MS + ((DEAL_MS - SHUFFLE_MS - 2 * ARRIVAL_MS) * index) / SET_SIZE;
    dealt.forEach((tile, index) => {
      stage.arrive(tile, { opacity: 0, scale: 0.8 }, leaves(index) + 0.8 * ARRIVAL_MS);
    });
    stage.after(0, () => {
      const paths = Array.from({ length: SET_SIZE }, (_, index) => {
        const [radius, angle] = [1.15 * Math.sqrt(index), 2.4 * index]; // an even spread
        const swirl = [0, 0.35, 0.7, 1].map((part) => {
          const turned = angle + (index % 2 ? 2.2 : -2.2) * part;
          const from: [number, number] = [
            radius * Math.cos(turned),
            0.6 * radius * Math.sin(turned),
          ];
          const offset = (part * SHUFFLE_MS) / (leaves(index) + ARRIVAL_MS);
          return { translate: stage.at(board.element, from), rotate: `${turned}rad`, offset };
        });
        const waits = { ...swirl[3], offset: leaves(index) / (leaves(index) + ARRIVAL_MS) };
        const to = stage.at(dealt[index] ?? seats.boneyard);
        return [
          ...swirl,
          waits,
          { translate: to, rotate: `${Math.PI * Math.round(angle / Math.PI)}rad`, scale: 0.7 },
        ];
      });
      paths.forEach((path, index) => {
        stage.fly(el("span", { class: "dw-loose" }), path, leaves(index) + ARRIVAL_MS, "linear");
      });
    });
  }

  private move(last: LastMove): void {
    const { stage, sounds } = this;
    const { seats, hand } = this.parts;
    if (last.action === "play") stage.after(0.7 * ARRIVAL_MS, () => sounds.play("play"));
    else sounds.play(last.action);
    if (last.action === "pass") this.knock(last.seat);
    if (last.action === "draw")
      stage.after(0, () => {
        const to = last.seat ? seats.tilesOf(last.seat).at(-1) : hand.newest;
        const path = [seats.boneyard, to ?? hand.element].map((each) => ({
          translate: stage.at(each),
        }));
        stage.fly(el("span", { class: "dw-loose" }), path, ARRIVAL_MS);
      });
  }

  /** Shows what the last move scored, and the count if it ended the round. */
  private score(scene: Scene): void {
    const { stage } = this;
    const { board } = this.parts;
    const { callout, scoringEnds = [] } = scene.last ?? {};
    for (const marker of board.markersOf(scoringEnds))
      stage.animate(marker, [{}, { boxShadow: "0 0 1em 1.2em #ffd45e" }, {}], 600, ARRIVAL_MS);
    const count = scene.result?.count;
    if (callout) this.callOut(callout, ARRIVAL_MS);
    scene.sides.forEach((side, index) => {
      if (side.name !== count?.side)
        this.sendPoints(side, index, board.element, ARRIVAL_MS + SCORE_MS / 2);
    });
    if (count) this.count(scene, count, COUNT_FROM_MS + (callout ? SCORE_MS : 0));
  }

  private callOut(words: string, start: number): void {
    const { stage } = this;
    stage.after(start, () => {
      const at = { translate: stage.at(this.parts.board.element, [0, -2.6]) };
      const shown = [0.2, 0.85].map((offset) => ({ ...at, scale: 1, opacity: 1, offset }));
      const frames = [{ ...at, scale: 0.5 }, ...shown, { ...at, opacity: 0 }];
      stage.fly(el("div", { class: "dw-callout" }, words), frames, CALLOUT_MS, "linear");
    });
  }

  private knock(seat: number): void {
    const { stage } = this;
    const portrait = this.parts.seats.portraitOf(seat);
    const [raised, down] = [
      { translate: "0 -70%", rotate: "-25deg" },
      { translate: "0 15%", rotate: "10deg" },
    ];
    const shaken = { translate: "0 3px" };
    stage.animate(portrait.parentElement as Element, [{}, shaken, {}, shaken, {}], 560);
    stage.after(0, () => {
      const fist = portrait.querySelector(".dw-fist");
      if (fist) stage.animate(fist, [raised, down, raised, down, {}], 560);
      const at = { translate: stage.at(portrait.parentElement as Element) };
      const frames = [
        { ...at, scale: 0.6 },
        { ...at, scale: 1, opacity: 1, offset: 0.7 },
        { ...at, opacity: 0 },
      ];
      stage.fly(el("div", { class: "dw-callout dw-knock" }, "Knock!"), frames, 720);
    });
  }

  private count(scene: Scene, count: Count, start: number): void {
    const { stage } = this;
    const { countBox, seats } = this.parts;
    this.isCounting = true;
    for (let seat = 1; seat < scene.seats.length; seat++)
      seats.tilesOf(seat).forEach((tile, index) => {
        stage.arrive(tile, { scale: "0 1" }, ARRIVAL_MS + 40 * index);
      });
    const card = stage.add(countCard(count), countBox);
    card.setAttribute("aria-hidden", "true"); // the result is announced in words
    stage.arrive(card, { opacity: 0, scale: 0.9 }, ARRIVAL_MS / 2);
    const tick = () => this.sounds.play("tick");
    const end = countAloud(stage, card, count, start, tick) + READING_MS;
    scene.sides.forEach((side, index) => {
      const score = seats.scoreOf(index);
      // Every score looks alike meanwhile, or the one that waits would show who has won.
      if (score && !side.gain) stage.mark(score, "data-was", `${side.score}`, end + TRAVEL_MS);
      if (side.name === count.side)
        this.sendPoints(side, index, card.querySelector(".dw-total b") as Element, end);
    });
    stage.after(end + TRAVEL_MS + ARRIVAL_MS, () => this.skip());
  }

  /** Flies a side's points to its score, which shows as it was until they have come. */
  private sendPoints({ score, gain }: Side, side: number, from: Element, start: number): void {
    const { stage } = this;
    const { seats } = this.parts;
    const [shown, peg] = [seats.scoreOf(side), seats.pegs.pegOf(side)];
    if (!gain || !shown) return;
    stage.mark(shown, "data-was", `${score - gain}`, start + TRAVEL_MS);
    if (peg) stage.arrive(peg, { left: seats.pegs.placeOf(score - gain) }, start + TRAVEL_MS);
    stage.after(start, () => {
      const path = [
        { translate: stage.at(from), scale: 1.3 },
        { translate: stage.at(shown), scale: 0.7 },
      ];
      stage.fly(el("div", { class: "dw-callout" }, `+${gain}`), path, TRAVEL_MS, "ease-in-out");
    });
    stage.after(start + TRAVEL_MS, () => {
      stage.arrive(shown, { scale: 1.4 });
      this.sounds.play("score");
    });
  }

  private endCount(): void {
    this.isCounting = false;
    const scene = this.before?.scene;
    this.onCounted();
    if (!scene?.result?.match) return;
    const isWon = scene.result.isWon !== false;
    this.sounds.play(isWon ? "win" : "loss");
    if (isWon && this.stage.hasMotion) this.celebrate(scene);
  }

  private celebrate({ seats: players }: Scene): void {
    const { stage } = this;
    const { board, seats } = this.parts;
    const hop = { translate: "0 -35%" };
    players.forEach(({ mood }, seat) => {
      if (mood === "won")
        stage.animate(seats.portraitOf(seat), [{}, hop, {}, hop, {}, hop, {}], 1500);
    });
    board.laid.forEach((tile, index) => {
      stage.animate(
        tile,
        [{}, { scale: 1.25, boxShadow: "0 0 30px 10px #ffd45e" }, {}],
        600,
        50 * index,
      );
    });
    for (let index = 0; index < CONFETTI; index++) {
      const style = `left:${100 * Math.random()}%;background:${SEAT_COLOURS[index % 4]}`;
      const landed = {
        translate: `${8 * Math.random() - 4}em var(--dw-height)`,
        rotate: `${index * 23}deg`,
      };
      const piece = el("span", { class: "dw-confetti", style });
      stage.after(20 * index, () =>
        stage.fly(piece, [landed], 1500 + 900 * Math.random(), "ease-in"),
      );
    }
  }
}
