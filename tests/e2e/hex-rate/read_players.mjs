// Reads about the players of the events that readers_test.cpp played in the working folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { withBrowser } from "./browser.mjs";
import { assertPlainWords, profileFacts, visibleText, visitPlayer } from "./plain_words.mjs";

const jsonOf = (tool, ...words) => JSON.parse(execFileSync(tool, [...words, "--format", "json"]));
const statusOf = (event) => jsonOf("hex-tourney", "status", `${event}.db`);
const kinds = { ada: "annulled", cy: "withdrawn", dee: "suspended" };
const reasons = { ada: /score for nobody/, cy: /games stand/, dee: /5 faults in a row/ };

async function assertMarked(browser, id, names = Object.keys(kinds)) {
  const shown = await browser.run(
    (part) =>
      [...document.querySelectorAll(`#${part} .name`)].map((name) => {
        const mark = name.closest(".marked")?.querySelector(".mark");
        return [name.textContent, mark?.checkVisibility() ? mark.textContent : null];
      }),
    id,
  );
  for (const [name, mark] of shown) assert.equal(mark, kinds[name] ?? null, `${name} in ${id}`);
  const notes = await visibleText(browser, `#${id} > .notes`);
  for (const name of names) {
    assert.ok(shown.flat().includes(name), `${name} in ${id}`);
    assert.match(notes, new RegExp(`${kinds[name]} ${name}: [^:]*${reasons[name].source}`), id);
  }
}

async function marksAndRulingsCanBeReadEverywhere(browser) {
  const sections = ["ratings", "crosstable", "superiority", "history", "play", "games", "conditions"];
  const ruling = /overruled a cat sat on the keys/;
  for (const view of [{ width: 1280 }, { width: 390, scheme: "dark" }, { media: "print" }]) {
    await browser.open("league.html", view);
    for (const id of sections) await assertMarked(browser, id);
    assert.match(await visibleText(browser, "#games table"), ruling);
    assert.ok(await browser.run(() => document.getElementById("sections").scrollWidth <= innerWidth));
    await assertPlainWords(browser);

    await visitPlayer(browser, "bo");
    await assertMarked(browser, "player-opponents");
    assert.match(await visibleText(browser, "#player-games table"), ruling);
    await visitPlayer(browser, "ada");
    assert.match(await visibleText(browser, "#player"), /^ada annulled .*score for nobody/);
  }
  await visitPlayer(browser, "dee");
  assert.match(await visibleText(browser, "#player-faults p"), /^Games lost by illegal move: \d/);
  await assertPlainWords(browser);
}

async function theRulesAreInWords(browser) {
  await browser.open("league.html");
  const text = await visibleText(browser, "#conditions");
  for (const rule of ["Swap rule yes", "Limit for a move 60 s", "Fixed ratings bo at 0 Elo"]) {
    assert.ok(text.includes(rule), `${rule} in ${text}`);
  }
}

async function aTuningsPlayersHaveItsGainAndNoRating(browser) {
  const { best, gain } = statusOf("tune").tune;
  await browser.open("tune.html");
  await assertPlainWords(browser);
  assert.match(await visibleText(browser, "#conditions"), /c \(min 0, max 1, start 0.5\)/);
  for (const name of ["a (tuned)", "a (start)", "a+"]) {
    await visitPlayer(browser, name);
    const [, shown] = /^Gain over the starting values: (\S+)/.exec(
      await visibleText(browser, "#player .headline"),
    );
    assert.ok(Math.abs(shown - gain.elo) < 0.06, `${shown} for ${gain.elo}`);
    assert.ok((await profileFacts(browser)).includes(`Tuned c: ${best.c}`));
    assert.doesNotMatch(await visibleText(browser, "main"), /Champion|Place|Rating|Peak|History/);
    assert.ok(!(await browser.texts("main th")).includes("Elo"));
  }
}

async function aTestsPlayersHaveItsVerdictAndNoRating(browser) {
  await browser.open("sprt.html");
  await assertPlainWords(browser);
  for (const name of ["new", "old"]) {
    await visitPlayer(browser, name);
    assert.match(await visibleText(browser, "#player .headline"), /^H1 accepted .* new leads old/);
    assert.match((await profileFacts(browser)).join("\n"), /^Lead of new: \+\d/m);
    assert.doesNotMatch(await visibleText(browser, "main"), /Champion|Place|Rating|Peak|History/);
  }
  await browser.open("repeats.html");
  assert.match(await visibleText(browser, "#sprt"), /only repeat their games/);
  await assertPlainWords(browser);
}

async function aStudentHasAMarkAndNoTitle(browser) {
  await browser.open("marking.html");
  await assertPlainWords(browser);
  const { mark } = statusOf("marking").standings.find((line) => line.name === "s1");
  await visitPlayer(browser, "s1");
  const facts = await profileFacts(browser);
  assert.deepEqual(facts.slice(0, 2), ["Place: 1", `Mark: ${mark.toFixed(1)}`]);
  await visitPlayer(browser, "staff");
  assert.doesNotMatch((await profileFacts(browser)).join(), /Place|Mark/);
}

await withBrowser(async (browser) => {
  await marksAndRulingsCanBeReadEverywhere(browser);
  await theRulesAreInWords(browser);
  await aTuningsPlayersHaveItsGainAndNoRating(browser);
  await aTestsPlayersHaveItsVerdictAndNoRating(browser);
  await aStudentHasAMarkAndNoTitle(browser);
});
