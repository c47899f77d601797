#include "formats/games/correction_sheet.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "formats/games/results/headings.hpp"
#include "formats/text/position.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

constexpr std::array<std::string_view, 8> sheet_headings{"source", "game", "first", "second",
                                                         "winner", "date", "event", "round"};
constexpr int most_sheet_title_lines = 50;

struct SheetHeader {
    char separator = ',';
    std::vector<std::string> headings; ///< As `heading_key` gives them.

    bool has(std::string_view heading) const { return std::ranges::count(headings, heading) > 0; }
};

std::optional<SheetHeader> sheet_header_in(std::string_view line) {
    for (const char separator : {',', ';', '\t', '|'}) {
        SheetHeader header{separator};
        if (line.find(separator) == line.npos || !split_csv_row(line, separator, header.headings)) {
            continue;
        }
        std::ranges::transform(header.headings, header.headings.begin(), heading_key);
        if (header.has("source") && std::ranges::any_of(edit_keys, [&](const EditKey& key) {
                return header.has(key.name);
            })) {
            return header;
        }
    }
    return std::nullopt;
}

/// A spreadsheet saves all dates in one order, which a day after the 12th gives away.
void settle_date_order(std::vector<CorrectionRow>& rows) {
    std::vector<std::string*> unclear;
    std::set<DateOrder> shown;
    for (CorrectionRow& row : rows) {
        if (std::optional<std::string>& date = row.cells.date; date && !parse_date(*date)) {
            unclear.push_back(&*date);
            const bool has_day_first = parse_date(*date, DateOrder::day_first).has_value();
            if (has_day_first != parse_date(*date, DateOrder::month_first).has_value()) {
                shown.insert(has_day_first ? DateOrder::day_first : DateOrder::month_first);
            }
        }
    }
    if (shown.size() == 1) {
        for (std::string* date : unclear) {
            *date = first_date(*date, *shown.begin()).value_or(*date);
        }
    }
}

class SheetReader {
public:
    SheetReader(TextStream& text, const std::string& file) : text_(text), sheet_{file} {}

    CorrectionSheet read() && {
        read_header();
        for (std::vector<std::string> cells; next_row(cells);) {
            take_row(cells);
        }
        settle_date_order(sheet_.rows);
        if (const auto finding = charset_finding(text_, sheet_.file, false)) {
            sheet_.warnings.push_back(*finding);
        }
        return std::move(sheet_);
    }

private:
    void read_header() {
        std::optional<SheetHeader> header;
        while (!header) {
            const std::optional<TextLine> line = text_.next_line();
            if (!line || line->number > most_sheet_title_lines) {
                throw UsageError(sheet_.file +
                                 ": a sheet of corrections needs a header with source, and any of "
                                 "game, first, second, winner, date, event and round");
            }
            line_ = line->number;
            header = sheet_header_in(line->text);
        }
        header_ = *header;
        std::set<std::string_view> seen;
        for (const std::string& heading : header_.headings) {
            if (heading != "name" && std::ranges::count(sheet_headings, heading) == 0) {
                note_unknown_column(heading);
            } else if (!seen.insert(heading).second) {
                fail("two columns are headed " + in_quotes(heading) + "; rename one");
            }
        }
    }

    void note_unknown_column(const std::string& heading) {
        if (!heading.empty()) {
            sheet_.warnings.push_back(
                {Severity::warning,
                 std::string(checks::unknown_key.code),
                 "the column " + in_quotes(heading) + " is ignored" +
                     suggest_near_miss(heading, {sheet_headings.begin(), sheet_headings.end()}),
                 sheet_.file,
                 {line_, 1}});
        }
    }

    bool next_row(std::vector<std::string>& cells) {
        constexpr int most_lines = 20;
        std::string row;
        for (int count = 0; count < most_lines; ++count) {
            const std::optional<TextLine> line = text_.next_line();
            if (!line && count == 0) {
                return false;
            }
            if (!line) {
                break;
            }
            line_ = line->number - count;
            if (line->too_long) {
                fail("the line is longer than 1 MiB");
            }
            if (split_csv_row(row.append(line->text) += '\n', header_.separator, cells)) {
                return true;
            }
        }
        fail("a quote is opened here and never closed");
    }

    void take_row(const std::vector<std::string>& cells) {
        CorrectionRow row{line_};
        std::string number;
        for (std::size_t index = 0; index < cells.size(); ++index) {
            if (cells[index].empty()) {
                continue;
            }
            if (index >= header_.headings.size()) {
                fail("the row has more cells than the header; a text that holds the separator "
                     "needs double quotes");
            }
            const std::string& heading = header_.headings[index];
            const auto* key = std::ranges::find(edit_keys, heading, &EditKey::name);
            if (key != edit_keys.end()) {
                row.cells.*key->text = label_from(cells[index]);
            } else if (heading == "source" || heading == "game") {
                (heading == "source" ? row.place.file : number) = cells[index];
            }
        }
        const bool is_header = heading_key(row.place.file) == "source" &&
                               (!header_.has("game") || heading_key(number) == "game");
        if (row.cells == RecordEdit{} || is_header || cells.front().starts_with("# ")) {
            return;
        }
        if (row.place.file.empty()) {
            fail("the row names no source");
        }
        if (sheet_.rows.size() == CorrectionSheet::most_rows) {
            fail("a sheet holds at most " + counted(CorrectionSheet::most_rows, "row"));
        }
        row.is_for_all = number == "*";
        row.place.game = number.empty() || row.is_for_all ? 0 : game_number(number);
        sheet_.rows.push_back(std::move(row));
    }

