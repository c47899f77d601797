#include "lib/web/report/report.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/text/unicode.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/status.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "lib/web/report/event_data.hpp"
#include "lib/web/report/report_data.hpp"

namespace hexarena {
namespace {

constexpr std::size_t most_in_plain_text = 200;

std::string title_of(const ReportOptions& options, const ReadResults& read,
                     const GameDigest& digest) {
    const std::string tournament =
        read.tournaments.size() == 1 ? read.tournaments.front().rules.name : "";
    for (const std::string& title : {options.title, tournament, digest.event()}) {
        if (!title.empty()) {
            return title;
        }
    }
    return !read.database.empty() && read.tournaments.size() == 1 ? "Hex tournament"
                                                                  : "Hex ratings";
}

/// What the page shows where scripts do not run.
std::string plain_event(const TournamentStatus& status) {
    Table standings = standings_table(status);
    standings.rows.resize(std::min(standings.rows.size(), most_in_plain_text));
    standings.notes = notes_for_spectators(status);
    if (const std::vector<std::string> leaders = leaders_of(status); !leaders.empty()) {
        standings.notes.insert(standings.notes.begin(),
                               fmt::format("{}: {}.", title_of_leaders(status), some_of(leaders)));
    }
    return fmt::format("{} played, {}.\n\n{}\n", counted(status.games_played, "game"),
                       name_of(status.progress.state), to_text(standings));
}

void add_event(const ReadResults& read, nlohmann::ordered_json& data) {
    Database database(read.database, Database::Access::read);
    database.transact([&](SQLite::Database&) {
        const TournamentStatus status = load_standings(database);
        data.emplace("event", event_data(database, status, read.results, data["games"]["list"]));
        status.format->add_to_page(status, data);
        data["progress"] = progress_data(status);
        data["text"] = plain_event(status);
    });
}

std::vector<ListedPlayer> players_in_focus(const GameDigest& digest, const RatingList& list) {
    std::vector<ListedPlayer> players = list.players;
    std::erase_if(players, [&](const ListedPlayer& player) {
        return !digest.focus().contains(player.number);
    });
    return players;
}

} // namespace

std::string make_report(const ReadResults& read, const GameDigest& digest,
                        const RatingOptions& rating, const ReportOptions& options) {
    return render_report(report_data(read, digest, rating, options));
}

nlohmann::ordered_json report_data(const ReadResults& read, const GameDigest& digest,
                                   const RatingOptions& rating, const ReportOptions& options) {
    RatingOptions suited = rating;
    suited.has_window = options.history.window > 0;
    const RatingList list = rate(read.results, suited);
    HistoryOptions history = options.history;
    if (options.on_progress) {
        history.on_progress = options.on_progress;
    }
    std::vector<Conditions> tournaments = read.tournaments;
    for (Conditions& tournament : tournaments) {
        if (!options.shows_commands) {
            hide_commands(tournament);
        }
    }

    nlohmann::ordered_json data{{"title", printable(title_of(options, read, digest))},
                                {"text", ""}};
    const auto add = [&](const char* key, nlohmann::ordered_json section) {
        data[key] = std::move(section);
        if (options.on_progress) {
            options.on_progress();
        }
    };
    add("ratings", ratings_data(list));
    add("focus", players_json(players_in_focus(digest, list)));
    add("series", series_data(tournaments, list));
    add("matrix", matrix_data(read.results, list));
    add("history", history_data(read.results, list, history, digest.focus()));
    if (list.games > 0 && (options.sprt != SprtChoices() || !read.tests.empty())) {
        const SprtReplay replay = replay_sprt(read, options.sprt);
        add("sprt", sprt_data(replay));
        // Ratings would give a second lead, from another model.
        data["sprt"]["replacesRatings"] = list.names.size() == 2 && list.options.anchors.empty();
    }
    add("boards", boards_data(digest));
    add("play", play_data(digest, list));
    add("conditions", conditions_data(tournaments, digest, read.results, list));
    add("scores", scores_data(digest, list));
    add("games", games_data(digest, list, !read.database.empty()));
    if (!read.database.empty() && read.tournaments.size() == 1 &&
        !read.tournaments.front().players.empty()) {
        add_event(read, data);
    }
    data["text"] = data["text"].get<std::string>() + plain_ratings(list, data);
    return data;
}

std::string render_report(nlohmann::ordered_json data) {
    const std::string text = data.at("text");
    data.erase("text");
    return render_page(data.at("title").get<std::string>(), data, text);
}

nlohmann::ordered_json tournament_report_data(const std::filesystem::path& database,
                                              const ReportOptions& options,
                                              std::string& first_error) {
    const auto note_error = [&](const Diagnostic& diagnostic) {
        if (diagnostic.severity == Severity::error && first_error.empty()) {
            first_error = to_string(diagnostic);
        }
    };
    GameDigest digest(options.most_games);
    const auto add = [&](const GameRecord& record, const RatedGame& rated, bool is_whole) {
        if (options.on_progress) {
            options.on_progress();
        }
        digest.add(record, rated, is_whole);
    };
    // Only SQLite may open the file: closing any other descriptor of it would drop the locks that
    // this process holds as the writer.
    const ResultSources sources{.source = {.sources = {absolute(database)}, .are_databases = true}};
    const ReadResults read = read_results(
        sources, note_error, add, std::bind_front(&GameDigest::add_unrated, std::ref(digest)));
    if (read.tournaments.empty() && read.results.games().empty()) {
        throw Error(first_error);
    }
    return report_data(read, digest, {}, options);
}

} // namespace hexarena
