/** What the routes of api/records.py answer. */

import type { Asked, Description, RoundInfo } from "../protocol.js";

export interface RoundSummary {
  players: string[];
  winners: number[];
  moves: number;
}

export interface Opened {
  summary: RoundSummary;
  record: string;
  rules: Description;
  teams: number[][];
  stretch: number;
}

export interface Contents {
  rounds: RoundSummary[];
  unfinished: boolean;
  opened: Opened | null;
}

export interface Position {
  round: RoundInfo;
  hands: string[][];
  fresh: string[][];
  playable: string[];
  asked: Asked | null;
  mover: number | null;
  story: string[];
}

export interface Point {
  position: number;
  chance: number;
  margin: number;
}

export interface CostlyMove {
  position: number;
  made: string;
  better: string;
  made_card: string | null;
  better_card: string | null;
  chance: number;
  better_chance: number;
}

export interface Report {
  points: Point[];
  mistakes: CostlyMove[];
  choices: number;
  skipped: number;
  share: number;
  progress: object | null;
}
