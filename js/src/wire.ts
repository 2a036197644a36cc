// Made from widget/wire/, which explains it, by `python -m scripts.wire`. Do not edit.

export interface NewRequest {
  action: "new";
  serial: number;
  settings: Settings;
}

export interface ChanceRequest {
  action: "answerChance";
  typed: string;
}

export interface PracticeRequest {
  action: "practice";
  kind: number | null;
}

export interface Progress {
  reviewed: number;
  matches: number;
  report: Report | null;
}

export interface ProgressRequest {
  action: "progress";
  person: number;
  isFirst: boolean;
}

export interface Copy {
  key: string;
  formerKey: string | null;
  moves: Array<KeyMove>;
  base: number | null;
  version: number;
  parts: Array<Patch>;
}

export interface DismissRequest {
  action: "dismiss";
  key: string;
}

export interface Matches {
  rows: Array<MatchRow>;
  tally: Array<string>;
}

export interface MatchRequest {
  action: "resume" | "delete" | "reviewSaved";
  match: string;
}

export interface ReconcileRequest {
  action: "reconcile";
  copy: string | null;
  former: string | null;
}

export interface Count {
  round: number;
  heading: string;
  verdict: string | null;
  steps: Array<CountStep>;
  side: string | null;
  points: number;
}

export interface Mark {
  tile: string | null;
  end: "start" | "end" | "top" | "bottom" | null;
}

export interface MoveRequest {
  action: "move";
  serial: number;
  move: string;
}

export interface SceneRequest {
  action: "next" | "hint" | "takeBack";
  serial: number;
}

export interface UndoRequest {
  action: "undo";
  serial: number;
  skipsForced: boolean;
}

export interface CoachRequest {
  action: "coach";
  isOn: boolean;
}

export interface SeekRequest {
  action: "seek";
  step: number;
  reveal: boolean;
}

export interface PlayOnRequest {
  action: "playOn";
  step: number;
}

export interface SeatRequest {
  action: "reviewSeat";
  seat: number;
}

export interface PlainRequest {
  action: "refresh" | "wake" | "copy" | "retry" | "odds" | "help" | "counts" | "matches" | "review" | "assess" | "record" | "grade" | "giveUp" | "nextPosition" | "back";
}

export type Request = MoveRequest | SceneRequest | UndoRequest | CoachRequest | NewRequest | MatchRequest | DismissRequest | ReconcileRequest | SeekRequest | PlayOnRequest | SeatRequest | ProgressRequest | PracticeRequest | ChanceRequest | PlainRequest;

export interface Envelope {
  id: string;
  request: MoveRequest | SceneRequest | UndoRequest | CoachRequest | NewRequest | MatchRequest | DismissRequest | ReconcileRequest | SeekRequest | PlayOnRequest | SeatRequest | ProgressRequest | PracticeRequest | ChanceRequest | PlainRequest;
}

export interface Hint {
  mark: Mark;
  words: string;
}

export interface OddsRow {
  name: string;
  missed: Array<number>;
  chances: Array<number>;
  tiles: Record<string, number>;
}

export interface Advice {
  decision: number;
  isGood: boolean;
  words: string;
}

export interface SceneOdds {
  serial: number;
  rows: Array<OddsRow>;
}

export interface HelpSection {
  heading: string;
  lines: Array<string>;
}

export interface Reply {
  error?: string;
  said?: string;
  hint?: Hint;
  advice?: Advice;
  odds?: Array<SceneOdds>;
  help?: Array<HelpSection>;
  counts?: Array<Count>;
  matches?: Matches;
  progress?: Progress;
  copy?: Copy;
  isCopyTaken?: boolean;
}

export interface ReplyMessage {
  kind: "reply";
  id: string;
  reply: Reply;
}

export interface CopyMessage {
  kind: "copy";
  copy: Copy;
}

export type Message = ReplyMessage | CopyMessage;

export interface SeatSettings {
  name: string;
  player: string;
}

export interface Settings {
  variant: string;
  players: number;
  target: number;
  teams: boolean;
  spinner: boolean;
  options: Record<string, string | number>;
  seats: Array<SeatSettings>;
}

export interface UsualRules {
  teams: boolean;
  options: Record<string, string | number>;
}

export interface Variant {
  name: string;
  title: string;
  summary: string;
  players: number;
  spinner: boolean;
  target: number;
  otherTargets: Array<[string, string, number]>;
  usual: Record<string, UsualRules>;
}

export interface RuleOption {
  key: string;
  title: string;
  choices: Array<[string, string]>;
  limits: Record<string, [number, number]>;
}

