#include "formats/games/results/csv_header.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/games/parsed_game.hpp"
#include "formats/games/record_fields.hpp"
#include "formats/table/table.hpp"
#include "formats/text/position.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr int most_title_lines = 50;

/// The accepted headings of each required column, with the usual one first.
constexpr std::array<std::array<std::string_view, 4>, 3> required_headings{{
    {"first", "firstplayer", "player1", "black"},
    {"second", "secondplayer", "player2", "white"},
    {"winner", "winnername", "wonby", "result"},
}};

std::optional<std::size_t> column_headed(const CsvHeader& header, std::string_view heading) {
    const auto found = std::ranges::find(header.headings, heading);
    if (found == header.headings.end()) {
        return std::nullopt;
    }
    return found - header.headings.begin();
}

/// Fills in the columns, and returns how many of the required ones were found.
int locate_columns(CsvHeader& header) {
    const std::array columns{&header.players[Seat::first], &header.players[Seat::second],
                             &header.winner};
    int located = 0;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const auto& choices = required_headings[i];
        const auto* heading = std::ranges::find_first_of(choices, header.headings);
        if (heading == choices.end()) {
            header.fault = fmt::format("the header has no column \"{}\"; a table of results needs "
                                       "first, second and winner",
                                       choices.front());
            continue;
        }
        ++located;
        *columns[i] = *column_headed(header, *heading);
        if (std::ranges::count(header.headings, *heading) > 1) {
            header.fault = fmt::format("two columns are headed \"{}\"; rename one", *heading);
        }
    }
    header.date = column_headed(header, "date");
    header.event = column_headed(header, "event");
    header.round = column_headed(header, "round");
    header.reason = column_headed(header, "reason");
    header.pair = column_headed(header, "pair");
    if (column_headed(header, "playhash") || column_headed(header, "gameid") ||
        column_headed(header, "name")) {
        for (const RecordField& field : row_fields()) {
            header.fields.push_back(column_headed(header, heading_key(field.key)));
        }
    }
    return located;
}

bool looks_like_result_row(const std::vector<std::string>& fields) {
    return fields.size() == 3 && fields[0] != fields[1] && !fields[2].empty() &&
           (fields[2] == fields[0] || fields[2] == fields[1]);
}

} // namespace

std::string heading_key(std::string_view heading) {
    std::string key = to_lower(heading);
    std::erase_if(key, [](char c) { return is_space(c) || c == '_' || c == '-' || c == '#'; });
    return key;
}

std::optional<CsvHeader> find_csv_header(std::string_view head) {
    std::optional<CsvHeader> unclear;
    std::vector<std::string> fields;
    const std::size_t whole = head.size();
    head = before_sgf(head);
    const bool may_be_unclear = head.size() == whole && head.find('\0') == head.npos;
    for (int number = 1; number <= most_title_lines && !head.empty(); ++number) {
        const std::string_view line = head.substr(0, line_length(head));
        head.remove_prefix(line.size() + line_break_length(head.substr(line.size())));
        for (const char separator : {',', ';', '\t', '|'}) {
            if (line.find(separator) == std::string_view::npos ||
                !split_csv_row(line, separator, fields)) {
                continue;
            }
            CsvHeader header{number, separator, std::vector<std::string>(fields.size())};
            std::ranges::transform(fields, header.headings.begin(), heading_key);
            const int located = locate_columns(header);
            if (located == 3) {
                return header;
            }
            if (located == 0 && looks_like_result_row(fields)) {
                header.fault = "results come before any header, so the columns are unclear; put "
                               "first,second,winner above them";
                unclear = unclear.value_or(header);
            } else if (located == 2 || column_headed(header, "winner")) {
                unclear = unclear.value_or(header);
            }
        }
    }
    return may_be_unclear ? unclear : std::nullopt;
}

} // namespace hexarena
