/** What `view.py` sends. A seat that is not named yet is -1. */

import type { Action, BoardHost, Snapshot } from "../../../table/web/types.js";
import type { Drafts } from "./drafts.js";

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
  /** For each that is over: the Framer's points, the Target's, and the winner's seat. */
  contests: number[][];
  parts: {
    present: number[];
    called_on: string;
    tagged: number[];
    points: number;
    side: number | null;
    is_revealed: boolean;
    bid: number | null;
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
  /** While it lasts, `scene` is the one that is over. `ending` is why the epilogues come next. */
  between_scenes: { ending: string; next_framer: number | null } | null;
  /** While a Status may be given that would end the story, it says so. */
  status_warning: string;
  claims: { id: string; text: string }[];
  disputed: string | null;
  ways_to_step_in: Action[];
  /** By seat. */
  point_sources: { name: string; points: number }[][];
  worth_of_characters: number[];
}

export type Host = BoardHost<Content>;
export type Table = Snapshot<View>;

/** A field of a form. */
export interface Field {
  /** Unique within its form. It names the draft, and what follows any colon is the label. */
  name: string;
  /** For a field with no label above it: its placeholder, and its name for a screen reader. */
  label?: string;
  initial?: string;
  /** A menu has these. */
  choices?: [value: string, text: string][];
  /** What "Suggest" draws from. */
  prompts?: string[];
  /** A blank field is filled from these, while any is unused. */
  firstPrompts?: string[];
  /** It must have words, and this names it if it has none: "A descriptor". */
  requiredAs?: string;
  /** Its words are set into the middle of a sentence, so a phone should not begin with a capital. */
  isPhrase?: boolean;
  isNumber?: boolean;
  /** A menu that goes with those words, and so stays when they do. */
  follows?: Field;
  rows?: number;
  /** Enter starts a new line. Otherwise it goes to the next field, or sends from the last. */
  hasParagraphs?: boolean;
  /** Brings other fields into line with its new value. */
  changed?(drafts: Drafts, value: string): void;
}

/** A value to send, with a field in place of each word or number. */
export type Shape = Field | Shape[] | { [key: string]: Shape };

export interface Section {
  legend?: string;
  hint?: string;
  fields: Field[];
  /** The six menus of a character's Attributes. */
  spread?: Field[];
  isFolded?: boolean;
  /** It is left out of the answer while it has no words. */
  isOptional?: boolean;
  /** A character's part of the form's shape. Its first field is the character's name. */
  shape?: Shape;
}

/** A form for one of the game's free inputs. */
export interface Form {
  /** The fields of which a ready-made answer's label is made, and what stands between them. */
  naming?: { fields: Field[]; joint: string };
  title: string;
  button: string;
  sections: Section[];
  shape: Shape;
  /** Values whose parts belong together. "Suggest the rest" keeps to one of them. */
  wholes?: unknown[];
  /** Whether the table has this answer already, as it may if a reply was lost. */
  hasArrived?(view: View, drafts: Drafts): boolean;
  /** Whether a ready-made answer agrees with what has been chosen so far. */
  suits?(action: Action, drafts: Drafts): boolean;
}