    /// Programs for tables write a column with empty cells as `1.0`.
    std::int64_t game_number(std::string text) const {
        std::ranges::replace(text, ',', '.');
        const double number = parse_number<double>(text).value_or(0);
        // 1,000 could be 1 or a thousand.
        if (!(number >= 1 && number < 1e15) || number != std::floor(number) ||
            text.ends_with(".000")) {
            fail("the game " + in_quotes(text) + " is not a plain whole number from 1, or *");
        }
        return static_cast<std::int64_t>(number);
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw UsageError(fmt::format("{}:{}: {}", sheet_.file, line_, cause));
    }

    TextStream& text_;
    CorrectionSheet sheet_;
    SheetHeader header_;
    std::int64_t line_ = 0; ///< The line on which the current row begins.
};

std::string date_from_cell(const std::string& cell, const std::string& known, DateOrder order) {
    if (cell.empty() || is_date_list(cell)) {
        return cell;
    }
    if (const std::optional<std::string> date = first_date(cell, order)) {
        return *date;
    }
    // A spreadsheet also respells the dates that nobody has touched.
    const auto day_first = first_date(cell, DateOrder::day_first);
    const auto month_first = first_date(cell, DateOrder::month_first);
    if (day_first == known || month_first == known) {
        return known;
    }
    throw Error(fmt::format("the date {} {}", in_quotes(cell),
                            day_first || month_first
                                ? "is unclear; write YYYY-MM-DD, or give --dates dmy or mdy"
                                : "is not a date; write YYYY-MM-DD, YYYY-MM or YYYY"));
}

/// Empty where the record leaves the winner in doubt, so that only a keeper's word settles it.
std::string winner_cell(const ParsedGame& game) {
    const GameRecord& record = game.record;
    if (!record.result || game.findings.has(checks::result_mismatch) ||
        game.findings.has(checks::ambiguous_result)) {
        return {};
    }
    const Seat winner = record.result->winner;
    for (const std::string& text : {record.players[winner], std::string(name_of(winner))}) {
        if (!text.empty() && seat_named(record.players, text) == winner) {
            return text;
        }
    }
    return {};
}

} // namespace

CorrectionSheet read_correction_sheet(TextStream& text, const std::string& file) {
    return SheetReader(text, file).read();
}

bool is_correction_sheet(std::string_view head) {
    head = before_sgf(head);
    for (int number = 1; number <= most_sheet_title_lines && !head.empty(); ++number) {
        if (const std::optional<SheetHeader> header = sheet_header_in(take_line(head))) {
            return std::ranges::all_of(sheet_headings,
                                       [&](auto heading) { return header->has(heading); });
        }
    }
    return false;
}

RecordEdit edit_from_cells(RecordEdit cells, const GameRecord& record, DateOrder order) {
    const RecordEdit known{.first = record.players[Seat::first],
                           .second = record.players[Seat::second],
                           .date = record.date,
                           .event = record.event,
                           .round = record.round,
                           .name = record.name};
    for (const EditKey& key : edit_keys) {
        std::optional<std::string>& cell = cells.*key.text;
        const std::optional<std::string>& text = known.*key.text;
        if (cell == "?" || (cell && text && *cell == label_from(*text))) {
            cell.reset();
        } else if (cell == "-") {
            cell = "";
        }
    }
    if (cells.date) {
        cells.date = date_from_cell(*cells.date, record.date, order);
    }
    return cells;
}

void NewCorrectionSheet::add(const GamePlace& place, const ParsedGame& game) {
    const GameRecord& record = game.record;
    rows_.push_back({place,
                     record.source,
                     {record.players[Seat::first], record.players[Seat::second], winner_cell(game),
                      record.date, record.event, record.round}});
}

Table NewCorrectionSheet::table() const {
    const auto key_of = [](const GamePlace& place) {
        return std::pair(folded(place.file), place.game);
    };
    std::map<std::pair<std::string, std::int64_t>, int> uses;
    for (const Row& row : rows_) {
        ++uses[key_of(row.source.file.empty() ? row.place : row.source)];
    }
    Table table{{sheet_headings.begin(), sheet_headings.end()}};
    for (const Row& row : rows_) {
        const bool is_clear = !row.source.file.empty() && uses[key_of(row.source)] == 1;
        const GamePlace& place = is_clear ? row.source : row.place;
        table.rows.push_back({to_valid_utf8(place.file), place.game});
        table.rows.back().insert(table.rows.back().end(), row.cells.begin(), row.cells.end());
    }
    return table;
}

} // namespace hexarena
