// Watches the league of event_test.cpp in three pages at once, while the organiser and the machine
// interfere. The games of ada are held in a long think. The argument is the signal that halts the run.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";

import { Browser, withBrowser } from "./browser.mjs";
import { eventually, hosted, startRun, startServer, status, tourney } from "./live_event.mjs";

const halt = process.argv[2];
const keptRun = () => startRun("--report", "live.html");
let run = keptRun();
/** From the server, from a static host and from the disk. */
let views = [];
const inEach = (check) => Promise.all(views.map(check));
const finishedGames = () => JSON.parse(tourney("games", "--format", "json")).map(({ game }) => game);

const gameOfAda = () =>
  status().playing.find(({ first, second }) => [first, second].includes("ada")).game;

/** A window of its own, in which the reader's clock is wrong by some hours. */
async function openView(browser, address, hours) {
  const view = new Browser();
  view.page = await (await browser.page.browser().createBrowserContext()).newPage();
  view.page.on("pageerror", (error) => browser.complaints.push(`${error}`));
  await view.page.evaluateOnNewDocument((shift) => {
    const now = Date.now;
    Date.now = () => now() + shift;
  }, hours * 3600000);
  await view.page.setViewport({ width: 1280, height: 800 });
  await view.page.goto(address);
  return view;
}

const showGame = (game) =>
  inEach((view) => view.run((number) => (location.hash = `game=${number}`), game));

/** Waits until the viewer says something, and no clock on the page is lit. */
function untilHalted(view, pattern) {
  return view.until(
    (source) =>
      new RegExp(source).test(document.querySelector("#viewer").textContent) &&
      !document.querySelector(".to-move, [data-zero], .tag.running"),
    pattern.source,
  );
}

async function untilLive(view) {
  await view.untilText("#live .badge", /^Live$/);
  await view.untilText("#viewer .to-move .name", /^ada$/);
}

async function theFirstScreenHasTheBoardsAndTheStandings(view) {
  await view.untilText("#live .state", /^Live10 of 15 games/);
  await view.until(() => document.querySelectorAll(".live-game").length === 5);
  await view.until(() => document.querySelectorAll(".tile").length === 6);
  const outside = await view.run(() =>
    [...document.querySelectorAll(".featured .board, .tile, #standings tr")]
      .filter((element) => {
        const { bottom, right, height } = element.getBoundingClientRect();
        const top = document.elementFromPoint(right - 5, bottom - 5);
        return height < 15 || !top?.closest(".featured, .tile, #standings");
      })
      .map((element) => element.textContent),
  );
  assert.deepEqual(outside, []);
  assert.match((await view.texts("#about"))[0], /^Round robin · 7×7 · 6 players · /);
  assert.match((await view.texts("#summary dt")).join(), /Leader/);
  assert.match((await view.texts(".featured .elo")).join(), /\d Elo/);
}

async function theClockRunsInALongThink(view) {
  await untilLive(view);
  const seconds = () =>
    view
      .texts("#viewer .to-move .clock")
      .then(([text]) => text?.split(":").reduce((m, s) => 60 * m + +s));
  const before = await eventually(seconds);
  await eventually(async () => (await seconds()) <= before - 3);
}

/** Twice if need be, since the first to end may have the highest number anyway. */
async function aLongGameHeadsTheLatest() {
  for (let isHighest = true; isHighest;) {
    const before = finishedGames();
    writeFileSync("release", "");
    const game = await eventually(() => finishedGames().find((number) => !before.includes(number)));
    await inEach((view) =>
      view.untilText("#latest tbody tr:first-child td:first-child", new RegExp(`^${game}$`)),
    );
    await inEach((view) =>
      view.until(
        (number) => document.querySelector(`.ended-game[data-game="${number}"] .winning`) !== null,
        game,
      ),
    );
    isHighest = game > Math.max(...before);
  }
}

async function aHaltedRunIsNotRunning() {
  run.child.kill(halt);
  await inEach((view) => view.untilText("#live .badge", /^Not running$/));
  await inEach((view) => untilHalted(view, /Not running|not running/));
  await views[1].page.reload();
  await views[1].untilText("#live .badge", /^Not running$/);
  if (halt === "SIGSTOP") run.child.kill("SIGCONT");
  else run = keptRun();
  await inEach(untilLive);
}

async function aWithdrawalStopsTheGame({ game, first, second }) {
  const opponent = first === "ada" ? second : first;
  tourney("withdraw", opponent, "--annul");
  const said = new RegExp(`Game ${game}: Stopped.*${opponent} is annulled\\. .*score for nobody`);
  await inEach((view) => view.untilText("#viewer", said));
  await inEach(async (view) => assert.deepEqual(await view.texts("#viewer .to-move"), []));
  return opponent;
}

async function aPauseStopsTheClocks() {
  await showGame(gameOfAda());
  await inEach(untilLive);
  tourney("pause");
  await inEach((view) => untilHalted(view, /: Paused/));
}

async function aGameThatIsSetAsideLosesItsResult(game) {
  await showGame(game);
  await inEach((view) => view.untilText("#viewer .outcome", / won /));
  tourney("replay", `${game}`);
  await inEach((view) => view.untilText("#viewer .top", /: Set aside/));
  await inEach(async (view) =>
    assert.deepEqual(await view.texts("#viewer .outcome, #viewer .won"), []),
  );
  tourney("resume");
  await inEach((view) => view.untilText("#viewer .outcome", / won /));
}

async function aGameGoesBackToAnEarlierMove(game) {
  await inEach((view) => view.run((number) => (location.hash = `game=${number}&move=9`), game));
  await inEach((view) => view.untilText("#viewer output", /^Move 9 of/));
  tourney("replay", `${game}`, "--from-move", "3");
  await inEach((view) => view.untilText("#viewer", /earlier result was set aside.*Move 3 of 3/));
  await inEach(async (view) => assert.equal((await view.texts("#viewer .stone")).length, 3));
}

async function theServerGoesAndThenTheRun(server) {
  await showGame(gameOfAda());
  await inEach(untilLive);
  server.child.kill();
  await untilHalted(views.shift(), /: No connection/);
  run.child.kill("SIGTERM");
  await inEach((view) => untilHalted(view, /: Interrupted.*not running/));
  await inEach((view) => view.untilText("#live .badge", /^Not running$/));
}

await withBrowser(async (browser) => {
  const address = await hosted("live.html");
  const server = startServer();
  views = [
    await openView(browser, await server.address, 0),
    await openView(browser, address, 30),
    await openView(browser, `file://${process.cwd()}/live.html`, -5),
  ];
  await inEach(theFirstScreenHasTheBoardsAndTheStandings);
  await aLongGameHeadsTheLatest();
  const [watched] = status().playing;
  await showGame(watched.game);
  await inEach(theClockRunsInALongThink);
  await aHaltedRunIsNotRunning();
  const withdrawn = await aWithdrawalStopsTheGame(watched);
  await aPauseStopsTheClocks();
  const [one, another] = JSON.parse(tourney("games", "--format", "json")).filter(
    ({ first, second }) => ![first, second].some((name) => name === withdrawn || name === "ada"),
  );
  await aGameGoesBackToAnEarlierMove(another.game);
  await aGameThatIsSetAsideLosesItsResult(one.game);
  await theServerGoesAndThenTheRun(server);
});
process.exit();
