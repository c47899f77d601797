#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "formats/games/parsed_game.hpp"
#include "formats/games/record_fields.hpp"
#include "formats/games/registry.hpp"
#include "formats/games/results/csv_header.hpp"
#include "formats/table/table.hpp"
#include "formats/text/stream.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/date.hpp"

namespace hexarena {
namespace {

/// A quote that stays open for more lines is taken for a mistake, so that the rest of the file is
/// still read.
constexpr std::size_t most_lines_in_a_row = 20;

class CsvResultReader {
public:
    CsvResultReader(const CsvHeader& header, DateOrder order, const ResultSink& sink)
        : header_(header), order_(order), sink_(sink) {}

    void read_line(const TextLine& line) {
        if (line.too_long) {
            read_pending_lines(true);
            line_ = line.number;
            reject("too-large", "the line is longer than 1 MiB");
            return;
        }
        if (pending_lines_.empty()) {
            line_ = line.number;
            if (split_csv_row(line.text, header_.separator, fields_)) {
                read_row();
                return;
            }
        }
        pending_lines_.emplace_back(line.text);
        read_pending_lines(false);
    }

    /// Reads a row that spans several lines once its quote closes. If the quote never closes,
    /// reports the row's first line and starts again from the next.
    void read_pending_lines(bool at_end) {
        while (!pending_lines_.empty()) {
            std::string row;
            auto next = pending_lines_.begin();
            bool is_closed = false;
            while (!is_closed && next != pending_lines_.end()) {
                row.append(*next++) += '\n';
                is_closed = split_csv_row(row, header_.separator, fields_);
            }
            if (is_closed) {
                read_row();
            } else if (at_end || pending_lines_.size() > most_lines_in_a_row) {
                reject("open-quote", "a quote is opened here and never closed");
                next = pending_lines_.begin() + 1;
            } else {
                return;
            }
            line_ += next - pending_lines_.begin();
            pending_lines_.erase(pending_lines_.begin(), next);
        }
    }

private:
    void read_row() {
        const std::size_t filled = fields_.size() - std::ranges::count(fields_, std::string_view());
        const std::size_t needed = 1 + std::max({header_.players[Seat::first],
                                                 header_.players[Seat::second], header_.winner});
        const auto is_filled = [](const std::string& field) { return !field.empty(); };
        if (filled == 0 || (filled == 1 && fields_.front().starts_with('#'))) {
            return;
        }
        if (filled == 1) {
            warn("not-a-result", in_quotes(*std::ranges::find_if(fields_, is_filled)) +
                                     " is the only field of its row, so the row is skipped");
        } else if (fields_.size() < needed) {
            reject("bad-row", fmt::format("the row has {} fields, but the header has {}",
                                          fields_.size(), header_.headings.size()));
        } else if (std::any_of(fields_.begin() +
                                   std::min(std::ssize(fields_), std::ssize(header_.headings)),
                               fields_.end(), is_filled)) {
            reject("bad-row", "the row has more fields than the header; a name that holds the "
                              "separator needs double quotes");
        } else if (!repeats_header()) {
            read_game();
        }
    }

    bool repeats_header() const {
        return std::ranges::all_of(
            std::array{header_.winner, header_.players[Seat::first], header_.players[Seat::second]},
            [&](std::size_t i) { return heading_key(fields_[i]) == header_.headings[i]; });
    }

    void read_game() {
        GameRecord& record = row_.record;
        for (const Seat seat : both_seats) {
            record.players[seat] = fields_[header_.players[seat]];
        }
        const std::string& winner = fields_[header_.winner];
        const std::optional<float> score = score_for(winner);
        if (!score && !is_one_of(winner, {"", "*", "?", "-", "null", "none", "na", "n/a"})) {
            reject("unknown-winner",
                   fmt::format("the winner {} is neither {} nor {}", in_quotes(winner),
                               in_quotes(record.players[Seat::first]),
                               in_quotes(record.players[Seat::second])));
            return;
        }
        row_.set_first_score(score);
        record.event = optional_field(header_.event);
        record.round = optional_field(header_.round);
        if (record.result && is_one_of(optional_field(header_.reason), {"forfeit", "walkover"})) {
            record.result->reason = Reason::forfeit;
        }
        record.pair = optional_field(header_.pair);
        read_date(optional_field(header_.date));
        if (header_.fields.empty() || read_fields()) {
            sink_.accept(row_);
        }
    }

    bool read_fields() {
        const std::string fault = read_row_fields(
            [this](std::size_t index) { return optional_field(header_.fields[index]); },
            row_.record);
        if (!fault.empty()) {
            reject("bad-value", fault);
        }
        return fault.empty();
    }

