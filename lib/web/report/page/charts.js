import { factItems, html, section, svg } from "./dom.js";
import { counted, roundScale, spell } from "./figures.js";
import { playerLink } from "./links.js";

/**
 * A frame with its axes. The drawing stretches to any width, and the labels keep their size.
 * @param {string} label For screen readers.
 * @param {ChartLabel[]} xLabels
 * @param {ReturnType<typeof roundScale> & {text?: (tick: number) => string}} yScale
 * @param {SVGElement[]} marks In a square from 0 to 100, with y downwards.
 */
export function chartFrame(label, xLabels, yScale, marks) {
  const tickText = yScale.text ?? spell;
  const rules = yScale.ticks.map((tick) =>
    html("span", { class: "y", style: `bottom:${100 * yScale.place(tick)}%` }, tickText(tick)),
  );
  const captions = xLabels.map(({ at, text, isWideOnly }) =>
    html("span", { class: isWideOnly ? "x wide-only" : "x", style: `left:${100 * at}%` }, text),
  );
  const view = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
  const drawing = svg("svg", view, ...marks);
  const frame = { class: "chart", role: "img", "aria-label": label };
  return html("div", frame, ...rules, ...captions, drawing);
}

/** @param {ReturnType<typeof roundScale>} scale */
export function tickLabels(scale) {
  return scale.ticks.map((tick) => ({ at: scale.place(tick), text: spell(tick) }));
}

/**
 * @param {Point[]} points From 0 to 1, with y upwards.
 * @param {Attributes} attributes
 */
export function chartLine(points, attributes) {
  // Starting twice makes a single point show as a dot.
  const places = [...points.slice(0, 1), ...points].map(([x, y]) => `${100 * x},${100 - 100 * y}`);
  return svg("polyline", { points: places.join(" "), ...attributes });
}

/**
 * @param {Band} band
 * @param {ReturnType<typeof roundScale>} scale
 */
function bandShape({ low, high }, scale) {
  /** @type {(ends: number[]) => Point[]} */
  const edge = (ends) => ends.map((elo, step) => [step / (ends.length - 1), scale.place(elo)]);
  return chartLine([...edge(low), ...edge(high).reverse()], { class: "band" });
}

/**
 * @param {HistoryData} history
 * @param {HistoryLine[]} lines
 * @param {Band} [band] The 95% intervals of a single line.
 */
export function historyChart({ unit, labels }, lines, band) {
  const ends = band ? [...band.low, ...band.high] : [];
  const elos = [...lines.flatMap((line) => line.elo), ...ends].filter((elo) => elo !== null);
  if (labels.length < 2 || elos.length === 0) return null;
  // There may be too many to pass as arguments.
  const lowest = elos.reduce((a, b) => Math.min(a, b));
  const highest = elos.reduce((a, b) => Math.max(a, b));
  const scale = roundScale(lowest, highest, 7);
  const last = labels.length - 1;
  const legend = html("ul", { class: "legend" });
  const marks = lines.map(({ name, elo }, index) => {
    const style = `color:var(--line-${index})`;
    /** @type {Point[]} */
    const points = elo.flatMap((y, step) => (y === null ? [] : [[step / last, scale.place(y)]]));
    const line = chartLine(points, { style, id: `line-${index}` });
    line.append(svg("title", {}, name));
    /** @param {boolean} isChosen */
    const mark = (isChosen) => () =>
      document.getElementById(line.id)?.classList.toggle("chosen", isChosen);
    const listeners = { pointerenter: mark(true), pointerleave: mark(false) };
    legend.append(html("li", listeners, html("i", { style }), playerLink(name)));
    return line;
  });
  if (band) marks.unshift(bandShape(band, scale));
  const stride = Math.ceil(labels.length / (unit === "games" ? 6 : 4));
  const xLabels = labels
    .map((text, step) => ({ at: step / last, text }))
    .filter((_, step) => (last - step) % stride === 0);
  const chart = chartFrame(`Ratings by ${unit}`, xLabels, scale, marks);
  return html("div", {}, chart, lines.length > 1 && legend);
}

/** @param {HistoryData} history */
export function historySection(history) {
  const chart = historyChart(history, history.lines);
  const isShown = chart !== null || history.labels.length === 0;
  return isShown && section("history", "History", history.notes, chart);
}

/**
 * The verdict in its colour, and how far the ratio has gone towards either bound.
 * @param {SprtData} sprt
 */
export function sprtVerdict({ verdict, ratio, lower, upper, stop, notes }) {
  const undecided = stop === null ? "Undecided" : "No verdict";
  const [kind, word] = { H1: ["passed", "Passed"], H0: ["failed", "Failed"] }[verdict] ?? [
    "open",
    undecided,
  ];
  const place = (/** @type {number} */ value) =>
    `left:${100 * Math.min(Math.max((value - lower) / (upper - lower), 0), 1)}%`;
  const label = `The log-likelihood ratio is ${spell(ratio, 2)}`;
  return html(
    "div",
    { class: `verdict ${kind}` },
    html("strong", {}, word),
    html("p", { class: "headline" }, notes[0]),
    html(
      "div",
      { class: "gauge" },
      html("span", {}, `H0 ${spell(lower, 2)}`),
      html(
        "div",
        { role: "img", "aria-label": label },
        html("i", { style: place(0) }),
        html("b", { style: place(ratio) }),
      ),
      html("span", {}, `H1 ${spell(upper, 2)}`),
    ),
  );
}

/** @param {SprtData} sprt */
export function sprtSection(sprt) {
  const { lower, upper, trace, stop, notes } = sprt;
  const ratios = [lower, upper, ...trace.map(([, ratio]) => ratio)];
  const y = roundScale(Math.min(...ratios), Math.max(...ratios), 8);
  const x = roundScale(0, trace[trace.length - 1][0], 6);
  /** @type {(bound: number, colour: string) => SVGElement} */
  const boundLine = (bound, colour) =>
    chartLine(
      [0, 1].map((end) => [end, y.place(bound)]),
      { class: "bound", style: `color:rgb(var(${colour}))` },
    );
  const path = chartLine(
    trace.map(([pair, ratio]) => [x.place(pair), y.place(ratio)]),
    {},
  );
  const marks = [boundLine(upper, "--good"), boundLine(lower, "--bad"), path];
  let key =
    `The log-likelihood ratio after each pair. H1 is accepted at ${spell(upper, 2)}, ` +
    `and H0 at ${spell(lower, 2)}.`;
  /** @type {[string, Content][]} */
  const facts = [["Log-likelihood ratio", spell(sprt.ratio, 2)]];
  if (sprt.lead) {
    facts.unshift([`Lead of ${sprt.tested}`, sprt.lead]);
  }
  if (stop !== null) {
    const at = x.place(stop);
    const stopLine = chartLine(
      [0, 1].map((end) => [at, end]),
      { class: "stop" },
    );
    stopLine.append(svg("title", {}, `Stopped after ${counted(stop, "pair")}`));
    marks.push(stopLine, chartLine([[at, y.place(sprt.ratio)]], { class: "dot" }));
    facts.push(["Stopped after", counted(stop, "pair")]);
    key += " The dot marks where the test stopped.";
  }
  return section(
    "sprt",
    "SPRT",
    [key, ...notes.slice(1)],
    sprtVerdict(sprt),
    html("dl", { class: "facts" }, ...factItems(facts)),
    chartFrame("The log-likelihood ratio", tickLabels(x), y, marks),
  );
}
