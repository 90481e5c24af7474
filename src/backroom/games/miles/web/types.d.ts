/** What `view.py` sends. A seat that is not named yet is -1. */

import type { Action, BoardHost, Snapshot } from "../../../table/web/types.js";

export interface Content {
  attributes: string[];
  /** The Leader's, then a supporting character's. */
  spreads: number[][];
  /** Where each suggested Asset is. */
  ports: Record<string, string>;
  prompts: Record<string, string[]>;
}

export interface Character {
  name: string;
  title: string;
  descriptors: string[];
  attributes: number[];
  statuses?: string[];
}

export interface Sheet {
  name: string;
  assets: { name: string; port: string; tagged?: boolean }[];
  characters: Character[];
  victories?: number;
}

export interface Scene {
  framer: number;
  target: number;
  setting: Record<string, string>;
  attributes: number[];
  stakes: string;
  contests: number[][];
  parts: {
    present: number[];
    called_on: string;
    tagged: number[];
    points: number;
    side: number | null;
    is_revealed: boolean;
  }[];
  piles: number[];
}

export interface View {
  seat: number | null;
  step: string | null;
  end_condition: number;
  scenes_played: number;
  organizations: Sheet[];
  debts: { debtor: number; creditor: number; is_big: boolean; reason: string }[];
  scene: Scene | null;
  claims: { id: string; text: string }[];
  disputed: string | null;
  ways_to_step_in: Action[];
}

export type Host = BoardHost<Content>;
export type Table = Snapshot<View>;
