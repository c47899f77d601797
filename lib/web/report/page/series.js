// Strength against a swept value, or against the order of checkpoints.

import { chartFrame, chartLine } from "./charts.js";
import { html, section, subsection, svg } from "./dom.js";
import { roundScale } from "./figures.js";
import { markOf, playerLink } from "./links.js";
import { estimateText } from "./ratings.js";

/**
 * As many of the values as have room, always with the last.
 * @param {SeriesPoint[]} points
 */
function valueLabels(points) {
  /** @param {string} value */
  const short = (value) => (value.length > 12 ? `…${value.slice(-11)}` : value);
  const room = 0.013 * Math.max(4, ...points.map(({ value }) => short(value).length));
  /** @type {ChartLabel[]} */
  const labels = [];
  let lastOnPhones = Infinity;
  for (const { at, value } of [...points].sort((a, b) => b.at - a.at)) {
    if (labels.length === 0 || labels[labels.length - 1].at - at >= room) {
      const isWideOnly = lastOnPhones - at < 2.5 * room;
      lastOnPhones = isWideOnly ? lastOnPhones : at;
      labels.push({ at, text: short(value), isWideOnly });
    }
  }
  return labels;
}

/**
 * @param {SeriesData} series
 * @param {Map<string, RatedPlayer>} rated
 * @param {boolean} isNamed
 */
function seriesChart({ name, axis, isLogarithmic, isCut, lines }, rated, isNamed) {
  const rows = lines.map((line) =>
    line.points.flatMap((point) => {
      const player = rated.get(point.name);
      return player ? [{ ...point, player }] : [];
    }),
  );
  const all = rows.flat();
  const ends = all.flatMap(({ player }) => [player.low, player.high]);
  const scale = roundScale(Math.min(...ends), Math.max(...ends), 7);
  const marks = rows.flatMap((points, index) => {
    const style = `color:var(--line-${index})`;
    // Lines stand a little apart, so that their intervals do not hide each other.
    const shift = 0.008 * (index - (rows.length - 1) / 2);
    /** @type {(at: number, elo: number) => Point} */
    const place = (at, elo) => [at + shift, scale.place(elo)];
    const path = points.map(({ at, player }) => place(at, player.elo));
    const details = points.flatMap(({ at, player }) => {
      const bar = [place(at, player.low), place(at, player.high)];
      const dot = chartLine([place(at, player.elo)], { class: "point", style });
      dot.append(svg("title", {}, `${player.name}: ${estimateText(player)}`));
      return [chartLine(bar, { class: "margin", style }), dot];
    });
    return [chartLine(path, { style }), ...details];
  });
  const keys = lines.map((line, index) =>
    html("li", {}, html("i", { style: `color:var(--line-${index})` }), line.name),
  );
  const title = `Elo by ${axis}${isLogarithmic ? " (logarithmic)" : ""}${isNamed ? `: ${name}` : ""}`;
  const chart = chartFrame(title, valueLabels(all), scale, marks);
  const more = isCut && html("li", {}, "Further lines are not shown.");
  const legend = lines.length > 1 && html("ul", { class: "legend" }, ...keys, more);
  const marked = all.filter((point) => markOf(point.name));
  const items = marked.map((point) => html("li", {}, playerLink(point.name)));
  const remarks = items.length > 0 && html("ul", { class: "legend" }, ...items);
  return subsection(title, html("div", {}, chart, legend, remarks));
}

/** @param {ReportData} data */
export function seriesSection({ series, ratings }) {
  if (series.length === 0) return null;
  const rated = new Map(ratings.players.map((player) => [player.name, player]));
  const notes = ["The ratings and their 95% intervals are those of the table of ratings."];
  const charts = series.map((one) => seriesChart(one, rated, series.length > 1));
  return section("series", "Strength", notes, ...charts);
}
