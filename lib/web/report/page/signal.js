// How old the page's data is, and so what the page may say of the run. The reader's clock may be
// wrong, so the proof of life is that the data changes. All times here are in seconds.

/**
 * The run's own state, or why that is not known: the data has stopped changing ("silent"), cannot
 * be had ("unreachable"), or has not been looked at for too long ("checking").
 * @typedef {ProgressData["state"] | "silent" | "unreachable" | "checking"} RunSignal
 */

const usualPatience = 10;

const pageTimer = { total: 0, steady: performance.now(), wall: Date.now() };

/** The time since the page was opened. Unlike `performance.now`, it goes on while a device sleeps. */
export function pageTime() {
  const [steady, wall] = [performance.now(), Date.now()];
  const gap = wall - pageTimer.wall;
  pageTimer.total += (gap > steady - pageTimer.steady + 1000 ? gap : steady - pageTimer.steady) / 1000;
  Object.assign(pageTimer, { steady, wall });
  return pageTimer.total;
}

const newsRecord = {
  /** The `at` of the data that is shown. @type {number | null} */
  stamp: null,
  /** The least that the page's time has been ahead of the run's. */
  lead: Infinity,
  /** When that data was made, and when the last look that succeeded began. */
  madeAt: -Infinity,
  lookedAt: -Infinity,
  /** Until then a first piece of data proves nothing, since the clocks may disagree. */
  doubtedUntil: 0,
  /** When the look that is under way began. */
  askedAt: Infinity,
  hasFailed: false,
};

export function noteQuestion() {
  newsRecord.askedAt = pageTime();
}

export function noteFailure() {
  newsRecord.hasFailed = true;
  newsRecord.askedAt = Infinity;
}

/**
 * @param {ProgressData} progress
 * @param {number} clock The time of day by the best clock there is, in seconds since 1970.
 * @param {boolean} isReadersClock
 */
export function noteAnswer({ at, patience = usualPatience }, clock, isReadersClock) {
  const now = pageTime();
  const record = newsRecord;
  if (record.stamp === null) {
    const isFromTheFuture = at > clock + 3;
    record.lead = now - Math.max(clock, at);
    record.madeAt = isFromTheFuture ? -Infinity : at + record.lead;
    const isInDoubt = isFromTheFuture || (isReadersClock && clock - at > patience);
    record.doubtedUntil = isInDoubt ? now + patience / 2 : 0;
  } else if (at !== record.stamp) {
    record.lead = Math.min(record.lead, now - at);
    record.madeAt = Math.max(at + record.lead, record.lookedAt);
  }
  record.stamp = at;
  record.lookedAt = Math.min(record.askedAt, now);
  record.askedAt = Infinity;
  record.hasFailed = false;
}

/** The `pageTime` at which the clocks in the data were read. */
export function newsTime() {
  return newsRecord.madeAt;
}

export function isUnreachable() {
  return newsRecord.hasFailed || pageTime() - newsRecord.askedAt > usualPatience;
}

/**
 * @param {ProgressData} progress
 * @returns {RunSignal}
 */
export function runSignal({ state, patience = usualPatience }) {
  const { stamp, madeAt, lookedAt, doubtedUntil, hasFailed } = newsRecord;
  // A copy of a page may be where it cannot read itself, and if nothing was going on it is whole.
  if (state === "finished" || (state === "stopped" && stamp === null)) return state;
  if (hasFailed) return "unreachable";
  if (stamp !== null && pageTime() - madeAt <= patience) return state;
  if (isUnreachable()) return "unreachable";
  if (state === "stopped") return state;
  return lookedAt - madeAt > patience && lookedAt >= doubtedUntil ? "silent" : "checking";
}

/**
 * The signal as a badge's text, and in a sentence if that leaves something to explain.
 * @param {ReportData} data
 * @param {ProgressData} progress
 * @returns {{signal: RunSignal, label: string, remark: string}}
 */
export function describeSignal({ event, revision }, progress) {
  const signal = runSignal(progress);
  const moment = new Date(1000 * progress.at).toLocaleString("en-GB", {
    dateStyle: "medium",
    timeStyle: "medium",
  });
  const isKept = revision !== undefined || progress.patience !== undefined;
  const idle = progress.played > 0 ? "Results so far" : "Not started";
  const words = {
    running: ["Live"],
    paused: ["Paused"],
    finished: ["Finished"],
    stopped: [event?.hasBeenRun || progress.playing.length > 0 ? "Not running" : idle],
    silent: isKept ? ["Not running", `No news since ${moment}.`] : ["Snapshot", `As of ${moment}.`],
    unreachable: ["No connection", `As of ${moment}. Still trying.`],
    checking: ["Checking…", `As of ${moment}.`],
  };
  const [label, remark = ""] = words[signal];
  return { signal, label, remark };
}
