// The parts of the data that are about one tournament.

interface TextTable {
  headings: string[];
  rows: string[][];
}

interface ShownMatch {
  /** What its games have as their `match`; null for a bye, and until its players are known. */
  id: number | null;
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
  format: string;
  board: BoardShape;
  /** The first and the last of the games' own dates, if any has one. */
  dates: string[];
  /** False if all its games, if any, were entered. */
  hasBeenRun: boolean;
  hasStandings: boolean;
  /** In the order of the standings. */
  names: string[];
  /** Empty until the end, and in an event that awards no title. */
  champions: string[];
  /** Those in first place, and what they are called, as in "Leader" or "Best mark". */
  leaders: string[];
  leadersTitle: string;
  standings: TextTable;
  roundsTitle: string;
  isBracket: boolean;
  /** Whether who meets whom follows from earlier rounds. */
  hasRounds: boolean;
  /** Those that the format lists. */
  matches: ShownMatch[];
  /** The rest, or if they are very many those of the latest games. */
  otherMatches: ShownMatch[];
  hasAllMatches: boolean;
  rulings: Rulings;
  marks: PlayerMark[];
  /** The games whose results were set aside, and that have no new one. */
  setAside: number[];
  /** The games that ended last, with the very last first. */
  latest: number[];
  notes: string[];
}

interface ListedGame {
  /** In a tournament, the `id` of its match. */
  match?: number;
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
  /** In a file that a run keeps: the most seconds until it is written again. */
  patience?: number;
  playing: LiveGame[];
  /** Unfinished games that will not go on. */
  dropped: LiveGame[];
}

interface LiveGame {
  number: number;
  first: string;
  second: string;
  match: number;
  /** Those of its match, by seat. */
  points?: [number, number];
  round?: string;
  replay: Moves;
  clocks: [number | null, number | null];
  mover: 0 | 1;
  /** The seconds that the mover has spent on this move. */
  thought: number;
  activity: "thinking" | "waiting" | "interrupted";
  /** The player whose engine is being started again. */
  away?: string;
}

type ShownGame = ListedGame | LiveGame;

interface SprtData {
  tested: string;
  baseline: string;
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
