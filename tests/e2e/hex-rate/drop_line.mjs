// Watches the game of event_test.cpp whose engine is away while the file `down` exists.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";

import { withBrowser } from "./browser.mjs";
import { startRun } from "./live_event.mjs";

await withBrowser(async (browser) => {
  await browser.open(await startRun("--serve", "0").address);
  await browser.untilText(".featured", /Reconnecting.*far is cut off/);
  assert.deepEqual(await browser.texts(".to-move, .featured .tag.running"), []);
  rmSync("down");
  await browser.untilText(".featured", / won by connection/);
});
process.exit();