    /// Names are tried before keywords, so that a player may be called `draw`.
    std::optional<float> score_for(std::string_view winner) const {
        const auto& [first, second] = row_.record.players.values;
        if (winner.empty()) {
            return std::nullopt;
        }
        if (winner == first || winner == second) {
            return winner == first ? 1.0F : 0.0F;
        }
        const bool resembles_first = folded(winner) == folded(first);
        if (resembles_first != (folded(winner) == folded(second))) {
            return resembles_first ? 1.0F : 0.0F;
        }
        for (const Seat seat : both_seats) {
            if (is_one_of(heading_key(winner),
                          {name_of(seat), header_.headings[header_.players[seat]]})) {
                return seat == Seat::first ? 1.0F : 0.0F;
            }
        }
        if (is_one_of(winner, {"draw", "tie"})) {
            return 0.5F;
        }
        // With colours as headings, 1-0 could be chess's win for White or Hex's for Black.
        const bool has_colours = header_.headings[header_.players[Seat::first]] == "black";
        return has_colours ? std::nullopt : parse_game_score(winner);
    }

    void read_date(std::string_view text) {
        const std::optional<Date> date = text.empty() ? std::nullopt : parse_date(text, order_);
        row_.record.date = date ? to_string(*date) : "";
        if (!date && !text.empty() && !std::exchange(warned_of_dates_, true)) {
            warn("unclear-date", "the date " + in_quotes(text) +
                                     " and others like it are ignored; write YYYY-MM-DD, or give "
                                     "--dates dmy or mdy for those like 01/02/2024");
        }
    }

    static bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(
            words, [&](std::string_view word) { return equals_ignoring_case(text, word); });
    }

    std::string_view optional_field(std::optional<std::size_t> column) const {
        return column && *column < fields_.size() ? fields_[*column] : std::string_view();
    }

    void reject(const char* code, std::string message) const {
        sink_.reject({.code = code, .message = std::move(message), .position = {line_, 1}});
    }

    void warn(const char* code, std::string message) const {
        sink_.report({Severity::warning, code, std::move(message), "", {line_, 1}});
    }

    const CsvHeader& header_;
    DateOrder order_;
    const ResultSink& sink_;
    std::int64_t line_ = 0; ///< The line on which the current row begins.
    std::vector<std::string> pending_lines_;
    std::vector<std::string> fields_;
    ResultRow row_{.is_typed = true};
    bool warned_of_dates_ = false;
};

bool is_plain_csv_heading(std::string_view line) {
    const auto holds = [&](std::string_view word) { return line.find(word) != line.npos; };
    return holds("first") && holds("second") && holds("winner") &&
           line.find_first_of(",;\t") != line.npos;
}

/// Reads a table of results as spreadsheets save it. `text` must be at the start of the file, in
/// which `find_csv_header` found `header`.
void read_csv_results(TextStream& text, const CsvHeader& header, DateOrder order,
                      const ResultSink& sink) {
    if (!header.fault.empty()) {
        sink.report(
            {.code = "unclear-columns", .message = header.fault, .position = {header.line, 1}});
        return;
    }
    CsvResultReader reader(header, order, sink);
    while (const std::optional<TextLine> line = text.next_line()) {
        if (line->number > header.line) {
            reader.read_line(*line);
        }
    }
    reader.read_pending_lines(true);
}

/// The header row, with a line break: `first,second,winner`, and then the `row_fields`.
std::string csv_heading() {
    std::string line = "first,second,winner";
    for (const RecordField& field : row_fields()) {
        line.append(",").append(field.key);
    }
    return line + '\n';
}

/// The game as a row under that header. The winner is a name, or empty for an unfinished game.
/// Throws `Error` if the winner's name is empty or is also the loser's.
std::string to_csv_line(const GameRecord& record) {
    const auto& [first, second] = record.players.values;
    const auto& result = record.result;
    if (result && (first == second || record.players[result->winner].empty())) {
        throw Error("CSV gives the winner by name, so it needs two players with different names");
    }
    std::string line = fmt::format("{},{},{}", csv_field(first), csv_field(second),
                                   result ? csv_field(record.players[result->winner]) : "");
    for (const RecordField& field : row_fields()) {
        line.append(",").append(csv_field(field.text_of(record)));
    }
    return line + '\n';
}

} // namespace

constinit const GameFormat csv_format{
    .name = "csv",
    .recognise =
        [](const TextSample& sample) {
            return sample.has_heading(is_plain_csv_heading) ? Likeness::by_heading : Likeness::none;
        },
    .read_results =
        [](TextStream& text, const ResultsOptions& options, const ResultSink& sink) {
            const std::optional<CsvHeader> header = find_csv_header(results_head(text));
            if (!header || (!header->fault.empty() && !options.is_named)) {
                return false;
            }
            read_csv_results(text, *header, options.date_order, sink);
            return true;
        },
    .write = [](const ParsedGame& game, const WriteOptions&) { return to_csv_line(game.record); },
    .heading = csv_heading,
    .extension = ".csv",
    .parts = record_part::outcome | record_part::labels | record_part::reasons,
};

} // namespace hexarena
