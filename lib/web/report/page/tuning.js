import { chartFrame, chartLine, tickLabels } from "./charts.js";
import { html, section, subsection } from "./dom.js";
import { roundScale } from "./figures.js";

/**
 * @param {TunedParameter} parameter
 * @param {number[]} games
 */
function parameterChart({ name, best, ticks, path }, games) {
  const x = roundScale(0, games[games.length - 1], 4);
  const labels = new Map(ticks);
  const y = {
    ticks: [...labels.keys()],
    place: (/** @type {number} */ at) => at,
    text: (/** @type {number} */ at) => labels.get(at) ?? "",
  };
  /** @type {Point[]} */
  const points = path.map((at, step) => [x.place(games[step]), at]);
  const start = chartLine(
    [0, 1].map((end) => [end, path[0]]),
    { class: "bound stop" },
  );
  const style = "color:var(--line-0)";
  const last = chartLine(points.slice(-1), { class: "point", style });
  const marks = [start, chartLine(points, { style }), last];
  return subsection(`${name} = ${best}`, chartFrame(`The path of ${name}`, tickLabels(x), y, marks));
}

/** @param {TuningData} tuning */
export function tuningSection({ games, parameters, headline, notes }) {
  const key =
    "Each chart shows the best value after so many games, over the parameter's whole range. " +
    "The dashed line is its starting value.";
  const charts = parameters.map((parameter) => parameterChart(parameter, games));
  return section(
    "tuning",
    "Tuning",
    [...notes, key],
    html("p", { class: "headline" }, headline),
    html("div", { class: "halves" }, ...charts),
  );
}
