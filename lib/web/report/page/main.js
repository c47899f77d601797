import { sprtSection } from "./charts.js";
import { choiceEvents, choose } from "./choices.js";
import { factItems, html, updateChildren } from "./dom.js";
import { championLinks, roundsSection, standingsSection } from "./event.js";
import { percent, spell } from "./figures.js";
import { currentPlace } from "./links.js";
import { liveSection } from "./live.js";
import { followNews, ownDataText, servesAsNewsFrame } from "./news.js";
import { playerSections } from "./player.js";
import { seriesSection } from "./series.js";
import { statisticsSections } from "./statistics.js";
import { tuningSection } from "./tuning.js";
import { updateViewer } from "./viewer.js";

/** @param {ReportData} data */
function summaryItems({ ratings, play, event, sprt, tuning }) {
  /** @type {[string, Content][]} */
  const facts = [
    ["Rated games", spell(ratings.games)],
    ["Players", spell(event?.names.length ?? ratings.rated)],
  ];
  if (event?.champions.length === 1 && !sprt && !tuning) {
    facts.unshift(["Champion", html("span", {}, ...championLinks(event))]);
  }
  if (ratings.advantage !== null) {
    const margin = spell(ratings.advantageMargin);
    facts.push(["First-seat advantage", `${spell(ratings.advantage)} ± ${margin} Elo`]);
  }
  if (play.swapChances > 0) facts.push(["Swapped", percent(play.swaps / play.swapChances)]);
  return factItems(facts);
}

/** @param {ReportData} data */
function overviewSections(data) {
  const event = data.event?.hasStandings ? data.event : undefined;
  const focus = data.focus.map((player) => player.name).join(", ");
  const scope = `First moves, play and games are those of ${focus}. All else is of the whole pool.`;
  return [
    focus !== "" && html("p", { class: "scope" }, scope),
    data.tuning && tuningSection(data.tuning),
    seriesSection(data),
    event && standingsSection(event),
    event && roundsSection(event),
    data.sprt && sprtSection(data.sprt),
    ...statisticsSections(data),
  ].map((part) => part ?? null);
}

/**
 * @param {string} selector
 * @param {Content[]} content
 */
function fillPart(selector, content) {
  const part = document.querySelector(selector);
  if (part) updateChildren(part, content);
}

class ReportPage {
  /** @param {ReportData} data */
  constructor(data) {
    this.data = data;
    this.isCutOff = false;
    /** @type {string | null} */
    this.player = null;
    this.player = this.wantedPlayer();
  }

  /**
   * A report about one player opens at that player, and the viewer opens over what is shown.
   * @returns {string | null}
   */
  wantedPlayer() {
    const { focus } = this.data;
    const namesSection = /^#[\w-]+$/.test(location.hash);
    const { player, game } = currentPlace();
    if (player !== null || namesSection) return player;
    if (game !== null && document.querySelector("#sections > *")) return this.player;
    return focus.length === 1 ? focus[0].name : null;
  }

  draw() {
    const { data, player } = this;
    document.title = player === null ? data.title : `${player} – ${data.title}`;
    fillPart("h1", [data.title]);
    fillPart("#summary", summaryItems(data));
    fillPart("#sections", player === null ? overviewSections(data) : playerSections(data, player));
    this.drawProgress();
  }

  drawProgress() {
    fillPart("#progress", [this.player === null && liveSection(this.data, this.isCutOff)]);
    const links = [...document.querySelectorAll("main section")].map((part) =>
      html("a", { href: `#${part.id}` }, part.querySelector("h2")?.textContent ?? ""),
    );
    const back = html("a", { href: "#overview" }, "‹ All players");
    fillPart("nav", this.player === null ? links : [back]);
    updateViewer(this.data);
  }

  /** @param {ReportData | null} news */
  take(news) {
    const hasNewResults = news !== null && news.games !== this.data.games;
    this.data = news ?? this.data;
    this.isCutOff = news === null;
    if (hasNewResults) this.draw();
    else this.drawProgress();
  }

  /** After Back or Forward, the browser then restores how far the page was scrolled. */
  followAddress() {
    const isOtherPage = this.player !== this.wantedPlayer();
    this.player = this.wantedPlayer();
    this.draw();
    if (isOtherPage) {
      scrollTo(0, 0);
      document.querySelector("main")?.focus({ preventScroll: true });
    }
  }

  start() {
    choiceEvents.addEventListener("change", () => this.draw());
    addEventListener("popstate", () => this.followAddress());
    addEventListener("beforeprint", () => choose({ printing: true }));
    addEventListener("afterprint", () => choose({ printing: false }));
    matchMedia("print").addEventListener("change", () => this.draw());
    this.draw();
    followNews(this.data, (news) => this.take(news));
  }
}

if (!servesAsNewsFrame()) new ReportPage(JSON.parse(ownDataText())).start();
