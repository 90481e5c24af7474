/** The view that `view.py` builds, and the cards' faces. */

import type { Child } from "../../../table/web/lib/dom.js";
import type { Action, Snapshot } from "../../../table/web/types.js";

export interface Card {
  name: string;
  deck: string;
  role: "item" | "tactic" | "mission" | "influence" | "enemy" | "crackdown";
  text: string;
  /** For a mission or an enemy: what its figures do not say. */
  more_text?: string;
  is_only_words?: boolean;
  flavour?: string;
  area?: string;
  /** A mission's, by its name, its drawing and its colour. */
  location?: string;
  picture?: string;
  colour?: number;
  /** The id of the designer's picture. */
  image?: string;
  enemy_type?: string;
  kind?: string;
  strength?: number;
  needs?: string[];
  influence?: number;
  steps?: number;
  number?: number;
}

/** A faction's power, or a location's own rule. */
export interface Rule {
  name: string;
  text: string;
  is_only_words: boolean;
}

export interface Content {
  cards: Record<string, Card>;
  /** By name. */
  factions: Record<string, Rule & { colour: number; start: string; image?: string }>;
  factions_differ: boolean;
  /** By id. */
  locations: Record<string, Rule & { picture: string; colour: number; spots: number }>;
}

export interface Area {
  id: string;
  title: string;
  help: string;
  closed: boolean;
  spots: { spot: number; seat: number | null }[];
}

export interface Faction {
  name: string;
  colour: number;
  influence: number;
  propaganda_influence: number;
  missions_completed: number;
  ready: number;
  sleepers: number;
  spare: number;
  cards: Record<string, number>;
  shown: string[];
  markers: Record<string, number>;
}

export interface Mission {
  seat: number;
  card: string;
  area: string;
  strength: number;
  unhurt: number;
  wounded: number;
  prerequisites: string[];
  beaten: string[];
  enemy: string | null;
  number: number | null;
  roll: number | null;
}

export interface View {
  seat: number | null;
  turn: number;
  phase: "orders" | "operations" | "special_operations" | "over";
  area: string | null;
  step: string | null;
  start_player: number;
  ended_by: number | null;
  track: { space: number; length: number; red_lines: number[] };
  areas: Area[];
  factions: Faction[];
  decks: Record<string, { cards: number; discards: number; seen_discards: string[] }>;
  conditions: { card: string; last_turn: number; seat?: number }[];
  crackdown: string | null;
  mission: Mission | null;
  hand: string[];
  /** For each mission in the hand, the kinds of item that it still needs. */
  items_lacking: Record<string, string[]>;
  drawn: (string | null)[];
  next_enemies: (string | null)[];
  /** Those of the last mission to end, in order. */
  enemies_met: string[];
}

/** The fields of the events that are shown. Each kind has only some of them. */
export interface EventData {
  seat?: number | null;
  card?: string;
  mission?: Mission;
  roll?: number;
  dice?: number[];
  number?: number;
  success?: boolean;
  space?: number;
  change?: number;
}

/** An event that is being shown. */
export interface Happening extends EventData {
  kind: string;
  /** It differs from one event to the next, so that each die rolls afresh. */
  key: number;
}

/** The numbers of one faction's cells in each place: "ready", "spot 4" and so on. */
export type CellsByPlace = Record<string, number[]>;

/** What every part of the board draws from. */
export interface Scene {
  table: Snapshot<View>;
  view: View;
  content: Content;
  cards: Record<string, Card>;
  actions: Action[];
  /** By seat. */
  cells: CellsByPlace[];
  /** The latest event of a mission, until the table is next rendered. */
  missionEvent?: Happening;
  /** A die or a card that lies over the board for a moment. */
  flash?: Happening;
  act(id: string): void;
  /** Open a dialog, which follows the game for as long as it is open. */
  explain(title: string, describe: (scene: Scene) => Child[]): void;
}
