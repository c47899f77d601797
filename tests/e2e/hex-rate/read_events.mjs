// Reads the reports that event_test.cpp wrote into the working folder, as a spectator would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { withBrowser } from "./browser.mjs";

const [longName, chineseName] = process.argv.slice(2);
const jsonOf = (tool, ...words) => JSON.parse(execFileSync(tool, [...words, "--format", "json"]));
const statusOf = (event) => jsonOf("hex-tourney", "status", `${event}.db`);
const isViewerOpen = () => document.querySelector("#viewer")?.open ?? false;
const factsOf = async (browser, part) => {
  const values = await browser.texts(`${part} .facts dd`);
  const labels = await browser.texts(`${part} .facts dt`);
  return Object.fromEntries(labels.map((label, index) => [label, values[index]]));
};

async function theChampionAndStandingsAreThoseOfStatus(browser) {
  const tieBreaks = { knockout: "Wins", swiss: "Buchholz", tied: "Head-to-head" };
  for (const [event, tieBreak] of Object.entries(tieBreaks)) {
    await browser.open(`${event}.html`);
    assert.deepEqual(await browser.texts(".champion .name"), statusOf(event).champions);
    const rows = await browser.rows("#standings tr");
    assert.ok(rows[0].includes(tieBreak), `${rows[0]}`);
    const printed = `${execFileSync("hex-tourney", ["status", `${event}.db`])}`.replace(/ +/g, " ");
    const table = rows.map((cells) => cells.filter(Boolean).join(" ")).join("\n");
    assert.ok(printed.replace(/^ | $/gm, "").includes(table), `${table}\n${printed}`);
  }
}

async function showsTheBracketAndTheRounds(browser) {
  await browser.open("knockout.html");
  assert.equal((await browser.texts(".bracket > div")).length, 3);
  assert.deepEqual(
    await browser.texts(".bracket > div:last-child .winner .name"),
    statusOf("knockout").champions,
  );
  await browser.open("swiss.html");
  assert.deepEqual(await browser.texts("#rounds h3"), ["Round 1", "Round 2", "Round 3"]);
  const names = statusOf("swiss").standings.map((line) => line.name);
  for (const round of [1, 2, 3]) {
    const paired = await browser.texts(`#rounds > div:nth-of-type(${round}) .match .name`);
    assert.deepEqual(paired.sort(), names.sort());
  }
}

const shownGame = async (browser) =>
  Number(/^Game (\d+)/.exec(await browser.texts("#viewer .top b"))[1]);

async function everyGameCanBeReachedFromItsMatch(browser) {
  const parts = { knockout: ["#rounds"], swiss: ["#rounds", "#cards"], league: ["#results"] };
  for (const [event, sections] of Object.entries(parts)) {
    await browser.open(`${event}.html`);
    const games = jsonOf("hex-tourney", "games", `${event}.db`);
    for (const part of sections) {
      const linked = await browser.run(
        (one) =>
          [...document.querySelectorAll(`${one} .chip`)].map((chip) => ({
            game: Number(/game=(\d+)/.exec(chip.hash)?.[1]),
            names: [...chip.closest(".match, .meeting").querySelectorAll(".name")].map(
              (e) => e.textContent,
            ),
          })),
        part,
      );
      const numbers = new Set(linked.map(({ game }) => game));
      // A long match leads to the list of its games.
      assert.ok(numbers.has(NaN) || numbers.size === games.length, `${event} ${part}`);
      for (const { game, names } of linked.filter((one) => one.game)) {
        const { first, second } = games.find((one) => one.game === game);
        assert.ok(
          names.every((name) => name === first || name === second),
          `${event} ${game}`,
        );
      }
      await browser.click(`${part} .chip[href^="#game="]`);
      assert.equal(await shownGame(browser), linked.find((one) => one.game).game);
      await browser.press("Escape");
      await browser.until(() => location.hash === "");
    }
  }
}

