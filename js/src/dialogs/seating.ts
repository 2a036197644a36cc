// The part of New match that says who sits where: one level for all, or each seat's own player.

import { el, type Option, select, show } from "../dom";
import type { Choices, SeatSettings } from "../wire";

const PERSON = "person";
const CUSTOM = "bot:";
const MIXED = "";
const ORDINALS = ["1st", "2nd", "3rd", "4th"];

export class Seating {
  readonly level: HTMLSelectElement;
  readonly element = el("details", { class: "dw-seating" }, el("summary", {}, "People and names"));
  private readonly partners = el("p", { class: "dw-soft" }, "The 1st and 3rd seats are partners.");
  private readonly rows;
  private count: number;

  constructor(seats: SeatSettings[], { levels, maxName }: Choices) {
    const others = seats.map(({ player }) => player).filter((player) => player !== PERSON);
    const computers = [...new Set([...levels, ...others])].map(
      (player): Option => [player, player.replace(CUSTOM, "")],
    );
    const usual = others.at(-1) ?? levels[1] ?? MIXED;
    this.count = seats.length;
    this.level = select([[MIXED, "by seat"], ...computers], usual);
    this.rows = ORDINALS.map((ordinal, index) => {
      const seat = seats[index] ?? { name: "", player: usual };
      const name = el("input", { type: "text", maxlength: maxName, placeholder: "Name" });
      const player = select([[PERSON, PERSON], ...(index ? computers : [])], seat.player);
      name.value = seat.name;
      name.setAttribute("aria-label", `${ordinal} seat's name`);
      player.setAttribute("aria-label", `${ordinal} seat is played by`);
      player.addEventListener("change", () => this.showLevel());
      return { name, player, element: el("div", {}, ordinal, name, player) };
    });
    this.level.addEventListener("change", () => {
      const areAllPeople = this.seats.every(({ player }) => player === PERSON);
      for (const { player } of this.rows.slice(1))
        if (areAllPeople || player.value !== PERSON) player.value = this.level.value;
      this.showLevel();
    });
    this.element.append(...this.rows.map(({ element }) => element), this.partners);
    this.element.open = others.length < seats.length - 1 || seats.some(({ name }) => name);
  }

  get seats(): SeatSettings[] {
    const rows = this.rows.slice(0, this.count);
    return rows.map(({ name, player }) => ({ name: name.value, player: player.value }));
  }

  draw(count: number, hasPartners: boolean): void {
    this.count = count;
    for (const [index, { element }] of this.rows.entries()) show(element, index < count);
    show(this.partners, hasPartners);
    this.showLevel();
  }

  private showLevel(): void {
    const levels = new Set(this.seats.map(({ player }) => player));
    levels.delete(PERSON);
    this.level.value = levels.size === 1 ? [...levels].join() : MIXED;
    const mixed = this.level.options[0] as HTMLOptionElement;
    mixed.disabled = true;
    mixed.hidden = this.level.value !== MIXED;
  }
}
