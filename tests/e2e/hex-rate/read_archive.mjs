// Searches, shares and prints the archives that readers_test.cpp wrote into the working folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { withBrowser } from "./browser.mjs";
import { assertPlainWords, profileFacts, visibleText, visitPlayer } from "./plain_words.mjs";

const rated = (...words) => JSON.parse(execFileSync("hex-rate", [...words, "--format", "json"]));
const hashOf = (browser) => browser.run(() => location.hash);
const statementOf = (browser, id) => visibleText(browser, `#${id} .narrowed span`);
const untilAllShown = (browser) => browser.until(() => !document.querySelector(".narrowed"));
const isInView = (id) => {
  const { top, bottom } = document.getElementById(id).getBoundingClientRect();
  return top < innerHeight && bottom > 0;
};

/** Whoever gets the link sees the same rows and the same statement, also on paper. */
async function assertShared(browser, page, id, statement) {
  assert.equal(await statementOf(browser, id), statement);
  const count = Number(/\d+/.exec(statement)[0]);
  const firstCells = () => browser.texts(`#${id} tbody td:first-child`);
  const shown = await firstCells();
  await browser.open(page + (await hashOf(browser)), { media: "print" });
  assert.equal(await statementOf(browser, id), statement);
  assert.equal((await firstCells()).length, count);
  assert.deepEqual((await firstCells()).slice(0, shown.length), shown);
}

async function aCrosstableCellIsAStepInTheAddress(browser) {
  await browser.open("cups.html");
  const cell = "#crosstable button[title^='Bo & Co'][title$='e=mc#2']";
  const statement = "Showing 8 of 120 games: Bo & Co against e=mc#2.";
  await browser.click(cell);
  assert.equal(await statementOf(browser, "games"), statement);
  await browser.back();
  await untilAllShown(browser);
  await browser.until(isInView, "crosstable");

  await browser.click(cell);
  await browser.click("#games tbody button");
  await browser.press("Escape");
  await browser.until(() => !location.hash.includes("game="));
  await browser.click("#games tbody a.player");
  await browser.untilText("main h2", /Opponents/);
  await browser.back();
  await browser.untilText("#games .narrowed", /8 of 120/);
  await browser.click("nav a[href='#games']");
  const hash = await hashOf(browser);
  await assertShared(browser, "cups.html", "games", statement);

  await browser.open(`cups.html${hash}`);
  await browser.until(isInView, "games");
  assert.deepEqual(await browser.texts(`${cell}[aria-current]`), await browser.texts(cell));
  await browser.click("#games .narrowed button");
  await untilAllShown(browser);
}

async function aReportOfOnePlayerCanBeNarrowed(browser) {
  await browser.open("ann.html");
  await browser.click("#player-games .event-name a");
  assert.match(await statementOf(browser, "games"), /^Showing 3 of 40 games: of the event “Cup 1”/);
}

async function aSearchIsOneStepAndRedrawsOnlyItsSection(browser) {
  await browser.open("cups.html");
  await browser.run(() => {
    const create = document.createElement.bind(document);
    window.made = [];
    document.createElement = (tag) => (window.made.push(tag), create(tag));
  });
  await browser.type("#games input", "ann");
  const made = await browser.run(() => window.made);
  assert.equal(made.filter((tag) => tag === "section").length, "ann".length);
  assert.equal(await statementOf(browser, "games"), "Showing 40 of 120 games: found by “ann”.");
  await browser.back();
  await untilAllShown(browser);
  assert.equal(await browser.run(() => document.querySelector("#games input").value), "");

  await browser.type("#games input", "cup 1");
  await browser.click("#games th:first-child button");
  assert.equal((await browser.rows("#games tbody tr"))[0][0], "8");
  await assertShared(browser, "cups.html", "games", "Showing 8 of 120 games: found by “cup 1”.");
}

async function aMenuIsInTheAddress(browser) {
  const label = () => document.querySelector("#openings svg").getAttribute("aria-label");
  await browser.open("cups.html#openings&map=5x5");
  await browser.page.select("#openings select:last-child", "Games");
  assert.equal(await hashOf(browser), "#openings&map=5x5&measure=games");
  assert.equal(await browser.run(label), "Games, by first move on 5x5");
  await browser.back();
  await browser.until(() => document.querySelector("#openings select:last-child").selectedIndex === 0);
}

