// The matches of an event, as a bracket, by round or as each player's card. All lead to their games.

import { unlessTypingElsewhere } from "./choices.js";
import { html, section, subsection } from "./dom.js";
import { counted } from "./figures.js";
import { gamesAddress } from "./game_choices.js";
import { describeGame } from "./game_state.js";
import { entrantOf, markedName, playerLink } from "./links.js";
import { groupedBy, sortableTable } from "./table.js";
import { gameLink } from "./viewer.js";

/** @type {WeakMap<ListedGame[], Map<number | undefined, ListedGame[]>>} */
const finishedByMatch = new WeakMap();

/**
 * @param {ReportData} data
 * @param {number | null | undefined} id
 * @returns {ShownGame[]}
 */
function gamesOfMatch({ games: { list }, progress }, id) {
  if (id === null || id === undefined) return [];
  const finished = finishedByMatch.get(list) ?? groupedBy(list, (game) => game.match);
  finishedByMatch.set(list, finished);
  const playing = progress?.playing.filter((game) => game.match === id) ?? [];
  const rest = finished
    .get(id)
    ?.filter(({ number }) => !playing.some((game) => game.number === number));
  return [...(rest ?? []), ...playing].sort((a, b) => a.number - b.number);
}

/**
 * A link to a game, which shows how it went for one of its players.
 * @param {ReportData} data
 * @param {ShownGame} game
 * @param {string} player
 */
function gameChip(data, game, player) {
  const { headline, remarks } = describeGame(data, game);
  const score = "score" in game ? game.score : undefined;
  const hasWon = (score === 1) === (entrantOf(game.first) === entrantOf(player));
  const outcome = score === undefined ? ["unfinished", "•"] : hasWon ? ["won", "1"] : ["lost", "0"];
  const [kind, sign] = score === null ? ["undecided", "–"] : outcome;
  const title = [`Game ${game.number}: ${headline.textContent}.`, ...remarks].join(" ");
  const isRuled = data.event?.rulings[game.number] !== undefined;
  const attributes = { class: `chip ${kind}`, title, "aria-label": title };
  return gameLink(game.number, attributes, isRuled ? `${sign}*` : sign);
}

/**
 * @param {ReportData} data
 * @param {ShownMatch} match
 * @param {string} player
 */
function matchChips(data, { id, players }, player) {
  const games = gamesOfMatch(data, id);
  const href = gamesAddress("games", { pair: players[0], against: players[1] });
  const most = data.event?.isBracket ? 5 : 10;
  const title = `All ${counted(games.length, "game")}`;
  const all =
    games.length > most && html("a", { class: "chip", href, title, "aria-label": title }, "…");
  const shown = all ? games.slice(1 - most) : games;
  return html("span", { class: "chips" }, all, ...shown.map((game) => gameChip(data, game, player)));
}

/**
 * @param {ReportData} data
 * @param {ShownMatch} match
 * @param {Set<string>} names
 */
function matchCard(data, match, names) {
  const { number, players, points, winner, note } = match;
  const sides = players.map((name, side) =>
    html(
      "div",
      { class: name !== "" && name === winner ? "side winner" : "side" },
      names.has(name) ? playerLink(name) : html("span", { class: "faint" }, name || note),
      html("b", {}, `${points?.[side] ?? ""}`),
    ),
  );
  const remarks = [number > 0 && `Match ${number}`, players[1] && note].filter(Boolean).join(": ");
  const caption = html(
    "div",
    { class: "caption" },
    html("span", {}, remarks),
    matchChips(data, match, players[0]),
  );
  return html("div", { class: "match" }, caption, ...sides);
}

/**
 * Each round is a column of the same rows. A match spans the rows of those that lead to it, and the
 * byes of the first round take none, so that a field just over a power of two stays compact.
 * @param {[string, ShownMatch[]][]} rounds
 * @param {(match: ShownMatch) => HTMLElement} cardOf
 */
function bracket(rounds, cardOf) {
  const isBye = (/** @type {ShownMatch} */ match) => match.players[1] === "" && rounds.length > 1;
  const rowsOfPairs = rounds[0][1].map((match) => (isBye(match) ? 0 : 1));
  /** The first row and the number of rows of each match, round by round. */
  const spans = rounds.map(() => /** @type {[number, number][]} */ ([]));
  let rows = 0;
  /** @type {(round: number, index: number) => void} */
  const place = (round, index) => {
    const start = rows;
    if (round > 0) [0, 1].forEach((side) => place(round - 1, 2 * index + side));
    if (rows === start && (round > 0 || rowsOfPairs[index])) ++rows;
    spans[round][index] = [start, rows - start];
  };
  place(rounds.length - 1, 0);
  const middle = (/** @type {number[]} */ [start, span]) => start + span / 2;
  const columns = rounds.map(([title, matches], round) => {
    const slots = matches.map((match, index) => {
      const [start, span] = spans[round][index];
      if (span === 0) return null;
      const next = spans[round + 1]?.[index >> 1];
      const drop = next ? (middle(next) - middle([start, span])) / span : 0;
      const isFed = round > 0 && [0, 1].some((side) => spans[round - 1][2 * index + side][1] > 0);
      const kinds = ["slot", next && (drop < 0 ? "rises" : "falls"), isFed && "fed"];
      const style = `grid-row:${start + 1}/span ${span};--drop:${100 * Math.abs(drop)}%`;
      return html("div", { class: kinds.filter(Boolean).join(" "), style }, cardOf(match));
    });
    return subsection(title, html("div", { class: "matches" }, ...slots));
  });
  // On paper a sheet holds about 80 letters across, and a longer name takes a second line.
  const isLong = (/** @type {string} */ name) =>
    !name.startsWith("(") && name.length * rounds.length > 80;
  const lines = rounds[0][1].some(({ players }) => players.some(isLong)) ? 2 : 1;
  const style = `--rows:${rows};--columns:${rounds.length};--lines:${lines}`;
  return html("div", { class: `bracket scroll${rows > 32 ? " vast" : ""}`, style }, ...columns);
}

