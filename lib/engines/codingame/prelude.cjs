// Run as `node --eval THIS BOT.js`. It defines the globals of CodinGame's runner, and loads the bot.

const { readSync } = require("node:fs");
const { pathToFileURL } = require("node:url");

let unread = "";

/** @returns {string} The next line of standard input. The bot ends with its input. */
function readLine() {
  const block = Buffer.alloc(4096);
  while (!unread.includes("\n")) {
    const count = readSync(0, block);
    if (count === 0) {
      process.exit(0);
    }
    unread += block.toString("latin1", 0, count);
  }
  const line = unread.slice(0, unread.indexOf("\n"));
  unread = unread.slice(line.length + 1);
  return line;
}

Object.assign(globalThis, { readline: readLine, print: console.log, printErr: console.error });
import(pathToFileURL(process.argv[1]).href);
