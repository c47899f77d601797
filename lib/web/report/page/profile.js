// The head of a player's page: how the player stands, and how the rating came about.

import { historyChart } from "./charts.js";
import { factItems, html, playerName, section } from "./dom.js";
import { counted, intervalText, percent, spell } from "./figures.js";
import { entrantOf, markOf, markedName, playerLink } from "./links.js";
import { showsRatings, statusText } from "./ratings.js";

/** @typedef {[string, Content][]} ProfileFacts */

/**
 * @param {string} title
 * @param {ProfileFacts} facts
 * @param {Content[]} before
 */
function profilePart(title, facts, ...before) {
  const list = facts.length > 0 && html("dl", { class: "facts" }, ...factItems(facts));
  if (!list && before.length === 0) return null;
  return html("div", {}, title !== "" && html("h3", {}, title), ...before, list);
}

/**
 * The player's row of the standings, with whatever columns the event ranks by.
 * @param {ReportData} data
 * @param {string} name
 */
function standingPart({ event, progress }, name) {
  if (!event?.hasStandings) return null;
  const entrant = event.names.includes(name) ? name : entrantOf(name);
  const row = event.standings.rows[event.names.indexOf(entrant)];
  if (!row) return null;
  const [place, , ...figures] = row;
  /** @type {ProfileFacts} */
  const facts = figures.map((figure, index) => [event.standings.headings[index + 2], figure]);
  facts.unshift(["Place", event.champions.includes(entrant) ? "Champion" : place]);
  const title = progress?.state === "finished" ? "In the event" : "In the event so far";
  return profilePart(
    title,
    facts.filter(([, figure]) => figure !== ""),
  );
}

/** @param {TuningData} tuning */
function tuningPart({ headline, parameters, notes }) {
  return profilePart(
    "What the tuning found",
    parameters.map(({ name, best }) => [`Tuned ${name}`, best]),
    html("p", { class: "headline" }, headline),
    ...notes.map((note) => html("p", { class: "faint remark" }, note)),
  );
}

/**
 * @param {SprtData} sprt
 * @param {string} name
 */
function sprtPart({ tested, baseline, lead, notes }, name) {
  if (![tested, baseline].includes(name) && ![tested, baseline].includes(entrantOf(name))) return null;
  /** @type {ProfileFacts} */
  const facts = [
    ["Tested", markedName(tested)],
    ["Against", markedName(baseline)],
  ];
  if (lead) facts.push([`Lead of ${tested}`, lead]);
  const part = profilePart("What the test found", facts, html("p", { class: "headline" }, notes[0]));
  part?.append(html("ul", { class: "notes" }, ...notes.slice(1).map((note) => html("li", {}, note))));
  return part;
}

/**
 * @param {ReportData} data
 * @param {RatedPlayer} rated
 */
function ratingFacts(data, rated) {
  const { ratings } = data;
  /** @type {ProfileFacts} */
  const facts = [];
  if (showsRatings(data)) {
    const peak = historyLineOf(data.history, rated.name)?.peak;
    facts.push(["Rating", `${spell(rated.elo)} Elo`]);
    if (rated.low < rated.high) facts.push(["95% interval", intervalText(rated)]);
    const group = ratings.groups > 1 ? ` in group ${rated.group}` : "";
    facts.push(["Rank by rating", `${spell(rated.rank)}${group}`]);
    if (peak) facts.push(["Peak", `${spell(peak.elo)} Elo ${peak.when}`]);
    if (ratings.showsStatus && rated.last_played) facts.push(["Last game", rated.last_played]);
    if (ratings.showsStatus && statusText(rated)) facts.push(["Status", statusText(rated)]);
  }
  facts.push(["Rated games", spell(rated.games)], ["Score", percent(rated.wins / rated.games, 1)]);
  return facts;
}

/**
 * @param {ReportData} data
 * @param {RatedPlayer | undefined} rated
 * @param {ListedGame[]} games
 */
function profileNotes(data, rated, games) {
  const listed = games.filter((game) => !game.unrated).length;
  if (!rated) {
    if (!showsRatings(data)) return [];
    const { omissions } = data.ratings;
    if (omissions.length > 0) {
      return ["This player is not in the rating list, and so has no history or peak here.", ...omissions];
    }
    return ["No game is rated under this name, so there is no rating, history or peak."];
  }
  const notes = [];
  if (showsRatings(data)) {
    notes.push(`The rating is that of the whole pool of ${counted(data.ratings.rated, "player")}.`);
  }
  if (listed < rated.games) {
    notes.push(`The tables below count only the ${counted(listed, "rated game")} that this page lists.`);
  }
  return notes;
}

