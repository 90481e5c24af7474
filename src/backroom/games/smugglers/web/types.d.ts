/** What `view.py`, `preview.py` and `narration.py` send. Distances are inches. */

export type Point = [x: number, y: number];

export interface Content {
  docks: {
    name: string;
    width: number;
    depth: number;
    river: number;
    buildings: { kind: string; name: string; corners: Point[] }[];
  };
  token_radius: number;
  coracle_radius: number;
  profiles: Profile[];
  watch_profile: Profile;
}

export interface Profile {
  name: string;
  points: number;
  movement: number;
  attack: number;
  support: number;
  toughness: number;
  hook: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What the camera should show. A close one is shown larger than usual. */
export interface Subject {
  points: Point[];
  isClose?: boolean;
}

/** A fight or a talk, by the names of those in it. */
export interface Encounter {
  kind: "fight" | "talk";
  models: string[];
  supporters: string[];
}

export interface Model {
  name: string;
  at: Point | null;
  radius: number;
  removed: boolean;
  engaged_with: string[];
}

export interface Smuggler extends Model {
  seat: number;
  profile: string;
  contraband: number;
  markers: string[];
  has_activated: boolean;
  chance_spotted: number;
  seen_by: string[];
}

export interface Watch extends Model {
  heading_for: number;
  pursuing: string | null;
  route: Point[];
}

/** Erac and Oran cast, and how many of each succeeded. */
export type Cast = [erac: number, oran: number, eracUp: number, oranUp: number];

export interface View {
  seat: number | null;
  turn: number;
  phase: string;
  step: string | null;
  /** A seat for an Initiative Counter, and null for a Combat Counter. */
  bag: (number | null)[];
  drawn: (number | null)[];
  fight: { model: string; supporters: string[]; stones: number; erac: number | null }[];
  deliveries_needed: number;
  delivered: number[];
  smugglers: Smuggler[];
  watch: Watch[];
  markers: Point[];
  contraband: Point[];
  coracles: { at: Point; beached: boolean }[];
  activated: string[];
  talker: string | null;
  talk: { models: string[]; casts: Cast[] } | null;
}

/** The fields of events. Each kind has only some of them. */
export interface EventData {
  model?: string;
  models?: string[];
  seat?: number;
  turn?: number;
  counter?: number | null;
  path?: Point[];
  number?: number;
  roll?: number;
  heading_for?: number;
  dice?: number[];
  distance?: number;
  /** The total that would have spotted it. Older rules versions do not give it. */
  needed?: number;
  spotted?: boolean;
  survives?: boolean;
  casts?: Cast[];
}

/** What the game adds to an action's `detail`. Each kind has only some of it. */
export interface Detail {
  note?: string;
  chance?: number;
  /** The two halves of the label of an action on the map. */
  heading?: string;
  result?: string;
  is_idle?: boolean;
  /** For the player's own crew: at once, or by the throw that follows. */
  delivers?: boolean;
  chance_spotted?: number;
  /** What it is aimed at. Coracles and tokens count from 0. */
  model?: string;
  coracle?: number;
  token?: number;
  /** How many friends a smuggler can activate, or those who are activated together. */
  brings?: number;
  models?: string[];
  fighters?: string[];
  mix?: [erac: number, oran: number];
  watch?: string;
  chance_no_trouble?: number;
  chance_to_remove?: number;
}

/** What Confirm sends, and the action that is to follow it. */
export interface Order {
  id: string;
  value?: unknown;
  followUp?: FollowUp;
}

/** An action to take at the next decision, if the model then stands at `from`. */
export interface FollowUp {
  id: string;
  from: Point;
}

export interface Answer {
  /** How far the model may go, where no place has been pointed at. */
  allowance?: number;
  reach?: Point[][];
  /** The numbers of those that a Diversion can move. */
  markers?: number[];
  path?: Point[];
  wanted?: Point[];
  length?: number;
  summary?: string;
  /** The summary, without the length. */
  effects?: string;
  chance_spotted?: number;
  seen_by?: string[];
  friends_touched?: string[];
  tokens_touched?: number;
  value?: unknown;
  /** The ready-made action that does what was pointed at, in place of a value. */
  action?: string;
  /** The way of moving that a target calls for, if it is not the one that was asked about. */
  input?: string;
  /** The id of the throw that follows the move, and where it goes. */
  followed_by?: string;
  throw_to?: Point;
  problem?: string;
}

export type Host = import("../../../table/web/types.js").BoardHost<Content>;
export type Table = import("../../../table/web/types.js").Snapshot<View>;
export type GameEvent = import("../../../table/web/types.js").GameEvent<EventData>;
export type Decision = import("../../../table/web/types.js").Decision;
export type Action = import("../../../table/web/types.js").Action;
