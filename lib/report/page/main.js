import { historySection, sprtSection } from "./charts.js";
import { html, section } from "./dom.js";
import { errorsInMargin, percent, spell } from "./figures.js";
import { GameList } from "./games.js";
import { crosstableSection, superioritySection } from "./matrices.js";
import { openingsSection } from "./openings.js";
import { playSection } from "./play.js";
import { ratingsSection } from "./ratings.js";

/** @param {[string, string][]} facts */
function factItems(facts) {
  return facts.map(([key, value]) => html("div", {}, html("dt", {}, key), html("dd", {}, value)));
}

/** @param {ReportData} data */
function summaryItems({ ratings, play }) {
  /** @type {[string, string][]} */
  const facts = [
    ["Games", spell(ratings.games)],
    ["Players", spell(ratings.rated)],
  ];
  if (ratings.advantage !== null) {
    const margin = spell(errorsInMargin * ratings.advantageSe);
    facts.push(["First-seat advantage", `${spell(ratings.advantage)} ± ${margin} Elo`]);
  }
  if (play.swapChances > 0) facts.push(["Swapped", percent(play.swaps / play.swapChances)]);
  return factItems(facts);
}

/** @param {ReportData["conditions"]} conditions */
function conditionsSection(conditions) {
  const sheets = conditions.map(({ title, facts }) =>
    html("div", {}, html("h3", {}, title), html("dl", {}, ...factItems(facts))),
  );
  return section("conditions", "Conditions", [], html("div", { class: "halves" }, ...sheets));
}

/** @param {ReportData} data */
function sectionsOf(data) {
  const games = new GameList(data.games);
  const hasPairings = data.matrix.names.length > 1;
  return [
    ratingsSection(data.ratings),
    data.sprt && sprtSection(data.sprt),
    hasPairings && crosstableSection(data.matrix, (a, b) => games.showPairing(a, b)),
    hasPairings && superioritySection(data.matrix),
    hasPairings && historySection(data.history),
    openingsSection(data.boards),
    playSection(data.play),
    data.ratings.games > 0 && games.element,
    conditionsSection(data.conditions),
  ].flatMap((part) => (part ? [part] : []));
}

/** @type {ReportData} */
const reportData = JSON.parse(document.querySelector("#data")?.textContent ?? "");
const reportSections = sectionsOf(reportData);
const sectionLinks = reportSections.map((part) =>
  html("a", { href: `#${part.id}` }, part.querySelector("h2")?.textContent ?? ""),
);
document.querySelector("#summary")?.append(...summaryItems(reportData));
document.querySelector("nav")?.append(...sectionLinks);
document.querySelector("main")?.append(...reportSections);
