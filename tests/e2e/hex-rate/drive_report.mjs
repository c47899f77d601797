// Uses the pages that report_test.cpp wrote into the working folder, as a reader would.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";

import { withBrowser } from "./browser.mjs";

const hostile = process.argv[2];
let browser;
const ratedNames = () => browser.texts("#ratings tbody .name");
const stones = () =>
  browser.run(() =>
    [...document.querySelectorAll("#viewer .stone")].map(
      (stone) => `${stone.classList[1]} ${stone.dataset.cell}`,
    ),
  );

async function namesStayText() {
  assert.deepEqual(await ratedNames(), ["cy", hostile, "ada"]);
  assert.deepEqual(await browser.texts("h1"), [hostile]);
  assert.equal(await browser.run(() => document.querySelectorAll("img, script").length), 2);
}

async function sortsByAHeading() {
  await browser.click("#ratings th:nth-child(2) button");
  assert.deepEqual(await ratedNames(), [hostile, "ada", "cy"]);
  await browser.click("#ratings th:nth-child(2) button");
  assert.deepEqual(await ratedNames(), ["cy", "ada", hostile]);
  await browser.click("#ratings th:nth-child(3) button");
  assert.deepEqual(await ratedNames(), ["cy", hostile, "ada"]);
}

async function aCrosstableCellFiltersTheGames() {
  assert.equal((await browser.texts("#games tbody tr")).length, 8);
  const cell = "#crosstable tbody tr:nth-child(2) td:nth-of-type(3) button";
  assert.deepEqual(await browser.texts(cell), ["2–1"]);
  await browser.click(cell);
  assert.deepEqual(await browser.texts("#games tbody td:first-child"), ["1", "2", "3"]);
}

async function stepsThroughASwappedGame() {
  await browser.click("#games tbody button");
  assert.deepEqual(await browser.texts("#viewer output"), ["Move 6 of 6: c2"]);
  assert.equal((await browser.texts("#viewer .chain, #viewer .last")).length, 3);
  await browser.press("Home");
  assert.deepEqual(await stones(), []);
  await browser.press("ArrowRight");
  assert.deepEqual(await stones(), ["black b1"]);
  await browser.press("ArrowRight");
  assert.deepEqual(await stones(), ["white a2"]);
  await browser.press("End");
  await browser.press("ArrowLeft");
  assert.deepEqual(await stones(), ["black a1", "black b1", "white a2", "white b2"]);

  const [sgf, link] = await browser.run(() =>
    [...document.querySelectorAll("#viewer a")].map((anchor) => anchor.href),
  );
  writeFileSync("offered.sgf", decodeURIComponent(sgf.slice(sgf.indexOf(",") + 1)));
  writeFileSync("offered.url", link);
  await browser.press("Escape");
  assert.deepEqual(await browser.texts("#viewer[open]"), []);
}

async function mapsTheFirstMoves() {
  const cells = await browser.texts("#openings svg title");
  assert.deepEqual(cells, [
    "b1: 1 game, 0% won by the opener, 100% swapped",
    "b2: 7 games, 71% won by the opener, 0% swapped",
    "b3: 1 game, 0% won by the opener, 100% swapped",
  ]);
}

async function fitsAPhoneInTheDarkAndPaperInTheLight() {
  const background = () => browser.run(() => getComputedStyle(document.body).backgroundColor);
  await browser.open("small.html", { width: 360, scheme: "dark" });
  assert.ok(await browser.run(() => document.documentElement.scrollWidth <= innerWidth));
  assert.match((await browser.texts("#ratings tbody td:nth-child(4)"))[0], /^\S+ to \S+$/);
  assert.equal(await background(), "rgb(15, 19, 26)");
  await browser.open("small.html", { scheme: "dark", media: "print" });
  assert.equal(await background(), "rgb(255, 255, 255)");
}

async function aLargePoolSaysWhatItLeavesOut() {
  await browser.open("large.html");
  assert.equal((await ratedNames()).length, 30);
  assert.ok((await browser.run(() => document.querySelectorAll("*").length)) < 5000);
  const notes = (await browser.texts(".notes li")).join("\n");
  assert.match(notes, /24 players with the most games, of 1,000/);
  assert.match(notes, /Lists the last [\d,]+ games of 100,000/);
  await browser.type("#ratings input", "P999");
  assert.deepEqual(await ratedNames(), ["p999"]);
}

async function aTournamentShowsItsTestAndConditions() {
  await browser.open("sprt.html");
  assert.match(
    (await browser.texts("#sprt p")).join(),
    /H1 accepted after \d+ pairs: greedy leads/,
  );
  assert.match((await browser.texts("#conditions dd")).join(), /\b[0-9a-f]{64}\b/);
  assert.ok((await browser.texts("#play th")).includes("Mean move"));
}

await withBrowser(async (started) => {
  browser = started;
  await browser.open("small.html");
  await namesStayText();
  await sortsByAHeading();
  await aCrosstableCellFiltersTheGames();
  await stepsThroughASwappedGame();
  await mapsTheFirstMoves();
  await fitsAPhoneInTheDarkAndPaperInTheLight();
  await aLargePoolSaysWhatItLeavesOut();
  await aTournamentShowsItsTestAndConditions();
  assert.deepEqual(
    browser.requests.filter((url) => !/^(file|data|about):/.test(url)),
    [],
  );
});
