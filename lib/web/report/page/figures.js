// Numbers in words and colours.

/** By their decimals. Making one takes far longer than using it. @type {Intl.NumberFormat[]} */
const numberFormats = [];

/** @param {number} number */
export function spell(number, decimals = 0) {
  const rounded = Number(number.toFixed(decimals)) || 0;
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  numberFormats[decimals] ??= new Intl.NumberFormat("en", digits);
  return numberFormats[decimals].format(rounded).replace("-", "−");
}

/** @param {{low: number, high: number}} estimate */
export function intervalText({ low, high }) {
  return `${spell(low)} to ${spell(high)}`;
}

/** @param {number} wins */
export function spellWins(wins) {
  return spell(wins, Number.isInteger(wins) ? 0 : 1);
}

/** @param {number} share */
export function percent(share, decimals = 0) {
  return `${spell(100 * share, decimals)}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${spellWins(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number | null} seconds */
export function duration(seconds) {
  if (seconds === null) return "";
  if (seconds < 1) return `${spell(1000 * seconds, seconds < 0.01 ? 2 : 0)} ms`;
  return seconds < 120 ? `${spell(seconds, 1)} s` : `${spell(seconds / 60, 1)} min`;
}

/** As a clock shows it, such as 4:07 or 1:04:07. @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.max(0, Math.round(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const twoDigits = (/** @type {number} */ number) => `${number}`.padStart(2, "0");
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(whole % 60)}`;
}

/**
 * A colour from orange at 0 through clear at 1/2 to blue at 1, which colour-blind eyes tell apart.
 * @param {number} share
 */
export function tint(share) {
  return `rgb(var(${share < 0.5 ? "--low" : "--high"}) / ${1.3 * Math.abs(share - 0.5)})`;
}

/**
 * A scale from `low` or less to `high` or more, with about `steps` round steps.
 * @param {number} low
 * @param {number} high
 * @param {number} steps
 */
export function roundScale(low, high, steps) {
  const rough = Math.max((high - low) / steps, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1);
  return {
    ticks: Array.from({ length: count + 1 }, (_, index) => (first + index) * step),
    /** Where a value lies, from 0 to 1. @param {number} value */
    place: (value) => (value / step - first) / count,
  };
}
