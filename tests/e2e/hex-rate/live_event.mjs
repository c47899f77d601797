// Starts and steers the tournament in the working folder, for the scripts that watch it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const started = [];
process.on("exit", () => started.forEach((child) => child.kill("SIGKILL")));

export const tourney = (command, ...more) =>
  `${execFileSync("hex-tourney", [command, "t.db", ...more], { stdio: "pipe" })}`;

export const status = () => JSON.parse(tourney("status", "--format", "json"));

/** Waits, up to a minute, until a function returns something true. Returns that. */
export async function eventually(test) {
  for (const end = Date.now() + 60000; Date.now() < end; await sleep(50)) {
    const found = await test();
    if (found) return found;
  }
  throw new Error(`never true: ${test}`);
}

/** A process, its exit, and the first address that it prints. */
function start(program, ...words) {
  const child = spawn(program, words, { stdio: ["ignore", "pipe", "pipe"] });
  started.push(child);
  const address = new Promise((deliver) => {
    for (const stream of [child.stdout, child.stderr]) {
      createInterface(stream).on("line", (line) => {
        const found = /http:\/\/127\.0\.0\.1:\d+\//.exec(line);
        if (found) deliver(found[0]);
      });
    }
  });
  return { child, address, ended: once(child, "exit") };
}

export const startRun = (...flags) => start("hex-tourney", "run", "t.json", "--db", "t.db", ...flags);

export const startServer = () => start("hex-tourney", "serve", "t.db", "--port", "0");

/** The address of a file, once it exists, on Python's static host. */
export async function hosted(file) {
  const host = start("python3", "-u", "-m", "http.server", "0", "--bind", "127.0.0.1");
  await eventually(() => existsSync(file));
  return (await host.address) + file;
}
