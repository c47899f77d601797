// What the top of the page says of an event, or of a collection of games.

import { factItems, html } from "./dom.js";
import { nameLinks } from "./event.js";
import { counted, percent, spell } from "./figures.js";

/**
 * Dates such as 2017-07-01, 2017-07 or 2017, each as precise as it was given.
 * @param {string[]} dates
 */
function dateSpan(dates) {
  const parts = dates.map((date) => /^(\d{4})(?:-(\d\d))?(?:-(\d\d))?/.exec(date));
  const [first, last] = parts.flatMap((part) => {
    if (!part) return [];
    const [, year, month, day] = part;
    const format = new Intl.DateTimeFormat("en-GB", {
      year: "numeric",
      month: month ? "short" : undefined,
      day: day ? "numeric" : undefined,
      timeZone: "UTC",
    });
    return [{ format, size: part[0].length, time: Date.UTC(+year, +(month ?? 1) - 1, +(day ?? 1)) }];
  });
  if (!last) return dates.join(" – ");
  if (first.size === last.size) return first.format.formatRange(first.time, last.time);
  return `${first.format.format(first.time)} – ${last.format.format(last.time)}`;
}

/** @param {ReportData} data */
export function aboutEvent({ event, progress, tuning }) {
  if (!event) return "";
  const { format, board, names } = event;
  let { dates } = event;
  if (progress?.playing.some((game) => game.activity !== "interrupted")) {
    const today = new Date(1000 * progress.at).toISOString().slice(0, 10);
    dates = [dates[0] ?? today, today];
  }
  const players = !tuning && counted(names.length, "player");
  return [format, `${board.columns}×${board.rows}`, players, dateSpan(dates)]
    .filter(Boolean)
    .join(" · ");
}

/**
 * The two in a final share the first rank until it ends, whoever is ahead in it.
 * @param {EventData} event
 */
function leadersOf({ leaders, leadersTitle, isBracket, matches }) {
  const final = isBracket ? matches.at(-1) : undefined;
  const [a, b] = final?.points ?? [0, 0];
  if (!final || final.winner !== "" || a === b) return { leaders, leadersTitle };
  return { leaders: [final.players[a > b ? 0 : 1]], leadersTitle: "Leader" };
}

/** @param {ReportData} data */
export function summaryItems({ ratings, play, event, progress }) {
  /** @type {[string, Content][]} */
  const facts = [];
  const isGoing = progress !== undefined && progress.state !== "finished";
  if (progress?.round) facts.push(["Round", progress.round.replace(/^Round /, "")]);
  if (event && event.leaders.length > 0) {
    const { leaders, leadersTitle } = leadersOf(event);
    const shown = leaders.length > 2 ? [counted(leaders.length, "player")] : nameLinks(leaders, 2);
    facts.push([leadersTitle, html("span", {}, ...shown)]);
  }
  facts.push(["Rated games", spell(ratings.games)]);
  if (!event) facts.push(["Players", spell(ratings.rated)]);
  if (ratings.advantage !== null && !isGoing) {
    const margin = spell(ratings.advantageMargin);
    facts.push(["First-seat advantage", `${spell(ratings.advantage)} ± ${margin} Elo`]);
  }
  if (play.swapChances > 0 && !isGoing) facts.push(["Swapped", percent(play.swaps / play.swapChances)]);
  return factItems(facts);
}
