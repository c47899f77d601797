// Drives headless Chromium over its DevTools pipe, with nothing but Node's own modules.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const offlineFlags = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

const keyCodes = { Tab: 9, Enter: 13, Escape: 27, End: 35, Home: 36, ArrowLeft: 37, ArrowRight: 39 };

/** Runs checks in a new browser, and sets the exit status. */
export async function withBrowser(checks) {
  const browser = await Browser.start("profile");
  try {
    await checks(browser);
    assert.deepEqual(browser.complaints, []);
  } catch (failure) {
    console.error(failure, browser.complaints);
    process.exitCode = 1;
  } finally {
    await browser.close();
  }
}

export class Browser {
  /** Console output, exceptions and dialogs, none of which a report should cause. */
  complaints = [];
  /** The address of everything that a page asked for. */
  requests = [];

  #waiting = new Map();
  #lastId = 0;
  #process;
  #session;

  /** @param {string} profile A folder for Chromium to make and use. */
  static async start(profile) {
    const browser = new Browser();
    browser.#launch(profile);
    const { targetId } = await browser.send("Target.createTarget", { url: "about:blank" });
    const attached = await browser.send("Target.attachToTarget", { targetId, flatten: true });
    browser.#session = attached.sessionId;
    for (const domain of ["Page", "Runtime", "Log", "Network"]) {
      await browser.send(`${domain}.enable`);
    }
    return browser;
  }

  #launch(profile) {
    const flags = [...offlineFlags, "--remote-debugging-pipe", `--user-data-dir=${profile}`];
    if (process.getuid() === 0) flags.push("--no-sandbox");
    this.#process = spawn("chromium", flags, {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    });
    let unread = "";
    this.#process.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (unread + text).split("\0");
      unread = messages.pop();
      messages.forEach((message) => this.#receive(JSON.parse(message)));
    });
  }

  #receive(message) {
    const { id, method, params } = message;
    this.#waiting.get(id ?? method)?.(message);
    if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
    if (/consoleAPICalled|exceptionThrown|Log.entryAdded|DialogOpening/.test(method)) {
      this.complaints.push(JSON.stringify(params));
    }
  }

  /** @param {number | string} key The id of a reply, or the name of an event. */
  #next(key) {
    return new Promise((deliver) => this.#waiting.set(key, deliver));
  }

  async send(method, params = {}) {
    const id = ++this.#lastId;
    const request = JSON.stringify({ id, method, params, sessionId: this.#session });
    this.#process.stdio[3].write(`${request}\0`);
    const { result, error } = await this.#next(id);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  /** Loads a URL, or a file's path with any #fragment, afresh. */
  async open(address, { width = 1200, height = 900, scheme = "light", media = "" } = {}) {
    const screen = { width, height, deviceScaleFactor: 1, mobile: false };
    await this.send("Emulation.setDeviceMetricsOverride", screen);
    const features = [{ name: "prefers-color-scheme", value: scheme }];
    await this.send("Emulation.setEmulatedMedia", { media, features });
    const [path, fragment = ""] = address.split(/(?=#)/);
    const page = path.startsWith("http:") ? path : pathToFileURL(resolve(path)).href;
    for (const url of ["about:blank", page + fragment]) {
      const loaded = this.#next("Page.loadEventFired");
      await this.send("Page.navigate", { url });
      await loaded;
    }
  }

  /** Waits, up to a minute, until a function returns something true in the page. Returns that. */
  async until(test, ...values) {
    for (const end = Date.now() + 60000; Date.now() < end; await sleep(20)) {
      const found = await this.run(test, ...values);
      if (found) return found;
    }
    throw new Error(`never true: ${test} of ${JSON.stringify(values)}`);
  }

  /** Waits until the text of some element that matches fits a pattern. */
  untilText(selector, pattern) {
    return this.until(
      (all, source) =>
        [...document.querySelectorAll(all)].some((e) => new RegExp(source).test(e.textContent)),
      selector,
      pattern.source,
    );
  }

  /** The texts of the cells of each row that matches. */
  rows(selector) {
    return this.run(
      (all) =>
        [...document.querySelectorAll(all)].map((row) => [...row.cells].map((e) => e.textContent)),
      selector,
    );
  }

  /** Presses the browser's Back button. */
  async back() {
    const { currentIndex, entries } = await this.send("Page.getNavigationHistory");
    await this.send("Page.navigateToHistoryEntry", { entryId: entries[currentIndex - 1].id });
  }

  /** Runs a function in the page, and returns what it does. */
  async run(action, ...values) {
    const expression = `(${action})(...${JSON.stringify(values)})`;
    const reply = await this.send("Runtime.evaluate", { expression, returnByValue: true });
    if (reply.exceptionDetails) throw new Error(reply.result.description);
    return reply.result.value;
  }

  /** The text of each element that matches. */
  texts(selector) {
    return this.run(
      (all) => [...document.querySelectorAll(all)].map((e) => e.textContent),
      selector,
    );
  }

  /** Clicks with the mouse, so that a hidden or covered element fails. */
  async click(selector) {
    const place = await this.run((one) => {
      const element = document.querySelector(one);
      element.scrollIntoView({ block: "center" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }, selector);
    for (const type of ["mousePressed", "mouseReleased"]) {
      await this.send("Input.dispatchMouseEvent", {
        type,
        ...place,
        button: "left",
        clickCount: 1,
      });
    }
  }

  async press(key) {
    const windowsVirtualKeyCode = keyCodes[key];
    const text = key === "Enter" ? "\r" : undefined;
    for (const type of [text ? "keyDown" : "rawKeyDown", "keyUp"]) {
      await this.send("Input.dispatchKeyEvent", { type, key, text, windowsVirtualKeyCode });
    }
  }

  async type(selector, text) {
    await this.click(selector);
    await this.send("Input.insertText", { text });
  }

  async close() {
    const ended = once(this.#process, "exit");
    this.#process.stdio[3].write(`${JSON.stringify({ id: 0, method: "Browser.close" })}\0`);
    await ended;
  }
}
