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

export interface Snapshot<View = unknown> {
  game: string;
  seats: Seat[];
  seat: number | null;
  started: boolean;
  seconds_per_beat: number;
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
}

export interface Reference<Content = unknown> {
  game: string;
  title: string;
  options: Record<string, number | string>;
  rules: string;
  content: Content;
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
