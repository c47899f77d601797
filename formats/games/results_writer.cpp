#include "formats/games/results_writer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/table/csv_field.hpp"
#include "formats/text/position.hpp"
#include "lib/core/error.hpp"
#include "lib/record/date.hpp"

namespace hexarena {
namespace {

std::string pgn_tag(std::string_view name, std::string_view value) {
    std::string text;
    for (const char c : value.empty() ? "?" : value) {
        text.append(c == '"' || c == '\\' ? "\\" : "").push_back(is_line_break(c) ? ' ' : c);
    }
    return fmt::format("[{} \"{}\"]\n", name, text);
}

std::string pgn_date(const std::string& text) {
    std::string date = first_date(text).value_or("");
    std::ranges::replace(date, '-', '.');
    return date.append(std::string_view("????.??.??").substr(date.size()));
}

} // namespace

std::string csv_heading(bool metadata) {
    return metadata ? "first,second,winner,reason,board,moves,event,round,date,name,pair\n"
                    : "first,second,winner\n";
}

std::string to_csv_line(const GameRecord& record, bool metadata) {
    const auto& [first, second] = record.players.values;
    const auto& result = record.result;
    if (result && (first == second || record.players[result->winner].empty())) {
        throw Error("CSV names the winner, so it needs two players with different names");
    }
    std::string line = fmt::format("{},{},{}", csv_field(first), csv_field(second),
                                   result ? csv_field(record.players[result->winner]) : "");
    if (metadata) {
        line += fmt::format(",{},{},{},{},{},{},{},{}", result ? name_of(result->reason) : "",
                            to_string(record.rules.size), record.moves.size(),
                            csv_field(record.event), csv_field(record.round),
                            csv_field(record.date), csv_field(record.name), csv_field(record.pair));
    }
    return line + '\n';
}

std::string to_pgn(const GameRecord& record) {
    std::string result = "*";
    if (record.result) {
        result = record.result->winner == Seat::first ? "1-0" : "0-1";
    }
    return pgn_tag("Event", record.event) + pgn_tag("Site", "") +
           pgn_tag("Date", pgn_date(record.date)) + pgn_tag("Round", record.round) +
           pgn_tag("White", record.players[Seat::first]) +
           pgn_tag("Black", record.players[Seat::second]) + pgn_tag("Result", result) +
           (record.pair.empty() ? "" : pgn_tag("Pair", record.pair)) + '\n' + result + "\n\n";
}

} // namespace hexarena
