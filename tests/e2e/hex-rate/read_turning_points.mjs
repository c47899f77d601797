// Reads the turning points of the pages that readers_test.cpp wrote into the working folder.

import assert from "node:assert/strict";

import { withBrowser } from "./browser.mjs";

await withBrowser(async (browser) => {
  await browser.open("plain.html#game=1");
  assert.deepEqual(await browser.texts(".turning-points button"), []);

  await browser.open("reviewed.html#game=1");
  const [proven] = await browser.texts(".turning-points .proven");
  assert.match(proven, /^3\. e5 \(\w+ wins\)Proven: Black from 100% to 0%$/);

  for (const page of ["plain.html", "reviewed.html"]) {
    await browser.open(`${page}#game=2`);
    assert.deepEqual(await browser.texts(".turning-points button"), [
      "3. a1 (c4 looks better)Estimated: Black from 80% to 10%",
    ]);
    assert.deepEqual(await browser.texts(".move-list .estimated"), ["a1"]);
    assert.equal((await browser.texts(".evaluations .turn.estimated")).length, 1);
    await browser.click(".turning-points button");
    await browser.until(() => document.querySelector("#viewer .board .better") !== null);
    assert.deepEqual(await browser.texts("#viewer output"), ["Move 3 of 4: a1"]);
  }
});
