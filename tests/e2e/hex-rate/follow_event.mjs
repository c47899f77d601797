// Plays the knockout of event_test.cpp a move at a time, and follows it in one open page.
// The argument says where the page comes from: "served", "file", or "hosted" for a static host.

import assert from "node:assert/strict";
import { copyFileSync, existsSync, renameSync, utimesSync, writeFileSync } from "node:fs";

import { withBrowser } from "./browser.mjs";
import { eventually, hosted, startRun, status, tourney } from "./live_event.mjs";

const source = process.argv[2];
const run = startRun(...(source === "served" ? ["--serve", "0"] : ["--report", "live.html"]));
const allowOneMove = () => writeFileSync("one-move", "");

async function pageAddress() {
  if (source === "served") return run.address;
  if (source === "hosted") return hosted("live.html");
  await eventually(() => existsSync("live.html"));
  return "live.html";
}

async function showsEachMoveWithClocksAndEvaluations(browser) {
  await browser.untilText(".live-game figcaption", /^Game 1 · Semi-final/);
  await browser.untilText("#live .state", /^Live.*0 of \d+ games/);
  for (const move of [1, 2, 3]) {
    allowOneMove();
    await eventually(() => status().playing[0].moves.length === move);
  }
  await browser.untilText(".live-game figcaption", /move 3: /);
  const cells = await browser.run(() =>
    [...document.querySelectorAll(".live-game .stone")].map((stone) => stone.dataset.cell),
  );
  assert.deepEqual(cells.sort(), status().playing[0].moves.sort());
  assert.deepEqual(await browser.texts(".live-game .seat .name"), ["ada", "dee"]);
  await browser.untilText(".live-game .to-move .name", /^dee$/);
  assert.match((await browser.texts(".live-game .clock")).join(), /^(\d+:\d\d,?){2}$/);
  assert.deepEqual(await browser.texts(".live-game .match-score"), ["Match 0–0"]);
  assert.match((await browser.texts(".live-game .evaluation-bar"))[0], /^Black \d+%White \d+%$/);
  assert.equal((await browser.texts(".live-game .evaluations .black[points]")).length, 1);
}

async function theBoardIsOnAPhonesFirstScreen(browser) {
  const box = await browser.run(() =>
    document.querySelector(".featured .board").getBoundingClientRect().toJSON(),
  );
  assert.ok(box.top > 0 && box.bottom < 844 && box.width > 300, JSON.stringify(box));
  assert.ok(await browser.run(() => document.documentElement.scrollWidth <= innerWidth));
}

async function theViewerStaysAtItsMove(browser) {
  await browser.click(".live-game button");
  await browser.press("ArrowLeft");
  allowOneMove();
  await browser.untilText("#viewer output", /^Move 2 of 4/);
  await browser.press("Escape");
  await browser.until(() => location.hash === "");
}

/** The page turns the browser's own anchoring off, so this is what one without any would do. */
async function keepsTheReadersPlaceUntilTheChampion(browser) {
  await browser.run(() => {
    const place = () => document.querySelector("#rounds").getBoundingClientRect().top;
    document.querySelector("#rounds").scrollIntoView();
    const before = place();
    window.drift = 0;
    new MutationObserver(() => {
      window.drift = Math.max(window.drift, Math.abs(place() - before));
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  const scrolled = await browser.run(() => scrollY);
  writeFileSync("all-moves", "");
  await browser.untilText("#standings .champion", /Champion/);
  await browser.until(() => !document.querySelector("#live"));
  assert.ok(Math.abs((await browser.run(() => scrollY)) - scrolled) > 20);
  assert.ok((await browser.run(() => window.drift)) <= 2);
}

async function agreesWithTheStatus(browser) {
  const { champions, ratings } = status();
  assert.deepEqual(await browser.texts("#standings .champion .name"), champions);
  assert.equal((await browser.texts("#rounds .winner")).length, 3);
  assert.equal((await browser.rows("#games tbody tr")).length, ratings.games);
}

async function noticesARulingAfterTheEnd(browser) {
  await browser.click("#rounds .chip");
  await browser.untilText("#viewer .outcome", / won by /);
  tourney("overrule", "1", "--winner", "none", "--reason", "a cat");
  await browser.untilText("#viewer", /Undecided overruled.*\(a cat\)/);
}

/** The host has the same time for both pages, and so calls the second one unchanged. */
async function reachesTheChampionThoughTwoWritesShareASecond(browser, address) {
  const second = new Date(Date.now() + 3600000);
  const publish = (file) => {
    utimesSync(file, second, second);
    renameSync(file, "same.html");
  };
  publish("early.html");
  await browser.open(address.replace("live.html", "same.html"));
  await browser.untilText("#live .state", /0 of \d+ games/);
  copyFileSync("live.html", "last.html");
  publish("last.html");
  await browser.untilText("#standings .champion", /Champion/);
  await browser.page.reload();
  await browser.untilText("#standings .champion", /Champion/);
}

await withBrowser(async (browser) => {
  const address = await pageAddress();
  if (source === "hosted") copyFileSync("live.html", "early.html");
  await browser.open(address, { width: 390, height: 844 });
  await showsEachMoveWithClocksAndEvaluations(browser);
  await theBoardIsOnAPhonesFirstScreen(browser);
  await theViewerStaysAtItsMove(browser);
  await keepsTheReadersPlaceUntilTheChampion(browser);
  await agreesWithTheStatus(browser);
  assert.deepEqual(await run.ended, [0, null]);
  // The server has gone with the run, and the page goes on asking.
  browser.complaints = browser.complaints.filter((text) => !text.includes("net::ERR_"));
  if (source === "file") await noticesARulingAfterTheEnd(browser);
  if (source === "hosted") await reachesTheChampionThoughTwoWritesShareASecond(browser, address);
});
process.exit();
