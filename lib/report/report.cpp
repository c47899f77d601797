#include "lib/report/report.hpp"

#include <functional>
#include <utility>

#include <nlohmann/json.hpp>

#include "formats/table/table.hpp"
#include "lib/rating/rating_output.hpp"
#include "lib/report/page.hpp"
#include "lib/report/report_data.hpp"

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
    return "Hex ratings";
}

std::string plain_table(const RatingList& list) {
    Table table = rating_table(list);
    if (table.rows.size() > most_in_plain_text) {
        table.rows.resize(most_in_plain_text);
        table.notes.emplace_back("Further players are not shown.");
    }
    return to_text(table);
}

} // namespace

std::string make_report(const ReadResults& read, const GameDigest& digest,
                        const RatingOptions& rating, const ReportOptions& options) {
    const RatingList list = rate(read.results, rating);
    const std::string title = title_of(options, read, digest);
    HistoryOptions history = options.history;
    if (options.on_progress) {
        history.on_progress = options.on_progress;
    }

    nlohmann::ordered_json data;
    const auto add = [&](const char* key, nlohmann::ordered_json section) {
        data[key] = std::move(section);
        if (options.on_progress) {
            options.on_progress();
        }
    };
    add("ratings", ratings_data(list));
    add("matrix", matrix_data(read.results, list));
    add("history", history_data(read.results, list, history));
    if (list.games > 0 &&
        (options.sprt != SprtChoices() || find_sprt_tournament(read) != nullptr)) {
        add("sprt", sprt_data(replay_sprt(read, options.sprt)));
    }
    add("boards", boards_data(digest));
    add("play", play_data(digest, list));
    add("conditions", conditions_data(read.tournaments, digest, read.results, list));
    add("games", games_data(digest, list));

    return render_page(title, data, plain_table(list));
}

} // namespace hexarena