async function theViewerListsTheMovesAndLeadsToTheNextGame(browser) {
  await browser.open("league.html#games&search=anna&game=1");
  const moves = await browser.texts("#viewer .move-list button");
  assert.deepEqual(await browser.texts("#viewer output"), [
    `Move ${moves.length} of ${moves.length}: ${moves.at(-1)}`,
  ]);
  await browser.click("#viewer .move-list li:first-child button");
  assert.deepEqual(await browser.texts("#viewer [aria-current]"), [moves[0]]);
  assert.equal((await browser.texts("#viewer .stone")).length, 1);
  const players = await browser.texts("#viewer .seat .name");
  await browser.click("#next-game");
  assert.ok((await shownGame(browser)) > 1);
  assert.deepEqual(await browser.texts("#viewer .seat .name"), players.reverse());
  await browser.click("#previous-game");
  assert.equal(await shownGame(browser), 1);
  await browser.click("#close-viewer");
  assert.equal(await browser.run(() => location.hash), "#games&search=anna");
}

async function anEndedEventOpensWithItsPodium(browser) {
  await browser.open("swiss.html", { width: 1280, height: 800 });
  const top = statusOf("swiss").standings.filter(({ rank }) => rank <= 3);
  assert.deepEqual(
    await browser.texts(".podium .name"),
    top.map(({ name }) => name),
  );
  assert.ok(
    await browser.run(() => document.querySelector(".podium").getBoundingClientRect().bottom < 800),
  );
  assert.match((await browser.texts("#about"))[0], /^Swiss · 5×5 · 5 players · .*\d{4}$/);
}

async function onlyAContestHasAChampion(browser) {
  for (const event of ["marking", "tune", "sprt"]) {
    for (const place of ["", `#player=${encodeURIComponent(statusOf(event).standings[0].name)}`]) {
      await browser.open(`${event}.html${place}`);
      assert.doesNotMatch((await browser.texts("header, main")).join(), /champion/i, event + place);
    }
  }
  await browser.open("marking.html");
  assert.match((await browser.texts(".podium .place-1"))[0], /^Best mark/);
}

async function anEnteredEventHasItsOwnDatesAndNoRun(browser) {
  await browser.open("entered.html");
  assert.match((await browser.texts("#about"))[0], /1\s?–\s?2 Jul 2017$/);
  assert.deepEqual(await browser.texts("#live .badge"), ["Results so far"]);
  assert.deepEqual(await browser.texts(".featured .outcome"), ["c won"]);
  assert.deepEqual(await browser.texts("#results h3"), ["Round 1", "Round 2"]);
  await browser.click("#results .result-line .chip");
  assert.deepEqual(await browser.texts("#viewer .top p"), ["Game 1: a won", "Round 1 · 2017-07-01"]);
}

/** The window has the size of the printed part of a sheet. */
async function aBracketOf40FitsASheet(browser) {
  const sheet = { width: 710, height: 980, media: "print" };
  await browser.open("forty.html", sheet);
  assert.equal(new Set(await browser.texts(".bracket .name")).size, 40);
  assert.equal((await browser.texts(".bracket .winner")).length, 39);
  const [part, ...cards] = await browser.run(() =>
    [...document.querySelectorAll("#rounds, .bracket .match, .bracket .name")].map((e) =>
      e.getBoundingClientRect().toJSON(),
    ),
  );
  assert.ok(part.height < sheet.height, `${part.height}`);
  assert.ok(cards.every(({ left, right, width }) => left >= 0 && right <= sheet.width && width > 0));
}

async function plotsASweepAndATuning(browser) {
  await browser.open("sweep.html");
  assert.deepEqual(await browser.texts("#series .x"), ["0.7", "0.2", "0.05"]);
  const points = await browser.texts("#series .point title");
  assert.deepEqual(
    points.map((text) => /^v=([\d.]+): .* Elo \(\S+ to \S+\)$/.exec(text)?.[1]),
    ["0.05", "0.2", "0.7"],
  );
  await browser.open("tune.html");
  const { c, d } = statusOf("tune").tune.best;
  assert.deepEqual(await browser.texts("#tuning h3"), [`c = ${c}`, `d = ${d}`]);
  assert.match((await browser.texts("#tuning .headline"))[0], /^Gain .* 10 pairs/);
  assert.deepEqual(await browser.texts("#standings, #ratings"), []);
}

