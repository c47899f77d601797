// The sections that any report may have, whatever its sources.

import { indexSection } from "./archive.js";
import { historySection } from "./charts.js";
import { unlessTypingElsewhere } from "./choices.js";
import { factItems, html, section } from "./dom.js";
import { gamesSection } from "./games.js";
import { markedName } from "./links.js";
import { crosstableSection, superioritySection } from "./matrices.js";
import { openingsSection } from "./openings.js";
import { playSection } from "./play.js";
import { ratingsSection, showsRatings } from "./ratings.js";

/** @param {ReportData} data */
function conditionsSection(data) {
  const sheets = data.conditions
    .filter((sheet) => showsRatings(data) || !sheet.isOfRatings)
    .map(({ title, facts, isPlayer }) => {
      const heading = html("h3", {}, isPlayer ? markedName(title) : title);
      return html("div", {}, heading, html("dl", {}, ...factItems(facts)));
    });
  return section("conditions", "Conditions", [], html("div", { class: "halves" }, ...sheets));
}

/** @param {ReportData} data */
export function statisticsSections(data) {
  const hasRatings = showsRatings(data);
  const hasPairings = data.matrix.names.length > 1;
  const hasGames = data.games.list.length > 0;
  /** @type {Record<string, () => Content>} */
  const builders = {
    ratings: () => hasRatings && ratingsSection(data.ratings, data.event?.hasStandings ?? false),
    crosstable: () => hasPairings && crosstableSection(data.matrix, hasGames),
    superiority: () => hasPairings && hasRatings && superioritySection(data.matrix),
    history: () => hasPairings && hasRatings && historySection(data.history),
    openings: () => openingsSection(data.boards),
    play: () => playSection(data.play),
    index: () => indexSection(data.games),
    games: () => hasGames && gamesSection(data),
    conditions: () => conditionsSection(data),
  };
  return Object.entries(builders).map(([id, build]) => unlessTypingElsewhere(id, build));
}
