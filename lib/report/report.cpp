#include "lib/report/report.hpp"

#include <functional>

#include <nlohmann/json.hpp>

#include "formats/table/writers.hpp"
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
        table.notes.emplace_back("The list goes on.");
    }
    return to_text(table);
}

} // namespace

std::string make_report(const ReadResults& read, const GameDigest& digest,
                        const RatingOptions& rating, const ReportOptions& options) {
    const RatingList list = rate(read.results, rating);
    const std::string title = title_of(options, read, digest);

    nlohmann::ordered_json data;
    data["ratings"] = ratings_data(list);
    data["matrix"] = matrix_data(read.results, list);
    data["history"] = history_data(read.results, list, options.history);
    if (list.games > 0 &&
        (options.sprt != SprtChoices() || find_sprt_tournament(read) != nullptr)) {
        data["sprt"] = sprt_data(replay_sprt(read, options.sprt));
    }
    data["boards"] = boards_data(digest);
    data["play"] = play_data(digest, list);
    data["conditions"] = conditions_data(read.tournaments, digest, read.results, list);
    data["games"] = games_data(digest, list);

    return render_page(title, data, plain_table(list));
}

} // namespace hexarena