async function theIndexLeadsToYearsAndEvents(browser) {
  await browser.open("cups.html", { width: 390 });
  await assertPlainWords(browser);
  const years = await browser.texts("#index .years a");
  assert.deepEqual([years[0], ...years.slice(-2)], ["20018 games", "20153 games", "No date5 games"]);
  await browser.click("#index .years a:nth-child(2)");
  assert.equal(await statementOf(browser, "games"), "Showing 8 of 120 games: played in 2002.");
  assert.deepEqual(await browser.rows("#index tbody tr"), [
    ["Cup 2", "2002-03-01 to 2002-03-08", "6", "8"],
  ]);
  await browser.click("#index .years a[aria-current]");
  await untilAllShown(browser);

  await browser.type("#index input", "up 3");
  assert.equal(await statementOf(browser, "index"), "Showing 1 of 16 events: named like “up 3”.");
  await browser.click("#index tbody a");
  assert.match(await visibleText(browser, "#games tbody tr"), /^17 .* 2003-03-01 Cup 3 1\b/);
  assert.ok(await browser.run(() => document.documentElement.scrollWidth <= innerWidth));
  await assertShared(browser, "cups.html", "games", "Showing 8 of 120 games: of the event “Cup 3”.");
}

async function theRatingsFiltersAreStated(browser, players) {
  await browser.open("people.html");
  await assertPlainWords(browser);
  await browser.type("#ratings input[type=search]", "1");
  await browser.type("#ratings input[type=number]", "20");
  const { length } = players.filter(({ name, games }) => name.includes("1") && games >= 20);
  const choices = "found by “1”; with at least 20 games";
  const statement = `Showing ${length} of ${players.length} players: ${choices}.`;
  assert.equal(await statementOf(browser, "ratings"), statement);
  await browser.open(`people.html${await hashOf(browser)}`);
  assert.equal(await statementOf(browser, "ratings"), statement);
}

async function everyoneHasAHistoryAndAPeak(browser, players) {
  const lacking = await browser.run(() => {
    const { ratings, history } = JSON.parse(document.getElementById("data").textContent);
    const lines = [...history.lines, ...history.others].filter((one) => one.peak && one.monthly);
    return ratings.players.length - lines.length;
  });
  assert.equal(lacking, 0);
  const byGames = [...players].sort((a, b) => b.games - a.games).map((player) => player.name);
  for (const name of [byGames[0], byGames[550], "once"]) {
    const { peak } = rated("player", name, "people.csv", "--model", "history");
    await visitPlayer(browser, name);
    const fact = (await profileFacts(browser)).find((one) => one.startsWith("Peak"));
    const [, elo] = /^Peak: (\S+) Elo in \d{4}-\d\d$/.exec(fact.replace("−", "-").replace(",", ""));
    assert.ok(Math.abs(elo - peak.elo) <= 0.5, `${fact} for ${peak.elo}`);
    assert.equal((await browser.texts("#player-history polyline")).length, 2);
  }
  await visitPlayer(browser, "never");
  assert.match(await visibleText(browser, "#player"), /No game is rated under this name/);
}

async function aLimitIsExplained(browser) {
  await browser.open("crowd.html");
  const [drawn, cut] = await browser.run(() => {
    const { others } = JSON.parse(document.getElementById("data").textContent).history;
    return [true, false].map((has) => others.find((one) => one.elo.length > 0 === has).name);
  });
  await visitPlayer(browser, drawn);
  assert.equal((await browser.texts("#player-history polyline")).length, 1);
  await visitPlayer(browser, cut);
  assert.match((await profileFacts(browser)).join(), /Peak: \S+ Elo/);
  assert.match(await visibleText(browser, "#player-history"), /only the [\d,]+ players with the most/);
  await assertPlainWords(browser);

  await browser.open("options.html");
  await assertPlainWords(browser);
  await visitPlayer(browser, "ann");
  assert.match(await visibleText(browser, "#player"), /not in the rating list.*fewer than 41 games/);
}

await withBrowser(async (browser) => {
  await aCrosstableCellIsAStepInTheAddress(browser);
  await aReportOfOnePlayerCanBeNarrowed(browser);
  await aSearchIsOneStepAndRedrawsOnlyItsSection(browser);
  await aMenuIsInTheAddress(browser);
  await theIndexLeadsToYearsAndEvents(browser);
  const { players } = rated("table", "people.csv", "--model", "history");
  await theRatingsFiltersAreStated(browser, players);
  await everyoneHasAHistoryAndAPeak(browser, players);
  await aLimitIsExplained(browser);
});
