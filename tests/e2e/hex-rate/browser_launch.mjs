// What differs between the browsers: how each is started offline, and given a theme or paper.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";

const puppeteer = createRequire(new URL("../../../tools/js/", import.meta.url))("puppeteer-core");

const chromiumOptions = {
  browser: "chrome",
  pipe: true,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
};

const firefoxOptions = {
  browser: "firefox",
  // A theme and a medium can only be set from the browser's own window.
  args: ["--remote-allow-system-access"],
  // Without this, a release of Firefox ignores the preference for its settings server.
  env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
  // Puppeteer's own profile already turns off updates, health reports and safe browsing.
  extraPrefsFirefox: {
    "app.normandy.enabled": false,
    "browser.region.network.url": "",
    "browser.topsites.contile.enabled": false,
    "dom.push.connection.enabled": false,
    "extensions.systemAddon.update.enabled": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": false,
    "telemetry.fog.test.localhost_port": -1,
    // Puppeteer lets one file read another, which no reader's Firefox does.
    "security.fileuri.strict_origin_policy": true,
  },
};

const browserKinds = {
  chromium: { programs: ["chromium"], options: chromiumOptions },
  firefox: { programs: ["firefox-esr", "firefox"], options: firefoxOptions },
};

/** Starts a browser with a temporary profile. It can look up no host's name. */
export function launchBrowser(name) {
  if (!(name in browserKinds)) throw new Error(`${name} is neither chromium nor firefox`);
  const { programs, options } = browserKinds[name];
  const executablePath = programs
    .flatMap((program) => process.env.PATH.split(delimiter).map((folder) => join(folder, program)))
    .find(existsSync);
  if (!executablePath) throw new Error(`${programs[0]} is not on the PATH`);
  return puppeteer.launch({ ...options, executablePath, timeout: 120000 });
}

/** Gives the page a colour scheme, and a medium: "print", or "" for the screen. */
export async function emulateMedia(name, page, { scheme, media }) {
  if (name === "chromium") {
    const session = (page.mediaSession ??= await page.createCDPSession());
    const features = [{ name: "prefers-color-scheme", value: scheme }];
    await session.send("Emulation.setEmulatedMedia", { media, features });
    return;
  }
  const { connection } = page.browser();
  const tree = await connection.send("browsingContext.getTree", { "moz:scope": "chrome" });
  const overrides = JSON.stringify({ prefersColorSchemeOverride: scheme, mediumOverride: media });
  const { result } = await connection.send("script.evaluate", {
    expression: `void Object.assign(gBrowser.selectedBrowser.browsingContext, ${overrides})`,
    target: { context: tree.result.contexts[0].context },
    awaitPromise: false,
  });
  if (result.type === "exception") throw new Error(result.exceptionDetails.text);
}
