#include "formats/source/site_dates.hpp"

#include <map>
#include <set>
#include <unistd.h>
#include <vector>

#include "formats/games/registry.hpp"

namespace hexarena {
namespace {

SiteCalendar survey_monthly_events(const SourceOptions& options, PipeCopies& copies) {
    std::map<Day, std::vector<std::int32_t>> numbers;
    std::set<std::int32_t> seen;
    const auto note = [&](const GameRecord& record) {
        const std::int32_t number = site_game_number(record.name);
        const Day month = number > 0 ? month_of_site_event(record.event) : no_day;
        if (month != no_day && seen.insert(number).second) {
            numbers[month].push_back(number);
        }
    };
    const DiagnosticSink ignore = [](const Diagnostic&) {};
    const ResultSink rows{[&](const ResultRow& row) { note(row.record); }, ignore, ignore};
    const auto read = [&](Input& input) {
        if (input.is_database() || read_result_rows(input.text, {}, rows)) {
            return;
        }
        if (const GameFormat* format = recognise_format(input.text);
            format != nullptr && format->read_games != nullptr) {
            format->read_games(input.text, options.read_options(),
                               [&](const ParsedGame& game) { note(game.record); });
        }
    };
    // The caller is in the middle of a source, which may be one of the copies.
    std::map<int, off_t> offsets;
    for (const auto& [name, copy] : copies) {
        offsets[copy.get()] = lseek(copy.get(), 0, SEEK_CUR);
    }
    for (const std::string& source : options.sources) {
        visit_inputs(source, options.encoding, read, ignore, {}, &copies);
    }
    for (const auto& [descriptor, offset] : offsets) {
        lseek(descriptor, offset, SEEK_SET);
    }
    return SiteCalendar(numbers);
}

} // namespace

std::string SiteDates::date_of(const GameRecord& record, const SourceOptions& options,
                               PipeCopies& copies, const DiagnosticSink& report) {
    const std::int32_t number = record.date.empty() ? site_game_number(record.name) : 0;
    if (number == 0 || options.are_databases) {
        return record.date;
    }
    if (!calendar_) {
        calendar_ = survey_monthly_events(options, copies);
        report({Severity::warning, "inferred-date",
                calendar_->knows_dates()
                    ? "Little Golem's games have no dates, so they were selected by estimates from "
                      "their numbers and the names of its monthly events"
                    : "Little Golem's games have no dates, and no monthly event among them ties "
                      "their numbers to a month, so no date selects them"});
    }
    return calendar_->knows_dates() ? period_label(calendar_->day_of(number), Period::day) : "";
}

} // namespace hexarena
