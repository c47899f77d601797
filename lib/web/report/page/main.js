import { addressedSection } from "./address.js";
import { sprtSection } from "./charts.js";
import { choiceEvents, choose } from "./choices.js";
import { html, updateChildren } from "./dom.js";
import { standingsSection } from "./event.js";
import { noteGamesInPlay } from "./game_state.js";
import { aboutEvent, summaryItems } from "./header.js";
import { currentPlace, setMarks } from "./links.js";
import { liveSection } from "./live.js";
import { followNews, ownDataText, servesAsNewsFrame } from "./news.js";
import { playerSections } from "./player.js";
import { keepingPlace } from "./reading_place.js";
import { matchSections } from "./rounds.js";
import { tickClocks } from "./seats.js";
import { seriesSection } from "./series.js";
import { isUnreachable, runSignal } from "./signal.js";
import { statisticsSections } from "./statistics.js";
import { tuningSection } from "./tuning.js";
import { updateViewer } from "./viewer.js";

/** @param {ReportData} data */
function overviewSections(data) {
  const event = data.event?.hasStandings ? data.event : undefined;
  const focus = data.focus.map((player) => player.name).join(", ");
  const scope = `First moves, play and games are those of ${focus}. All else is of the whole pool.`;
  return [
    focus !== "" && html("p", { class: "scope" }, scope),
    data.tuning && tuningSection(data.tuning),
    // Until the end they are beside the boards.
    event && data.progress?.state === "finished" && standingsSection(data, event),
    seriesSection(data),
    ...(event ? matchSections(data, event) : []),
    data.sprt && sprtSection(data.sprt),
    ...statisticsSections(data),
  ].map((part) => part ?? null);
}

/**
 * What the sections below the broadcast show of the progress.
 * @param {ReportData} data
 */
function outlineOf({ progress }) {
  return progress ? `${runSignal(progress)} ${progress.playing.map((game) => game.number)}` : "";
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
    this.drawnOutline = "";
    this.wasUnreachable = false;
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
    const namesSection = addressedSection() !== null;
    const { player, game } = currentPlace();
    if (player !== null || namesSection) return player;
    if (game !== null && document.querySelector("#sections > *")) return this.player;
    return focus.length === 1 ? focus[0].name : null;
  }

  draw() {
    const { data, player } = this;
    document.title = player === null ? data.title : `${player} – ${data.title}`;
    setMarks(data.event?.marks ?? []);
    this.drawnOutline = outlineOf(data);
    fillPart("h1", [data.title]);
    fillPart("#about", [aboutEvent(data)]);
    fillPart("#sections", player === null ? overviewSections(data) : playerSections(data, player));
    this.drawProgress();
  }

  drawProgress() {
    this.wasUnreachable = isUnreachable();
    noteGamesInPlay(this.data);
    fillPart("#summary", summaryItems(this.data));
    fillPart("#progress", [this.player === null && liveSection(this.data)]);
    const links = [...document.querySelectorAll("main section")].map((part) =>
      html("a", { href: `#${part.id}` }, part.querySelector("h2")?.textContent ?? ""),
    );
    const back = html("a", { href: "#overview" }, "‹ All players");
    fillPart("nav", this.player === null ? links : [back]);
    updateViewer(this.data);
  }

  /** @param {ReportData} news */
  take(news) {
    const isAllNew = news.games !== this.data.games || outlineOf(news) !== this.drawnOutline;
    const isSame = news === this.data && news.progress?.state === "finished";
    this.data = news;
    if (isAllNew) keepingPlace(() => this.draw());
    else if (!isSame) keepingPlace(() => this.drawProgress());
  }

  /** News that fails to come is news too. */
  tick() {
    if (outlineOf(this.data) !== this.drawnOutline || isUnreachable() !== this.wasUnreachable) {
      keepingPlace(() => this.draw());
    }
    tickClocks();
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
    // The stage fills the window below the header, which may take several lines.
    new ResizeObserver(([{ target }]) => {
      keepingPlace(() => document.body.style.setProperty("--header", `${target.clientHeight}px`));
    }).observe(document.querySelector("header") ?? document.body);
    this.draw();
    followNews(this.data, (news) => this.take(news));
    if (this.data.progress) setInterval(() => this.tick(), 200);
  }
}

if (!servesAsNewsFrame()) new ReportPage(JSON.parse(ownDataText())).start();
