// What goes over the wire. widget/scenes.py, host.py and requests.py are the other side.

export type End = "start" | "end";
export type Pair = [number, number];

export interface Seat {
  name: string;
  score: number;
  size: number;
  lastTurn: string;
  shown: { tiles: string[]; pips: number } | null;
}

export interface HeldTile {
  tile: string;
  /** Where it may go; `null` stands for an empty table. If nowhere, `why` says why. */
  ends: (End | null)[];
  why: string | null;
}

/** In tile widths. See pictures/layout.py. */
export interface Layout {
  room: Pair;
  places: [x: number, y: number, angle: number][];
  markers: Pair[];
  box: [left: number, top: number, right: number, bottom: number];
}

export interface Scene {
  serial: number;
  variant: string;
  target: number;
  round: number;
  moves: number;
  turn: number | null;
  seats: Seat[];
  gains: number[];
  boneyard: number;
  draws: boolean;
  line: { tile: string; halves: Pair }[];
  layouts: [Layout, ...Layout[]];
  sum: string | null;
  hand: HeldTile[];
  canDraw: boolean;
  canPass: boolean;
  canUndo: boolean;
  last: { seat: number; action: string; points: number; words: string; laid: string | null } | null;
  prompt: string | null;
  result: {
    winner: number | null;
    points: number;
    headline: string;
    detail: string;
    match: string | null;
  } | null;
}

export interface Table {
  scenes: Scene[];
  /** False while Python is still saving or thinking. */
  settled: boolean;
  asleep?: true;
  opponents: string[];
  log: string[];
  sheet: number[][];
  notices: string[];
  warnings: string[];
  stalled: boolean;
  unsaved: string;
  saving: { key: string; file: string | null; previous: string; text: string | null } | null;
}

export interface Variant {
  name: string;
  title: string;
  target: number;
  help: Record<string, string[]>;
}

export interface Menu {
  variants: Variant[];
  levels: string[];
  maxTarget: number;
}

export interface Settings {
  variant: string;
  players: number;
  target: number;
  opponents: string | null;
}

export type Wish =
  | { action: "move"; move: string }
  | ({ action: "new" } & Settings)
  | { action: "offer"; copy: string | null }
  | { action: "next" | "undo" | "hint" | "odds" | "retry" | "dismiss" };

export interface Hint {
  tile: string | null;
  end: End | null;
  words: string;
}

export interface OddsRow {
  name: string;
  missed: number[];
  chances: number[];
}

export interface Reply {
  error?: string;
  refusal?: string | null;
  hint?: Hint;
  odds?: OddsRow[];
}

export const PERSON = 0;
