/**
 * What the server sends, and what a game's `board.js` must offer the shell.
 * `npm run types` generates `replies.d.ts` from the server's `table/replies.py`.
 */

import type * as Sent from "./replies.js";

export type * from "./replies.js";

/** Unlike `Omit`, this fails if the server no longer sends that field. */
type Without<Model, Field extends keyof Model> = Omit<Model, Field>;

export type Words = Sent.Event["words"];

export interface GameEvent<Data = Record<string, unknown>> extends Without<Sent.Event, "data"> {
  data: Data;
}

export interface Snapshot<View = unknown> extends Without<Sent.Snapshot, "view"> {
  view: View;
  /** In a replay, where nothing can be answered or said. */
  is_replay?: boolean;
  /** Every seat's view, in a replay that shows everything. */
  views?: View[];
}

export interface Reference<Content = unknown> extends Without<Sent.Reference, "content"> {
  content: Content;
}

/** A place that is one tap away, under a tab of its own. */
export interface Panel {
  /** The board's to fill. It scrolls by itself. */
  element: HTMLElement;
  /** The tab gets a mark when this differs from what it was when the panel was last on show, unless it is "". */
  note(news: string | number): void;
  open(): void;
}

/** Where something was told: in a move, or as the note of that `number`, which came after the move. */
export interface Place {
  move: number;
  number?: number;
}

/** The part of a long log that the page has not fetched. `Scrollback` in `lib/` offers it to the reader. */
export interface Earlier {
  exists(): boolean;
  /** Adds a page to the start of what is held, or rejects with a message that is fit to show. */
  fetch(): Promise<void>;
  /** When the log is told again, as after a strike, it is fetched as far back as this place. */
  keep(placeBeingRead: () => Place | undefined): void;
}

/**
 * All that a board may use of the page, beside the helpers in `lib/`.
 * The page makes a new board, with empty places, for each
 * person who looks, so a board never has to clear away a secret.
 */
export interface BoardHost<Content = unknown> {
  /** The large area. It keeps its size, and is a CSS size container named `board`. */
  board: HTMLElement;
  /** The place under the prompt, for the answers. What does not fit is reached by pulling it up. */
  controls: HTMLElement;
  /** Adds a panel. A wide screen always shows one that has a `dock`, below or beside the board. */
  panel(title: string, dock?: "below" | "beside"): Panel;
  reference: Reference<Content>;
  /**
   * The events that have been told to these eyes, but for passages that were struck. In a long game
   * they are only the latest, so draw the position from the view.
   * Any of them may have other words once the table's `strikes` has risen.
   */
  history(): GameEvent[];
  earlier: Earlier;
  /** Answer the open decision, or give a value to a free input. The page shows any refusal. */
  act(id: string, value?: unknown): Promise<boolean>;
  /** The same for a form, which shows the refusal itself: this rejects with it. */
  send(id: string, value: unknown): Promise<void>;
  /** Put a later step's question in the prompt, or with none the decision's own again. */
  ask(question?: string): void;
  /** Say something in Talk, which stays open after the game. It rejects with any refusal. */
  say(text: string): Promise<unknown>;
  /** Ask the player whether to erase a passage, and do so. With no move, list all that can be. */
  offerToStrike(move?: number): void;
  /** Ask the server what a value for a free input would come to. */
  preview(input: string, draft: object): Promise<unknown>;
  /** Where this seat's draft of that name is stored, for `drafted` in `lib/forms.js`. */
  draftKey(name: string): string;
  /** The address of one of the reference's `exports`. */
  exportAddress(name: string): string;
}

/** Sends a move to the table, and rejects with any refusal. */
export type Post = (id: string, value: unknown) => Promise<void>;

/** A board draws what it is told and reports gestures. It holds no rules. */
export interface Board<View = unknown> {
  /** Draw the table. Elements that answer the decision carry the class `legal`. */
  render(table: Snapshot<View>): void;
  /**
   * Show an event as it comes, over the table as last rendered.
   * @param isStillAsked The decision that was last rendered is still open, so leave its controls.
   */
  show(event: GameEvent, isStillAsked: boolean): void;
  /**
   * Every move of this seat goes through here, also one that is made from a hint. The board sends
   * any words that belong with it, and then calls `post`. If this rejects, the move is not made.
   */
  carry?(id: string, value: unknown, post: Post): Promise<void>;
  /** A hint suggests this action, or none. The page marks its element; the board may reveal it. */
  point?(action: string | null): void;
  /** A small mark that tells a seat by shape as well as colour. */
  badge(table: Snapshot<View>, seat: number): Element;
  /** A board that tells some events itself keeps them out of the log. */
  isForLog?(event: GameEvent): boolean;
  /** The log folds away a run of such events. */
  isRoutine?(event: GameEvent): boolean;
  /** For the top of the end screen. The board keeps it up to date. */
  endNotice?(): HTMLElement;
  /** The columns of the end screen. */
  scores(table: Snapshot<View>): { title: string; values: (number | string)[] }[];
}
