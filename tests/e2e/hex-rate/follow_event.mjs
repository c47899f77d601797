// Plays the knockout of event_test.cpp a move at a time, and follows it in one open page.
// The argument says where the page comes from: "served", "file", or "hosted" for a static host.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { withBrowser } from "./browser.mjs";

const source = process.argv[2];
const flags = source === "served" ? ["--serve", "0"] : ["--report", "live.html"];
const run = spawn("hex-tourney", ["run", "t.json", "--db", "t.db", ...flags], {
  stdio: ["ignore", "ignore", "pipe"],
});
const runHasEnded = once(run, "exit");
const tourney = (command, ...more) => `${execFileSync("hex-tourney", [command, "t.db", ...more])}`;
const allowOneMove = () => writeFileSync("one-move", "");

async function pageAddress() {
  if (source === "served") {
    return new Promise((deliver) =>
      createInterface(run.stderr).on("line", (line) => {
        if (line.startsWith("Watch it at ")) deliver(line.split(" ").at(-1));
      }),
    );
  }
  while (!existsSync("live.html")) await sleep(20);
  if (source === "file") return "live.html";
  const host = createServer((_, reply) => reply.end(readFileSync("live.html"))).unref();
  await once(host.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${host.address().port}/live.html`;
}

async function showsEachMoveWithClocksAndEvaluations(browser) {
  await browser.untilText(".live-game figcaption", /^Game 1View/);
  assert.match((await browser.texts("#live .state")).join(), /^Live.*0 of \d+ games/);
  for (const move of [1, 2, 3]) {
    allowOneMove();
    await browser.untilText(".live-game figcaption", new RegExp(`move ${move}: `));
    const [game] = JSON.parse(tourney("status", "--format", "json")).playing;
    const cells = await browser.run(() =>
      [...document.querySelectorAll(".live-game .stone")].map((stone) => stone.dataset.cell),
    );
    assert.deepEqual(cells.sort(), game.moves.sort());
  }
  assert.deepEqual(await browser.texts(".live-game .name"), ["ada", "dee"]);
  assert.deepEqual(await browser.texts(".live-game .to-move .name"), ["dee"]);
  assert.match((await browser.texts(".live-game .clock")).join(), /^(\d+:\d\d,?){2}$/);
  assert.equal((await browser.texts(".live-game .evaluations .black[points]")).length, 1);
}

async function theViewerStaysAtItsMove(browser) {
  await browser.click(".live-game button");
  await browser.press("ArrowLeft");
  allowOneMove();
  await browser.untilText("#viewer output", /^Move 2 of 4/);
  await browser.press("Escape");
}

async function showsAPause(browser) {
  tourney("pause");
  await browser.untilText("#live .badge", /Paused/);
  tourney("resume");
}

async function keepsTheReadersPlaceUntilTheChampion(browser) {
  const place = () => Math.round(document.querySelector("#conditions").getBoundingClientRect().top);
  await browser.run(() => document.querySelector("#conditions").scrollIntoView());
  const before = await browser.run(place);
  writeFileSync("all-moves", "");
  await browser.untilText("#standings .champion", /Champion/);
  await browser.until(() => !document.querySelector("#live"));
  assert.ok(Math.abs((await browser.run(place)) - before) <= 2);
  assert.equal(await browser.run(() => window.isFirstLoad), true);
}

async function agreesWithTheStatus(browser) {
  const status = JSON.parse(tourney("status", "--format", "json"));
  assert.deepEqual(await browser.texts("#standings .champion .name"), status.champions);
  assert.equal((await browser.texts("#rounds .winner")).length, 3);
  assert.equal((await browser.rows("#games tbody tr")).length, status.ratings.games);
}

await withBrowser(async (browser) => {
  await browser.open(await pageAddress(), { height: 400 });
  await browser.run(() => (window.isFirstLoad = true));
  await showsEachMoveWithClocksAndEvaluations(browser);
  await theViewerStaysAtItsMove(browser);
  await showsAPause(browser);
  await keepsTheReadersPlaceUntilTheChampion(browser);
  await agreesWithTheStatus(browser);
}).finally(() => process.exitCode && run.kill());
assert.deepEqual(await runHasEnded, [0, null]);
