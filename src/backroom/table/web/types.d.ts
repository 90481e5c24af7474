/** What the server sends, and what a game's `board.js` must offer the shell. */

export type Words = (string | number)[];

export interface GameEvent<Data = Record<string, unknown>> {
  move: number;
  kind: string;
  words: Words;
  data: Data;
  audience: number[] | null;
  beats: number;
}

export interface Action {
  id: string;
  label: string;
  /** The free input that this stands for, and the value that it gives. */
  fills?: string;
  value?: unknown;
  detail: { note?: string; chance?: number; [more: string]: unknown };
}

export interface FreeInput {
  id: string;
  label: string;
  kind: string;
}

export interface Decision {
  id: string;
  prompt: string;
  actions: Action[];
  inputs: FreeInput[];
}

export interface Outcome {
  winners: number[];
  scores: number[];
  reason: string;
  finished: boolean;
}

export interface Seat {
  kind: string;
  name: string | null;
}

/** A line of the log that is no part of the game. It came after that move. */
export interface Note {
  number: number;
  move: number;
  time: number;
  kind: "chat" | "seating" | "hint";
  words: Words;
}

export interface Attendance {
  /** How long a player may keep the others waiting, in words. */
  absence: string;
  absent: number[];
  open_to_newcomers: number[];
  stand_ins: (Seat & { seat: number })[];
  proposal: (Seat & { id: number; seat: number; agreed: number[]; awaited: number[] }) | null;
  you_are_replaced: boolean;
  you_stand_in: boolean;
}

export interface Summary {
  title: string;
  seats: Seat[];
  you_are_replaced: boolean;
  awaited: number[];
  outcome: Outcome | null;
  is_playable: boolean;
  changed_at: number;
}

export interface ReplayLog {
  game: string;
  seats: Seat[];
  seat: number | null;
  moves: number;
  has_no_secrets: boolean;
  is_upload: boolean;
  outcome: Outcome | null;
  struck: number[];
  events: GameEvent[];
}

/** A change in a chance of winning. */
export interface Cause {
  change: number;
  margin: number;
}

export interface Review {
  /** Until it is 1, there is nothing else. */
  progress: number;
  chart: { move: number; chances: number[]; margins: number[] }[];
  causes: { start: number; end: number; own: Cause; others: Cause; luck: Cause }[];
  costly: {
    move: number;
    seat: number;
    played: string;
    better: { action: string; label: string };
    cost: number;
    margin: number;
    reason: string;
  }[];
}

export interface Snapshot<View = unknown> {
  game: string;
  seats: Seat[];
  seat: number | null;
  started: boolean;
  seconds_per_beat: number;
  hints: boolean;
  moves: number;
  view: View;
  waiting_for: { seat: number; task: string }[];
  decision: Decision | null;
  side_inputs: FreeInput[];
  events: GameEvent[];
  /** The moves whose text has been erased. */
  struck: number[];
  outcome: Outcome | null;
  rematch: string | null;
  resigned: number[];
  /** The move that this seat could take back. */
  undo: number | null;
  last_move: number | null;
  notes: Note[];
  note_count: number;
  attendance: Attendance;
  /** In a replay, where nothing can be answered or said. */
  is_replay?: boolean;
  /** Every seat's view, in a replay that shows everything. */
  views?: View[];
}

export interface Reference<Content = unknown> {
  game: string;
  title: string;
  options: Record<string, number | string>;
  rules: string;
  content: Content;
  has_board: boolean;
  exports: string[];
}

export interface OptionInfo {
  name: string;
  default: number | string;
  help: string;
  choices?: string[];
  low?: number;
  high?: number;
}

export interface GameInfo {
  name: string;
  title: string;
  summary: string;
  credit: string;
  min_players: number;
  max_players: number;
  bots: string[];
  has_cover: boolean;
  has_first_game: boolean;
  options: OptionInfo[];
  presets: {
    name: string;
    title: string;
    help: string;
    options: Record<string, number | string>;
  }[];
  own_sheets: string[];
}

/** What the shell gives a board. */
export interface BoardHost<Content = unknown> {
  /** The large area, and the place under the prompt. Both are the board's to fill. */
  board: HTMLElement;
  controls: HTMLElement;
  reference: Reference<Content>;
  /** Answer the open decision, or give a value to a free input. Resolves to its success. */
  act(id: string, value?: unknown): Promise<boolean>;
  /** Have the text of a move erased. */
  strike(move: number): Promise<unknown>;
  /** Ask the server what a value for a free input would come to. */
  preview(input: string, draft: object): Promise<unknown>;
}

/** A board draws what it is told and reports gestures. It holds no rules. */
export interface Board<View = unknown> {
  /** Draw the table. Elements that answer the decision carry the class `legal`. */
  render(table: Snapshot<View>): void;
  /** Show an event as it comes, over the table as last rendered. */
  show(event: GameEvent): void;
  /** A small mark that tells a seat by shape as well as colour. */
  badge(table: Snapshot<View>, seat: number): Element;
  /** A board that tells some events itself keeps them out of the log. */
  isForLog?(event: GameEvent): boolean;
  /** What to do after the game, beside a rematch. */
  endLinks?(): HTMLElement[];
  /** The columns of the end screen. */
  scores(table: Snapshot<View>): { title: string; values: (number | string)[] }[];
}