async function aPlayerHasAPage(browser) {
  await browser.open("league.html");
  await browser.click("#standings a[href='#player=ann']");
  await browser.untilText("#player h2", /^ann$/);
  const parts = ["ann", "History", "Opponents", "Boards", "Openings", "Swaps", "Faults", "Games"];
  assert.deepEqual(await browser.texts("main h2"), parts);
  assert.deepEqual(await browser.texts("#player-faults > p"), ["Games lost by crash: 24."]);
  assert.equal((await browser.rows("#player-opponents tbody tr")).length, 4);
  await browser.back();
  await browser.untilText("main h2", /Standings/);
  await browser.type("#games input", "ann");
  const found = await browser.rows("#games tbody tr");
  assert.ok(found.length === 20 && found.every((cells) => cells.includes("ann")));
}

async function linksOpenWhereTheyPointAndBackClosesTheViewer(browser) {
  await browser.open(`league.html#player=${encodeURIComponent(chineseName)}`);
  assert.deepEqual(await browser.texts("#player h2"), [chineseName]);
  await browser.click("#player-games tbody button");
  await browser.press("Home");
  await browser.press("ArrowRight");
  const shown = await browser.texts("#viewer p, #viewer output");
  const link = await browser.run(() => location.hash);
  await browser.back();
  await browser.until(() => !document.querySelector("#viewer").open);
  await browser.open(`league.html${link}`);
  assert.deepEqual(await browser.texts("#viewer p, #viewer output"), shown);
  assert.match(shown.at(-1), /^Move 1 of/);
}

async function gamesKeepTheirNumbers(browser) {
  await browser.open("league.html", { media: "print" });
  const rows = await browser.rows("#games tbody tr");
  assert.deepEqual(
    rows.map((cells) => cells.slice(0, 3)),
    jsonOf("hex-tourney", "games", "league.db").map((game) => [
      `${game.game}`,
      game.first,
      game.second,
    ]),
  );
  assert.equal(rows[1][3], "undecided");
}

async function anSprtHasOneLeadAndAStopMark(browser) {
  await browser.open("sprt.html");
  const test = jsonOf("hex-rate", "sprt", "sprt.db");
  const facts = await factsOf(browser, "#sprt");
  assert.match((await browser.texts("#sprt .headline")).join(), /^H1 accepted/);
  assert.equal(facts["Log-likelihood ratio"], test.llr.toFixed(2));
  assert.equal(facts["Stopped after"], `${test.pairs} pairs`);
  assert.equal((await browser.texts("#sprt .stop, #sprt .dot")).length, 2);
  assert.deepEqual(await browser.texts("#sprt .verdict.passed strong"), ["Passed"]);
  const colour = await browser.run(
    () => getComputedStyle(document.querySelector(".verdict strong")).color,
  );
  const [red, green] = colour.match(/\d+/g).map(Number);
  assert.ok(green > 2 * red, colour);
  assert.ok("Lead of greedy" in facts);
  assert.deepEqual(await browser.texts("#ratings, #superiority, #history"), []);
}

async function aPlayersReportKeepsThePoolsRatings(browser) {
  await browser.open("league.html#player=anna");
  const facts = await factsOf(browser, "#player");
  await browser.open("league.html");
  const ratings = await browser.rows("#ratings tr");
  await browser.open("anna.html");
  assert.deepEqual(await factsOf(browser, "#player"), facts);
  await browser.click("nav a");
  await browser.untilText("main h2", /Ratings/);
  assert.deepEqual(await browser.rows("#ratings tr"), ratings);
}

