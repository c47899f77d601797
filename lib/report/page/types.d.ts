// The data that lib/report writes into the page. `notes` are sentences to show below a section.

interface ReportData {
  ratings: RatingsData;
  matrix: MatrixData;
  history: HistoryData;
  sprt?: SprtData;
  boards: { maps: FirstMoveMap[]; notes: string[] };
  play: PlayData;
  conditions: { title: string; facts: [string, string][] }[];
  games: { list: ListedGame[]; notes: string[] };
}

interface RatingsData {
  games: number;
  rated: number;
  advantage: number | null;
  advantageSe: number;
  groups: number;
  players: RatedPlayer[];
  notes: string[];
}

interface RatedPlayer {
  name: string;
  elo: number;
  se: number;
  games: number;
  wins: number;
  group: number;
  rank: number;
  superiority: number | null;
  bound: "lower" | "upper" | null;
  anchor: boolean;
}

/** Each table is indexed by the player and then the opponent, in the order of `names`. */
interface MatrixData {
  names: string[];
  wins: number[][];
  superiority: (number | null)[][];
  notes: string[];
}

interface HistoryData {
  unit: string;
  labels: string[];
  lines: { name: string; elo: (number | null)[] }[];
  notes: string[];
}

interface SprtData {
  lower: number;
  upper: number;
  trace: Point[];
  notes: string[];
}

interface BoardShape {
  columns: number;
  rows: number;
}

interface FirstMoveCell {
  games: number;
  wins: number;
  swaps: number;
}

interface FirstMoveMap extends BoardShape {
  name: string;
  games: number;
  /** Row by row. */
  cells: FirstMoveCell[];
}

interface Habits {
  name: string;
  swapChances: number;
  swaps: number;
  perMove: number | null;
  perGame: number | null;
  longest: number | null;
  timeLosses: number;
}

interface PlayData {
  /** How many games had each number of moves. */
  lengths: number[];
  endings: { reason: string; games: number }[];
  swaps: number;
  swapChances: number;
  habits: Habits[];
  notes: string[];
}

interface ListedGame {
  number: number;
  first: string;
  second: string;
  /** The first seat's: 0, 0.5 or 1. */
  score: number;
  date: string;
  /** Missing where the source gave only the result. */
  replay?: Replay;
}

/** The shape is that before any swap; `moves` and `chain` have spaces between them. */
interface Replay extends BoardShape {
  moves: string;
  chain: string;
  reason: string;
  sgf: string;
  url: string;
}

type Point = [number, number];

/** Strings become text nodes, never markup; `null` and `false` are left out. */
type Content = Node | string | null | false;

type Attributes = Record<string, string | number | boolean | null | ((event: Event) => void)>;

interface Column<Row> {
  heading: Content;
  cell: (row: Row) => Content;
  /** Makes the column sortable. */
  key?: (row: Row) => string | number;
  /** The classes of its cells. */
  kind?: string;
}
