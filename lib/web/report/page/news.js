// How an open page gets newer data: from `hex-tourney serve`, or from its own rewritten file.

/** The name of the hidden frame in which a page on a disk reads its own file again. */
const newsFrameName = "hexarena-news";

export function ownDataText() {
  return document.querySelector("#data")?.textContent ?? "";
}

/** If this page is only that frame, passes its data on and returns true. */
export function servesAsNewsFrame() {
  const isFrame = location.protocol === "file:" && window.name === newsFrameName;
  if (isFrame) parent.postMessage(ownDataText(), "*");
  return isFrame;
}

/**
 * @param {string} address
 * @param {RequestCache} cache
 */
async function fetchText(address, cache = "default") {
  const reply = await fetch(address, { cache, signal: AbortSignal.timeout(30000) });
  if (!reply.ok) throw new Error(reply.statusText);
  return reply.text();
}

/** @returns {Promise<string>} */
async function dataTextOfOwnFile() {
  const address = location.href.split("#")[0];
  if (location.protocol !== "file:") {
    // The data has no "<" of its own.
    return /id="data">([^<]*)/.exec(await fetchText(address, "no-cache"))?.[1] ?? "";
  }
  // A page may not fetch a file, but it may frame one.
  const frame = Object.assign(document.createElement("iframe"), { name: newsFrameName, hidden: true });
  frame.src = `${address.split("?")[0]}?${Date.now()}`;
  return new Promise((deliver, fail) => {
    window.onmessage = ({ source, data }) => source === frame.contentWindow && deliver(data);
    setTimeout(fail, 30000);
    document.body.append(frame);
  }).finally(() => frame.remove());
}

/** The parts of the game list that have been loaded, by name. @type {Map<string, ListedGame[]>} */
let loadedParts = new Map();

/**
 * The server's data, with its games.
 * @param {ReportData} data
 */
async function withGameParts(data) {
  const names = data.gameParts ?? [];
  const parts = await Promise.all(
    names.map(async (name) => loadedParts.get(name) ?? JSON.parse(await fetchText(`games/${name}`))),
  );
  loadedParts = new Map(names.map((name, index) => [name, parts[index]]));
  return { ...data, games: { ...data.games, list: parts.flat() }, gameParts: undefined };
}

/**
 * Everything but `progress` is the same object as before, unless the results have changed.
 * @param {ReportData} shown
 * @returns {Promise<ReportData>}
 */
async function newsFromServer(shown) {
  const { revision, progress } = JSON.parse(await fetchText("live.json"));
  if (revision === shown.revision && !shown.gameParts) return { ...shown, progress };
  /** @type {ReportData} */
  const data = JSON.parse(await fetchText("data.json"));
  const isNew = data.revision !== shown.revision || shown.gameParts;
  // An event is shown as finished only together with its last results.
  const isEarly = progress.state === "finished" && data.revision !== revision;
  return { ...(isNew ? await withGameParts(data) : shown), progress: isEarly ? data.progress : progress };
}

/**
 * Reports newer data for as long as any can come, and `null` after each failure to get some.
 * @param {ReportData} data
 * @param {(data: ReportData | null) => void} take
 */
export async function followNews(data, take) {
  const isServed = data.revision !== undefined;
  let pause = isServed ? 0 : 2000;
  while (isServed || (data.progress && data.progress.state !== "finished")) {
    await new Promise((wake) => setTimeout(wake, pause));
    const start = performance.now();
    try {
      data = isServed ? await newsFromServer(data) : JSON.parse(await dataTextOfOwnFile());
      take(data);
      pause = isServed ? 800 : Math.max(2000, 10 * (performance.now() - start));
    } catch {
      take(null);
      pause = 2000;
    }
  }
}
