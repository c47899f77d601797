// The data that lib/web/report writes into the page. `notes` are sentences to show below a section.

interface ReportData {
  title: string;
  ratings: RatingsData;
  /** The players that `--player` has chosen. */
  focus: RatedPlayer[];
  /** These two come only from a single tournament database. */
  event?: EventData;
  progress?: ProgressData;
  /** These two come only from the server, which sends the list of games in parts. */
  revision?: string;
  gameParts?: string[];
  matrix: MatrixData;
  history: HistoryData;
  sprt?: SprtData;
  series: SeriesData[];
  tuning?: TuningData;
  boards: { maps: FirstMoveMap[]; notes: string[] };
  play: PlayData;
  conditions: FactSheet[];
  scores: PlayerScores[];
  games: { list: ListedGame[]; notes: string[] };
}

interface FactSheet {
  title: string;
  facts: [string, string][];
  /** The title is a player's name. */
  isPlayer?: true;
  /** It means nothing on a page without ratings. */
  isOfRatings?: true;
}

interface PlayerMark {
  name: string;
  kind: string;
  reason: string;
}

/** The grounds of each ruling, by the game's number. */
type Rulings = Record<number, string>;

interface RatingsData {
  games: number;
  rated: number;
  advantage: number | null;
  advantageMargin: number;
  groups: number;
  showsStatus: boolean;
  players: RatedPlayer[];
  /** Why some rated players are not among `players`. */
  omissions: string[];
  notes: string[];
}

interface RatedPlayer {
  name: string;
  elo: number;
  /** The ends of the 95% interval. */
  low: number;
  high: number;
  games: number;
  wins: number;
  group: number;
  rank: number;
  superiority: number | null;
  anchor: boolean;
  provisional: boolean;
  inactive: boolean;
  last_played: string | null;
}

type ScoreRow = [label: string, games: number, wins: number];

/** One player's results in the listed games. Each table has the row with the most games first. */
interface PlayerScores {
  name: string;
  opponents: ScoreRow[];
  boards: ScoreRow[];
  openings: ScoreRow[];
  swaps: ScoreRow[];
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
  lines: HistoryLine[];
  /** Those that only a player's own page shows. */
  others: HistoryLine[];
  /** The labels of the history model's months. */
  months: string[];
  /** Why a rated player may have no line. */
  omission: string;
  /** Why a line may rise above its peak. */
  peakRule: string;
  notes: string[];
}

interface HistoryLine {
  name: string;
  /** Empty if only `monthly` is shown, or the page has no room. */
  elo: (number | null)[];
  peak?: { elo: number; when: string };
  /** Under the history model, for the player's own page. */
  monthly?: MonthlyRating[];
}

/** The rating in a month with a game, which is an index of `months`, and its 95% interval. */
type MonthlyRating = [month: number, elo: number, low: number, high: number];

/** The ends of the 95% interval at each step of a line. */
interface Band {
  low: number[];
  high: number[];
}

/** The players that `sweep` or `for_each` made from one entry. */
interface SeriesData {
  name: string;
  axis: string;
  isLogarithmic: boolean;
  isCut: boolean;
  lines: { name: string; points: SeriesPoint[] }[];
}

interface SeriesPoint {
  name: string;
  value: string;
  /** From 0 to 1. */
  at: number;
}

interface TuningData {
  headline: string;
  notes: string[];
  /** At each step of the paths. */
  games: number[];
  parameters: TunedParameter[];
}

/** Places in the parameter's range run from 0 to 1. */
interface TunedParameter {
  name: string;
  best: string;
  ticks: [number, string][];
  path: number[];
}

interface BoardShape {
  columns: number;
  rows: number;
}

/** One figure of one cell: a count or a percentage, the games that it rests on, and its colour. */
interface Heat {
  value: number | null;
  games: number;
  rgb: [number, number, number];
  opacity: number;
}

interface FirstMoveCell {
  games: Heat;
  /** Those of the opener. */
  wins: Heat;
  swaps: Heat;
}

interface FirstMoveMap extends BoardShape {
  name: string;
  games: number;
  /** The cells that were played, by name. */
  cells: Record<string, FirstMoveCell | undefined>;
}

interface Conduct {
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
  conduct: Conduct[];
  notes: string[];
}

interface ListedGame {
  number: number;
  first: string;
  second: string;
  /** The first seat's: 0, 0.5 or 1; null if the game is undecided. */
  score: number | null;
  unrated?: true;
  isOverruled?: true;
  /** As its record has it, or an estimate such as "c. 2009-12", or empty. */
  date: string;
  /** The same as the number YYYYMMDD. */
  day?: number;
  event?: string;
  round?: string;
  /** Missing where the source gave only the result. */
  replay?: Replay;
}

/** The shape is that before any swap; `moves` and `chain` have spaces between them. */
interface Moves extends BoardShape {
  moves: string;
  chain?: string;
  /** The move's number from 1, its player's seat from 0, that player's chance, visits and line. */
  evaluations?: [number, number, number, number, string][];
  /** In the order of the game. A game in progress has none. */
  turningPoints?: TurningPoint[];
}

interface TurningPoint {
  /** Its number from 1. */
  move: number;
  /** Empty if no better move is known. */
  better: string;
  /** The mover's chances. */
  before: number;
  after: number;
  isProven: boolean;
}

interface Replay extends Moves {
  /** In words. */
  reason: string;
  isFault?: true;
  sgf: string;
  url: string;
}

interface Place {
  player: string | null;
  game: number | null;
  move: number | null;
}

interface ChartLabel {
  /** From 0 to 1. */
  at: number;
  text: string;
  isWideOnly?: boolean;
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

/** A choice that leaves rows out of a list. */
interface Narrowing<Row> {
  /** Those of the address that hold it. */
  fields: string[];
  words: Content[];
  keeps: (row: Row) => boolean;
}

interface TableOptions<Row> {
  pageSize?: number;
  /** Groups get headings, and no sorting mixes them. */
  groupOf?: (row: Row) => number;
  /** Lets a row keep the focus while others come and go. */
  keyOf?: (row: Row) => string | number;
}
