// Finds a game in the data, and says how it stands. Every board and the viewer take their words
// and their lit clocks from here.

import { html } from "./dom.js";
import { entrantOf, markOf, markedName } from "./links.js";
import { describeSignal, isUnreachable, pageTime, runSignal } from "./signal.js";

/** The games that this page has seen in play, and when it last did. */
const seenInPlay = /** @type {Map<number, {game: LiveGame, at: number}>} */ (new Map());

/** @type {WeakMap<ListedGame[], Map<number, ListedGame>>} */
const gameIndexes = new WeakMap();

/** @param {ReportData} data */
function gamesByNumber({ games: { list } }) {
  const index = gameIndexes.get(list) ?? new Map(list.map((game) => [game.number, game]));
  gameIndexes.set(list, index);
  return index;
}

/** @param {ReportData} data */
export function noteGamesInPlay({ progress }) {
  const at = pageTime();
  for (const game of progress?.playing ?? []) seenInPlay.set(game.number, { game, at });
  for (const [number, seen] of seenInPlay) {
    if (at - seen.at > 600) seenInPlay.delete(number);
  }
}

/**
 * The games that have left play within so many seconds.
 * @param {number} seconds
 */
export function latelyInPlay(seconds) {
  const since = pageTime() - seconds;
  return [...seenInPlay].filter(([, { at }]) => at > since).map(([number]) => number);
}

/**
 * The games in play come first, since the results may be older than they are.
 * @param {ReportData} data
 * @param {number} number
 * @returns {ShownGame | undefined}
 */
export function findGame(data, number) {
  const { progress, event } = data;
  const isIt = (/** @type {LiveGame} */ game) => game.number === number;
  return (
    progress?.playing.find(isIt) ??
    gamesByNumber(data).get(number) ??
    progress?.dropped.find(isIt) ??
    (event?.setAside.includes(number) ? undefined : seenInPlay.get(number)?.game)
  );
}

/**
 * The finished games, from the last to end. Those that were entered late go by their own dates.
 * @param {ReportData} data
 */
export function latestGames(data) {
  const games = (data.event?.latest ?? []).map((number) => findGame(data, number));
  return games
    .flatMap((game) => (game && "score" in game ? [game] : []))
    .sort((a, b) => (b.day ?? 0) - (a.day ?? 0));
}

/**
 * @param {ReportData} data
 * @param {ShownGame} game
 */
export function isClockRunning({ progress }, game) {
  if ("score" in game || game.activity !== "thinking" || !progress?.playing.includes(game))
    return false;
  return ["running", "paused"].includes(runSignal(progress));
}

/** @type {Record<string, string | undefined>} */
const endingPhrases = {
  unknown: "",
  time: " on time",
  crash: " after a crash",
  "illegal move": " after an illegal move",
  "protocol error": " after a protocol error",
};

/**
 * @param {ListedGame} game
 * @returns {Content[]}
 */
function resultSentence({ score, first, second, replay }) {
  if (score === null) return ["Undecided"];
  if (score === 0.5) return ["Drawn"];
  const reason = replay?.reason ?? "unknown";
  return [markedName(score === 1 ? first : second), ` won${endingPhrases[reason] ?? ` by ${reason}`}`];
}

/**
 * @param {ReportData} data
 * @param {LiveGame} game
 * @returns {[kind: string, label: string, remark?: string]}
 */
function stateInPlay(data, game) {
  const { progress } = data;
  if (!progress) return ["halted", "Interrupted"];
  const { signal, label, remark } = describeSignal(data, progress);
  if (progress.dropped.includes(game)) return ["halted", "Stopped", "This game will not go on."];
  if (remark !== "") return ["halted", label, remark];
  if (!progress.playing.includes(game)) return ["halted", "Out of play", "No result has come yet."];
  if (signal === "stopped") return ["halted", "Interrupted", "The event is not running."];
  if (game.activity === "interrupted") return ["halted", signal === "paused" ? label : "Interrupted"];
  if (signal !== "paused" && game.away !== undefined)
    return ["paused", "Reconnecting", `${game.away} is cut off, and the clocks stand.`];
  if (signal !== "paused") return ["running", "In progress"];
  return game.activity === "thinking"
    ? ["paused", label, "This move is being finished."]
    : ["paused", label];
}

/**
 * A few words on how a game stands, and sentences on all that qualifies them.
 * @param {ReportData} data
 * @param {ShownGame} game
 * @returns {{headline: HTMLElement, remarks: string[]}}
 */
export function describeGame(data, game) {
  const { event, progress } = data;
  const remarks = [];
  let headline;
  if ("score" in game) {
    const grounds = event?.rulings[game.number];
    const isRuled = grounds !== undefined || game.isOverruled === true;
    const tag = isRuled && html("span", { class: "mark overruled" }, "overruled");
    headline = html("span", { class: "outcome" }, ...resultSentence(game), tag && " ", tag);
    if (grounds !== undefined) remarks.push(`Overruled by the organiser (${grounds}).`);
    if (progress && (data.revision ? isUnreachable() : runSignal(progress) === "unreachable")) {
      remarks.push("No connection, so any later change is not shown.");
    }
  } else {
    const [kind, label, remark] = stateInPlay(data, game);
    headline = html("span", { class: `tag ${kind}` }, label);
    if (remark) remarks.push(remark);
    if (event?.setAside.includes(game.number)) remarks.push("Its earlier result was set aside.");
  }
  for (const mark of [game.first, game.second].map(markOf)) {
    if (mark) remarks.push(`${mark.name} is ${mark.kind}. ${mark.reason}`);
  }
  return { headline, remarks };
}

/**
 * The round of a game's match, and its present score by seat, if the page has them.
 * @param {ReportData} data
 * @param {ShownGame} game
 * @returns {{round?: string, points?: number[]}}
 */
export function matchOf({ event }, game) {
  if (!("score" in game)) return game;
  const match = event && [...event.matches, ...event.otherMatches].find(({ id }) => id === game.match);
  if (!match?.points) return {};
  const [a, b] = match.points;
  return { round: match.round, points: match.players[0] === entrantOf(game.first) ? [a, b] : [b, a] };
}
