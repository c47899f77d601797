// How an open page gets newer data: from `hex-tourney serve`, or from its own rewritten file.

import { noteAnswer, noteFailure, noteQuestion } from "./signal.js";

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
async function fetchReply(address, cache = "default") {
  const reply = await fetch(address, { cache, signal: AbortSignal.timeout(60000) });
  if (!reply.ok) throw new Error(reply.statusText);
  return reply;
}

/** @param {string} address */
async function fetchJson(address) {
  return (await fetchReply(address)).json();
}

/**
 * A host that compares times in whole seconds calls a file unchanged if it was written again in the
 * same second. So its word is taken only for a time that was already past when the file was loaded.
 * @type {string | null}
 */
let settledFileTime = "not yet known";

/** @type {string | null} */
let lastFileTime = null;

/**
 * @param {boolean} isBusy Whether the file may be changing fast.
 * @returns {Promise<{text: string, hostTime: number}>}
 */
async function readHostedFile(isBusy) {
  const loadsWhole = isBusy && lastFileTime !== settledFileTime;
  const reply = await fetchReply(location.href.split("#")[0], loadsWhole ? "reload" : "no-cache");
  const hostTime = Date.parse(reply.headers.get("Date") ?? "") / 1000;
  lastFileTime = reply.headers.get("Last-Modified");
  if (lastFileTime === null || (loadsWhole && hostTime - Date.parse(lastFileTime) / 1000 >= 2)) {
    settledFileTime = lastFileTime;
  }
  // The data has no "<" of its own.
  return { text: /id="data">([^<]*)/.exec(await reply.text())?.[1] ?? "", hostTime };
}

/** @returns {Promise<string>} */
function readFileOnDisk() {
  // A page may not fetch a file, but it may frame one.
  const frame = Object.assign(document.createElement("iframe"), { name: newsFrameName, hidden: true });
  frame.src = `${location.href.split(/[?#]/)[0]}?${Math.random()}`;
  return new Promise((deliver, fail) => {
    window.onmessage = ({ source, data }) => source === frame.contentWindow && deliver(data);
    // A file that is gone loads too, and says nothing.
    frame.onload = () => setTimeout(fail, 5000);
    setTimeout(fail, 60000);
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
    names.map((name) => loadedParts.get(name) ?? fetchJson(`games/${name}`)),
  );
  loadedParts = new Map(names.map((name, index) => [name, parts[index]]));
  return { ...data, games: { ...data.games, list: parts.flat() }, gameParts: undefined };
}

/**
 * @param {ReportData} shown
 * @returns {Promise<ReportData>}
 */
async function newsFromServer(shown) {
  const { revision, progress } = await fetchJson("live.json");
  if (revision === shown.revision && !shown.gameParts) return { ...shown, progress };
  /** @type {ReportData} */
  const data = await fetchJson("data.json");
  const isNew = data.revision !== shown.revision || shown.gameParts;
  // An event is shown as finished only together with its last results.
  const isEarly = progress.state === "finished" && data.revision !== revision;
  return {
    ...(isNew ? await withGameParts(data) : shown),
    progress: isEarly ? data.progress : progress,
  };
}

/** @type {string | undefined} */
let lastReadText;

/**
 * @param {ReportData} shown
 * @param {string} text
 * @returns {ReportData}
 */
function newsInText(shown, text) {
  if (text === (lastReadText ?? ownDataText())) return shown;
  const data = JSON.parse(text);
  lastReadText = text;
  const [before, now] = [shown, data].map((one) => JSON.stringify({ ...one, progress: null }));
  return now === before ? { ...shown, progress: data.progress } : data;
}

/**
 * Everything but `progress` is the same object as before, unless the results have changed.
 * @param {ReportData} shown
 */
async function lookForNews(shown) {
  noteQuestion();
  let [data, clock] = [shown, NaN];
  if (shown.revision !== undefined) {
    data = await newsFromServer(shown);
    // The server has just looked at the run itself.
    clock = data.progress?.at ?? NaN;
  } else if (location.protocol === "file:") {
    data = newsInText(shown, await readFileOnDisk());
  } else {
    const { text, hostTime } = await readHostedFile(shown.progress?.state !== "finished");
    [data, clock] = [newsInText(shown, text), hostTime];
  }
  if (data.progress) noteAnswer(data.progress, clock || Date.now() / 1000, !clock);
  return data;
}

/**
 * Passes on the data after each look, whether that succeeded or not. It goes on after the end of
 * the event, since the organiser may yet overrule a game or set it aside.
 * @param {ReportData} data
 * @param {(data: ReportData) => void} take
 */
export async function followNews(data, take) {
  const isOver = () => data.progress?.state === "finished";
  const isServed = data.revision !== undefined;
  let pause = isOver() && !isServed ? 3000 : 0;
  while (data.progress) {
    await new Promise((wake) => setTimeout(wake, pause));
    if (isOver() && document.hidden && pause > 0) continue;
    const start = performance.now();
    try {
      data = await lookForNews(data);
      const cost = performance.now() - start;
      pause = isServed ? 800 : isOver() ? Math.max(3000, 30 * cost) : Math.max(1000, 5 * cost);
    } catch {
      noteFailure();
      pause = 2000;
    }
    take(data);
  }
}