/**
 * Leads from an entrant to its programs, if it played with several.
 * @param {RatingsData} ratings
 * @param {string} name
 */
function programsPart({ players }, name) {
  const programs = players.filter((one) => one.name !== name && entrantOf(one.name) === name);
  const links = programs.flatMap((one, index) => [index > 0 && ", ", playerLink(one.name)]);
  return links.length > 0 && html("p", {}, "Its programs are rated apart: ", ...links, ".");
}

/**
 * @param {ReportData} data
 * @param {string} name
 */
function ratedPlayerOf({ focus, ratings }, name) {
  return [...focus, ...ratings.players].find((player) => player.name === name);
}

/**
 * @param {ReportData} data
 * @param {string} name
 * @param {ListedGame[]} games The player's.
 */
export function profileSection(data, name, games) {
  const rated = ratedPlayerOf(data, name);
  const mark = markOf(name);
  const badge = mark && html("span", { class: `mark ${mark.kind}` }, mark.kind);
  const findings = [
    standingPart(data, name),
    data.tuning ? tuningPart(data.tuning) : null,
    data.sprt ? sprtPart(data.sprt, name) : null,
  ];
  const title = findings.some(Boolean) ? "In rated games" : "";
  const profile = section(
    "player",
    "",
    profileNotes(data, rated, games),
    badge ? html("p", { class: "mark-reason" }, badge, " ", mark.reason) : null,
    ...findings,
    rated ? profilePart(title, ratingFacts(data, rated)) : programsPart(data.ratings, name),
  );
  profile.querySelector("h2")?.append(playerName(name));
  return profile;
}

/**
 * @param {HistoryData} history
 * @param {string} name
 */
function historyLineOf({ lines, others }, name) {
  return [...lines, ...others].find((line) => line.name === name);
}

/**
 * A rating stands until the next month with a game. A single month is drawn across the chart.
 * @param {HistoryData} history
 * @param {string} name
 * @param {MonthlyRating[]} monthly
 */
function monthlyChart(history, name, monthly) {
  const steps = monthly.flatMap((rating, index) => {
    const months = (monthly[index + 1]?.[0] ?? rating[0] + 1) - rating[0];
    return Array.from({ length: months }, (_, later) => ({ month: rating[0] + later, rating }));
  });
  if (steps.length === 1) steps.push(steps[0]);
  const labels = steps.map(({ month }) => history.months[month]);
  const [elo, low, high] = [1, 2, 3].map((part) => steps.map(({ rating }) => rating[part]));
  return historyChart({ ...history, unit: "month", labels }, [{ name, elo }], { low, high });
}

/**
 * The chart of a rated player, or the reason why there is none.
 * @param {ReportData} data
 * @param {string} name
 */
export function ownHistorySection(data, name) {
  if (!showsRatings(data) || !ratedPlayerOf(data, name)) return null;
  const { history } = data;
  const line = historyLineOf(history, name);
  const drawn = line?.monthly?.map(([, elo]) => elo) ?? line?.elo ?? [];
  const passesPeak = drawn.some((elo) => elo !== null && elo > (line?.peak?.elo ?? elo) + 1);
  /** @type {(notes: string[], content: Content) => HTMLElement} */
  const shown = (notes, content) =>
    section("player-history", "History", passesPeak ? [...notes, history.peakRule] : notes, content);
  if (line?.monthly) {
    const notes = ["Each rating rests on all games, later ones too. The band is its 95% interval."];
    if (line.monthly.length === 1) notes.push("All of this player's rated games fall in one month.");
    return shown(notes, monthlyChart(history, name, line.monthly));
  }
  if (!line || line.elo.length === 0) return shown([], html("p", {}, history.omission));
  const chart = historyChart(history, [line]);
  if (chart) return shown(history.notes.slice(0, 1), chart);
  const cause =
    history.labels.length < 2
      ? "All the games fall in one step of the history"
      : "This player's games have no date, or none connects them with the main group";
  return shown([], html("p", {}, `${cause}, so there is no curve to draw.`));
}
