// The sections that any report may have, whatever its sources.

import { historySection } from "./charts.js";
import { factItems, html, section } from "./dom.js";
import { gamesSection, showPairing } from "./games.js";
import { crosstableSection, superioritySection } from "./matrices.js";
import { openingsSection } from "./openings.js";
import { playSection } from "./play.js";
import { ratingsSection } from "./ratings.js";

/** @param {ReportData["conditions"]} conditions */
function conditionsSection(conditions) {
  const sheets = conditions.map(({ title, facts }) =>
    html("div", {}, html("h3", {}, title), html("dl", {}, ...factItems(facts))),
  );
  return section("conditions", "Conditions", [], html("div", { class: "halves" }, ...sheets));
}

/** @param {ReportData} data */
export function statisticsSections(data) {
  const hasRatings = !data.sprt?.replacesRatings && !data.tuning;
  const hasPairings = data.matrix.names.length > 1;
  return [
    hasRatings && ratingsSection(data.ratings, data.event?.hasStandings ?? false),
    hasPairings && crosstableSection(data.matrix, showPairing),
    hasPairings && hasRatings && superioritySection(data.matrix),
    hasPairings && hasRatings && historySection(data.history),
    openingsSection(data.boards),
    playSection(data.play),
    data.games.list.length > 0 && gamesSection(data.games),
    conditionsSection(data.conditions),
  ];
}
