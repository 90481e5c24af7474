/** What the workshop's routes send, and what a game's `designer.js` may offer. */

import type { Fault, Version } from "../replies.js";

export type * from "../replies.js";

export type Content = Version["content"];
export type Row = Content[string][number];
export type Options = Version["options"];

/** Unsaved work, as the browser keeps it. `changedAt` is in milliseconds since 1970. */
export interface Draft {
  baseId: string;
  revision: number;
  options: Options;
  content: Content;
  rowNumbers: Record<string, number[]>;
  isEdited: boolean;
  changedAt: number;
}

/** A picture of a sheet in which it can be edited. */
export interface Drawing {
  element: HTMLElement;
  render(rows: Row[]): void;
  /** The sheet's faults. A `row` counts from 1, and is null for the whole sheet. */
  mark?(faults: Fault[]): void;
}

/** The row whose sentences are being built. */
export interface Subject {
  sheet: string;
  row: Row;
  vocabulary: unknown;
  rows(sheet: string): Row[];
}

export interface Tools {
  /** A row as it would look in play, from the last check's `reference`. */
  preview?(sheet: string, row: Row, reference: unknown): Node | undefined;
  /**
   * The columns that a sentence may fill, in order, each with its choices or with true for any.
   * Among choices, the name of a sheet stands for the names in that sheet.
   */
  partsOfSentence?(subject: Subject, sentence: Row): Record<string, string[] | boolean>;
  /** The subject's row and the sentence, with the usual values in cells that they need. */
  completed?(subject: Subject, sentence: Row): { row: Row; sentence: Row };
  /** `numberOf` gives the number that the grid shows for a row's place. */
  drawing?(
    sheet: string,
    onChange: (rows: Row[]) => void,
    numberOf: (at: number) => number,
  ): Drawing | undefined;
}