async function namesAreWholeAndUpright(browser) {
  for (const page of ["league.html", "league.html#player=ann", "knockout.html", "swiss.html"]) {
    for (const width of [360, 1200]) {
      await browser.open(page, { width });
      assert.ok((await browser.texts("main .name")).includes(longName));
      const spoilt = await browser.run(() =>
        [...document.querySelectorAll("main .name, thead th, thead th *")]
          .filter((element) => {
            const { writingMode, transform, rotate, display } = getComputedStyle(element);
            const isTurned = writingMode !== "horizontal-tb" || rotate !== "none";
            const isCut = display !== "inline" && element.scrollWidth > element.clientWidth + 1;
            return element.closest(".axis") === null && (isTurned || isCut || transform !== "none");
          })
          .map((element) => element.outerHTML),
      );
      assert.deepEqual(spoilt, [], page);
      assert.ok(await browser.run(() => document.documentElement.scrollWidth <= innerWidth), page);
      const tooWide = await browser.run(() =>
        [...document.querySelectorAll(".game-table .scroll")].some(
          (table) => table.scrollWidth > table.clientWidth,
        ),
      );
      assert.ok(!tooWide, `${page} at ${width}`);
    }
  }
}

async function printsAllRowsAndSections(browser) {
  await browser.open("league.html");
  const sections = await browser.texts("main h2");
  assert.equal((await browser.rows("#games tbody tr")).length, 20);
  await browser.run(() =>
    addEventListener("beforeprint", () => {
      window.printedRows = document.querySelectorAll("#games tbody tr").length;
    }),
  );
  await browser.pdf();
  assert.equal(await browser.run(() => window.printedRows), 60);
  await browser.open("league.html", { media: "print" });
  const visible = await browser.run(() =>
    [...document.querySelectorAll("main h2")].filter((e) => e.offsetHeight).map((e) => e.innerText),
  );
  assert.deepEqual(visible, sections);
  assert.equal((await browser.texts("#openings figure")).length, 3);
}

async function offersOverruledGames(browser) {
  const links = [];
  for (const game of [2, 3, 4]) {
    await browser.open(`league.html#game=${game}`);
    assert.match((await browser.texts("#viewer p")).join(), /\(a cat\)/);
    links.push(await browser.run(() => document.querySelector("#viewer a[target]").href));
  }
  writeFileSync("overruled.url", links.join("\n"));
}

async function worksByKeyboard(browser) {
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 300; ++presses) {
      await browser.press("Tab");
      if (await browser.run((one) => document.activeElement.matches(one), selector)) return;
    }
    assert.fail(`Tab never reaches ${selector}`);
  };
  await browser.open("knockout.html");
  await tabTo("#rounds a.player");
  await browser.press("Enter");
  await browser.untilText("main h2", /Opponents/);
  await tabTo("#player-games tbody button");
  await browser.press("Enter");
  assert.ok(await browser.run(isViewerOpen));
  await browser.press("Escape");
  await browser.until(() => document.activeElement.matches("#player-games tbody button"));
  assert.ok(!(await browser.run(isViewerOpen)));
}

await withBrowser(async (browser) => {
  await theChampionAndStandingsAreThoseOfStatus(browser);
  await showsTheBracketAndTheRounds(browser);
  await everyGameCanBeReachedFromItsMatch(browser);
  await theViewerListsTheMovesAndLeadsToTheNextGame(browser);
  await anEndedEventOpensWithItsPodium(browser);
  await onlyAContestHasAChampion(browser);
  await anEnteredEventHasItsOwnDatesAndNoRun(browser);
  await aBracketOf40FitsASheet(browser);
  await anSprtHasOneLeadAndAStopMark(browser);
  await offersOverruledGames(browser);
  // The rest would double Firefox's time.
  if (browser.name === "firefox") return;
  await plotsASweepAndATuning(browser);
  await aPlayerHasAPage(browser);
  await linksOpenWhereTheyPointAndBackClosesTheViewer(browser);
  await gamesKeepTheirNumbers(browser);
  await aPlayersReportKeepsThePoolsRatings(browser);
  await namesAreWholeAndUpright(browser);
  await printsAllRowsAndSections(browser);
  await worksByKeyboard(browser);
});
