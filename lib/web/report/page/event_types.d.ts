// The parts of the data that are about one tournament.

interface TextTable {
  headings: string[];
  rows: string[][];
}

interface ShownMatch {
  round: string;
  /** Within a bracket, and otherwise 0. */
  number: number;
  /** The second is empty for a bye. */
  players: [string, string];
  points: [number, number] | null;
  winner: string;
  note: string;
}

interface EventData {
  hasStandings: boolean;
  /** In the order of the standings. */
  names: string[];
  champions: string[];
  standings: TextTable;
  roundsTitle: string;
  isBracket: boolean;
  matches: ShownMatch[];
  /** The grounds of each ruling, by the game's number. */
  rulings: Record<number, string>;
  marks: { name: string; kind: "annulled" | "withdrawn" | "suspended"; reason: string }[];
  notes: string[];
}

interface ProgressData {
  state: "stopped" | "running" | "paused" | "finished";
  played: number;
  left: number | null;
  secondsLeft: number | null;
  round: string;
  verdict: string;
  /** In seconds since 1970. */
  at: number;
  playing: LiveGame[];
}

interface LiveGame {
  number: number;
  first: string;
  second: string;
  replay: Moves;
  clocks: [number | null, number | null];
  mover: 0 | 1;
  isInterrupted: boolean;
}

interface SprtData {
  tested: string;
  verdict: string;
  ratio: number;
  /** In words, with its interval. Empty before the first pair. */
  lead: string;
  /** The pair at which the test stopped. */
  stop: number | null;
  replacesRatings: boolean;
  lower: number;
  upper: number;
  trace: Point[];
  notes: string[];
}