export interface Choices {
  variants: Array<Variant>;
  options: Array<RuleOption>;
  levels: Array<string>;
  playersForPartners: number;
  maxName: number;
  maxTarget: number;
}

export interface Question {
  title: "Practice" | "Exercise";
  isTried: boolean;
  canGiveUp: boolean;
  asksForChance: boolean;
}

export interface Report {
  heading: string;
  sentences: Array<string>;
  chart: string | null;
  chartLabel: string;
  kinds: Array<string>;
  caveats: Array<string>;
}

export interface Notice {
  key: string;
  text: string;
  detail: string;
  offer: string | null;
  action: "retry" | "dismiss" | null;
}

export interface MatchRow {
  match: string;
  notebook: string;
  isElsewhere: boolean;
  tableIn: string;
  savedAt: number;
  settings: string;
  players: string;
  score: string;
  result: string;
  isCurrent: boolean;
  isOver: boolean;
  canReview: boolean;
}

export interface Patch {
  kept: number;
  added: string;
}

export interface KeyMove {
  old: string;
  new: string;
  match: string;
}

export type End = "start" | "end" | "top" | "bottom";

export interface Side {
  name: string;
  score: number;
  gain: number;
}

export interface Seat {
  number: number;
  name: string;
  isPerson: boolean;
  mood: "won" | "lost" | "knocking" | null;
  level: string;
  side: number;
  size: number;
  isOnTurn: boolean;
  lastTurn: string;
  faceUp: Array<string> | null;
  holding: string;
}

export interface HeldTile {
  tile: string;
  ends: Array<"start" | "end" | "top" | "bottom" | null>;
  why: string | null;
  drawn: number;
}

export interface LaidTile {
  tile: string;
  halves: [number, number];
  mark: "last" | "suggested" | null;
}

export interface OpenEnd {
  name: "start" | "end" | "top" | "bottom";
  number: number;
}

export interface Layout {
  room: [number, number] | null;
  places: Array<[number, number, number]>;
  markers: Array<[number, number]>;
  box: [number, number, number, number];
}

export interface LastMove {
  seat: number;
  action: "play" | "draw" | "pass";
  tile: string | null;
  callout: string | null;
  scoringEnds: Array<"start" | "end" | "top" | "bottom">;
  words: string;
}

export interface CountStep {
  words: string;
  tiles: Array<string>;
  figure: string;
  total: number | null;
}

export interface Result {
  headline: string;
  detail: string;
  count: Count;
  match: string | null;
  isWon: boolean | null;
}

export interface Scene {
  serial: number;
  match: string;
  title: string;
  round: number;
  moves: number;
  target: number;
  terms: string;
  hasPegs: boolean;
  seats: Array<Seat>;
  sides: Array<Side>;
  roundGains: Array<number>;
  boneyard: number;
  draws: boolean;
  laid: Array<LaidTile>;
  ends: Array<OpenEnd>;
  layouts: Array<Layout>;
  sum: string | null;
  isCovered: boolean;
  whoseHand: string | null;
  hand: Array<HeldTile>;
  canDraw: boolean;
  canPass: boolean;
  last: LastMove | null;
  prompt: string | null;
  result: Result | null;
}

export interface Uncovered {
  turn: string;
  name: string;
  scene: Scene;
}

export interface Live {
  settings: Settings | null;
  canUndo: boolean;
  canReview: boolean;
  isInProgress: boolean;
  file: string | null;
  whyUnsaved: string | null;
  isWhatIf: boolean;
  question: Question | null;
  isCoached: boolean;
  decision: number | null;
}

export interface Graded {
  step: number;
  grade: string;
}

export interface Study {
  kind: "Review" | "Replay";
  step: number;
  lastStep: number;
  reveal: boolean | null;
  roundStarts: Array<number>;
  progress: number;
  chances: Array<number>;
  mistakes: Array<Graded>;
  summary: Array<string>;
  caption: string;
  headline: string;
  comment: string;
  suggestion: Mark | null;
  canPlayOn: boolean;
  seats: Array<string>;
  seat: number;
}

export interface Snapshot {
  sent: number;
  screen: number;
  scenes: Array<Scene>;
  uncovered: Uncovered | null;
  beforeResult: Scene | null;
  isSettled: boolean;
  isBehind: boolean;
  isAsleep: boolean;
  isSaved: boolean;
  log: Array<string>;
  earlierGains: Array<Array<number>>;
  notices: Array<Notice>;
  back: string | null;
  live: Live | null;
  study: Study | null;
}