/**
 * The rulings that the marked chips of some matches stand for.
 * @param {ReportData} data
 * @param {ShownMatch[]} matches
 */
function rulingNotes(data, matches) {
  const games = matches.flatMap(({ id }) => gamesOfMatch(data, id));
  return games.flatMap(({ number }) => {
    const grounds = data.event?.rulings[number];
    return grounds === undefined ? [] : [`* Game ${number} was overruled (${grounds}).`];
  });
}

/** @param {string} whose */
function chipKey(whose = "the player who is named first") {
  return html(
    "p",
    { class: "notes screen-only" },
    `Each square leads to a game, and has the result of ${whose}.`,
  );
}

/**
 * @param {ReportData} data
 * @param {EventData} event
 */
function roundsSection(data, { names, roundsTitle, isBracket, matches }) {
  const known = new Set(names);
  const cardOf = (/** @type {ShownMatch} */ match) => matchCard(data, match, known);
  const rounds = [...groupedBy(matches, (match) => match.round)];
  const notes = rulingNotes(data, matches);
  if (isBracket) return section("rounds", roundsTitle, notes, bracket(rounds, cardOf), chipKey());
  const parts = rounds.map(([title, own]) =>
    subsection(title, html("div", { class: "matches" }, ...own.map(cardOf))),
  );
  return section("rounds", roundsTitle, notes, ...parts, chipKey());
}

/**
 * A row for each player, with its opponent and its games in each round.
 * @param {ReportData} data
 * @param {EventData} event
 */
function cardsSection(data, { names, matches }) {
  /** @type {Column<string>[]} */
  const rounds = [...groupedBy(matches, (match) => match.round)].map(([heading, own]) => {
    const byPlayer = new Map(own.flatMap((match) => match.players.map((name) => [name, match])));
    /** @param {string} name */
    const cell = (name) => {
      const match = byPlayer.get(name);
      const opponent = match?.players.find((other) => other !== name);
      if (!match || !opponent) return html("span", { class: "faint" }, match?.note ?? "");
      return html("div", { class: "meeting" }, matchChips(data, match, name), playerLink(opponent));
    };
    return { heading, cell };
  });
  const columns = [{ heading: "Player", kind: "strong", cell: playerLink }, ...rounds];
  const table = sortableTable("cards", columns, names, { pageSize: 32, keyOf: (name) => name });
  return section("cards", "Cards", rulingNotes(data, matches), table, chipKey("the row's player"));
}

/**
 * A game on a line, for the rounds that only the records know of.
 * @param {ReportData} data
 * @param {ListedGame} game
 */
function resultLine(data, game) {
  const sides = [game.first, game.second].map((name) => markedName(name));
  const chips = [game.first, game.second].map((name) => gameChip(data, game, name));
  return html(
    "div",
    { class: "result-line" },
    sides[0],
    html("span", { class: "chips" }, ...chips),
    sides[1],
  );
}

/**
 * The matches that the format does not list, such as those of a league. If their games were entered
 * with rounds of their own, they go by those too.
 * @param {ReportData} data
 * @param {EventData} event
 */
function resultsSection(data, { names, matches, otherMatches, hasBeenRun }) {
  const known = new Set(names);
  const cards = otherMatches.map((match) => matchCard(data, match, known));
  const listed = new Set(matches.map(({ id }) => id));
  const games = hasBeenRun ? [] : data.games.list.filter(({ match }) => !listed.has(match ?? -1));
  const rounds = [...groupedBy(games, (game) => game.round ?? "")].sort(([a], [b]) =>
    a.localeCompare(b, "en", { numeric: true }),
  );
  const byRound = rounds.length < 2 ? [] : rounds;
  const parts = byRound.map(([round, own]) =>
    subsection(
      /^\d/.test(round) ? `Round ${round}` : round || "No round",
      html("div", {}, ...own.map((game) => resultLine(data, game))),
    ),
  );
  const notes = rulingNotes(data, otherMatches);
  return section(
    "results",
    "Results",
    notes,
    html("div", { class: "matches" }, ...cards),
    html("div", { class: "own-rounds" }, ...parts),
    chipKey(),
  );
}

/**
 * @param {ReportData} data
 * @param {EventData} event
 */
export function matchSections(data, event) {
  const { matches, otherMatches, isBracket, hasRounds, hasAllMatches } = event;
  const hasResults = hasAllMatches && otherMatches.length > 0 && otherMatches.length <= 66;
  /** @type {Record<string, () => Content>} */
  const builders = {
    rounds: () => matches.length > 0 && roundsSection(data, event),
    cards: () => hasRounds && !isBracket && matches.length > 0 && cardsSection(data, event),
    results: () => hasResults && resultsSection(data, event),
  };
  return Object.entries(builders).map(([id, build]) => unlessTypingElsewhere(id, build));
}
