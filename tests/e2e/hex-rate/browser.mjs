// Drives the headless browser that HEXARENA_BROWSER names: chromium, or firefox.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { emulateMedia, launchBrowser } from "./browser_launch.mjs";

/** Runs checks in a new browser, and sets the exit status. */
export async function withBrowser(checks) {
  const browser = await Browser.start();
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
  /** "chromium" or "firefox". */
  name = process.env.HEXARENA_BROWSER || "chromium";
  /** Console output, exceptions and dialogs, none of which a report should cause. */
  complaints = [];
  /** The address of everything that a page asked for. Firefox leaves out files. */
  requests = [];
  /** Puppeteer's page, for what the methods below do not offer. */
  page;

  static async start() {
    const browser = new Browser();
    const [page] = await (await launchBrowser(browser.name)).pages();
    browser.page = page;
    page.setDefaultTimeout(120000);
    page.on("request", (request) => browser.requests.push(request.url()));
    page.on("console", (message) => browser.complaints.push(message.text()));
    page.on("pageerror", (error) => browser.complaints.push(`${error.stack ?? error}`));
    page.on("dialog", (dialog) => {
      browser.complaints.push(dialog.message());
      dialog.dismiss();
    });
    return browser;
  }

  /** Loads a URL, or a file's path with any #fragment, afresh. */
  async open(address, { width = 1200, height = 900, scheme = "light", media = "" } = {}) {
    const [path, fragment = ""] = address.split(/(?=#)/);
    const url = path.startsWith("http:") ? path : pathToFileURL(resolve(path)).href;
    // Going to a fragment of the page that is already open would not load it, and that page
    // would draw itself again for a new medium.
    await this.page.goto("about:blank");
    await this.page.setViewport({ width, height });
    if (this.name === "chromium") await emulateMedia(this.name, this.page, { scheme, media });
    await this.page.goto(url + fragment);
    if (this.name === "chromium") return;
    // Firefox forgets these whenever it loads a page.
    await emulateMedia(this.name, this.page, { scheme, media });
    const query = media || `screen and (prefers-color-scheme: ${scheme})`;
    await this.until((wanted) => matchMedia(wanted).matches, query);
    // The page hears of a new medium at its next frame.
    await this.run(() => new Promise(requestAnimationFrame));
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

  /** Goes Back. The page follows a moment later, so wait for what should change. */
  back() {
    return this.run(() => history.back());
  }

  /** Runs a function in the page, and returns what it does. */
  run(action, ...values) {
    return this.page.evaluate(`(${action})(...${JSON.stringify(values)})`);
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
    const { x, y } = await this.run((one) => {
      const element = document.querySelector(one);
      element.scrollIntoView({ block: "center" });
      const box = element.getClientRects()[0];
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }, selector);
    await this.page.mouse.click(x, y);
  }

  press(key) {
    return this.page.keyboard.press(key);
  }

  async type(selector, text) {
    await this.click(selector);
    await this.page.keyboard.type(text);
  }

  /** Writes a PNG of the window, or of the whole page. */
  screenshot(path, { fullPage = false } = {}) {
    return this.page.screenshot({ path, fullPage });
  }

  /** Prints the page on A4, and returns the PDF. With a path, also writes it there. */
  pdf(path) {
    const margin = { top: "1cm", right: "1cm", bottom: "1cm", left: "1cm" };
    return this.page.pdf({ path, format: "A4", margin, printBackground: true });
  }

  close() {
    return this.page.browser().close();
  }
}
