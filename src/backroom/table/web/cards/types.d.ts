/** What a `CardGame` sends. docs/own-board.md describes it for authors. */

import type { Snapshot } from "../types.js";

export interface Face {
  name: string;
  sheet: string;
  is_token: boolean;
  /** Its corner is enough to know it by. */
  is_plain: boolean;
  text: string;
  corner: string;
  colour: string;
  sort: string;
  facts: [label: string, value: string][];
  /** A picture's id, or "". */
  image: string;
  count: number;
}

export interface Back {
  title: string;
  colour: string;
  is_token: boolean;
}

export interface Piece {
  name: string;
  title: string;
  kind: "pile" | "hand" | "spaces" | "sealed" | "track" | "marker" | "tokens";
  is_per_seat: boolean;
  is_face_up?: boolean;
  is_spread?: boolean;
  is_in_the_middle?: boolean;
  spaces?: string[];
  columns?: number;
  high?: number | null;
}

export interface Content {
  cards: Face[];
  backs: Record<string, Back>;
  pieces: Piece[];
}

/** A card in a pile. It has a `name` if it is known, and otherwise perhaps a `back`. */
export interface Slot {
  name: string | null;
  back?: string | null;
  seen_by?: number[];
}

export interface SpacesSeen {
  piles: Slot[][];
  pawns: number[];
}

export interface TokensSeen {
  supply: number;
  held: number[];
}

export interface View {
  table: Record<string, unknown>;
  players: Record<string, unknown>[];
  lost_from_sight: { name: string; piles: string[] }[];
  facts: Record<string, unknown>;
}

export type Table = Snapshot<View>;

/** One answer on the way to a whole move. */
export interface Step {
  prompt: string;
  id: string;
  label: string;
  card?: string;
  pile?: string;
  top?: string;
  seat?: number;
}
