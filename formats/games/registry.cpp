#include "formats/games/registry.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/transform.hpp>

#include "formats/games/move_lists/board_url.hpp"
#include "formats/games/move_lists/list_line.hpp"
#include "formats/games/move_lists/move_list.hpp"
#include "formats/sgf/lookahead.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

/// Add a new format at the end: `RecordFormat` numbers the writable formats in this order.
constexpr std::array registry{
    &sgf_format,
    &hsgf_format,
    &jsonl_format,
    &move_list_format,
    &hexworld_format,
    &trmph_format,
    &csv_format,
    &benzene_results_format,
    &pgn_format,
    &playhex_format,
    &chinese_championship_format,
    &numbered_list_format,
    &course_log_format,
    &abstract_play_format,
    &json_results_format,
    &twogtp_format,
};

Likeness likeness_to(const GameFormat& format, const TextSample& sample) {
    return format.recognise != nullptr ? format.recognise(sample) : Likeness::none;
}

bool has_any_heading(const TextSample& sample) {
    return std::ranges::any_of(registry, [&](const GameFormat* format) {
        return likeness_to(*format, sample) == Likeness::by_heading;
    });
}

bool begins_json(std::string_view line) {
    return (line.starts_with('{') && !line.starts_with("{[")) ||
           (line.starts_with('[') && trim(line.substr(1)).starts_with('{'));
}

/// Returns nothing for a binary file.
std::optional<TextSample> sample_of(std::string_view head, CellNotation cells) {
    constexpr int enough_move_lines = 200;
    const std::size_t tree = find_tree(head);
    std::string_view rest = head.substr(0, tree);
    if (rest.find('\0') != rest.npos) {
        return std::nullopt;
    }
    TextSample sample{.head = head, .has_sgf = tree != head.npos, .cells = cells};
    while (!rest.empty() && sample.move_lines < enough_move_lines) {
        const std::size_t length = line_length(rest);
        const std::string_view line = trim(rest.substr(0, length));
        rest.remove_prefix(std::min(length + 1, rest.size()));
        if (begins_json(line)) {
            // After a heading the brace belongs to that format, as a comment in PGN does.
            sample.has_json = !has_any_heading(sample);
            break;
        }
        sample.lines.push_back(line);
        sample.move_lines += is_move_line(line) ? 1 : 0;
    }
    return sample;
}

const GameFormat* best_match(const TextSample& sample) {
    const GameFormat* best = nullptr;
    Likeness greatest = Likeness::none;
    for (const GameFormat* format : registry) {
        const Likeness likeness = likeness_to(*format, sample);
        if (likeness > greatest) {
            greatest = likeness;
            best = format;
        }
    }
    return best;
}

} // namespace

bool TextSample::has_heading(bool (*test)(std::string_view line)) const {
    std::array<char, 200> lower{};
    return std::ranges::any_of(lines, [&](std::string_view line) {
        line = line.substr(0, lower.size());
        std::ranges::transform(line, lower.begin(), [](char c) { return to_lower(c); });
        return test({lower.data(), line.size()});
    });
}

std::span<const GameFormat* const> game_formats() {
    return registry;
}

const GameFormat* recognise_format(TextStream& text, CellNotation cells) {
    constexpr std::size_t usual_sample_size = std::size_t{1} << 15;
    constexpr std::size_t largest_sample_size = std::size_t{1} << 20;
    if (text.peek(report_signature.size()).starts_with(report_signature)) {
        return nullptr;
    }
    for (const std::size_t size : {usual_sample_size, largest_sample_size}) {
        const std::optional<TextSample> sample = sample_of(text.peek(size).substr(0, size), cells);
        if (!sample) {
            break;
        }
        if (const GameFormat* format = best_match(*sample);
            format != nullptr || sample->head.size() < size) {
            return format;
        }
    }
    return nullptr;
}

bool holds_games(TextStream& text) {
    const GameFormat* format = recognise_format(text);
    return format != nullptr && format->read_games != nullptr;
}

bool read_result_rows(TextStream& text, const ResultsOptions& options, const ResultSink& sink) {
    // The last line of a course's log would pass for the header of a table.
    if (const std::optional<TextSample> sample = sample_of(results_head(text), CellNotation::names);
        sample && likeness_to(course_log_format, *sample) != Likeness::none) {
        return false;
    }
    // The order is reversed so that CSV, which accepts almost any table, is tried last.
    return std::any_of(registry.rbegin(), registry.rend(), [&](const GameFormat* format) {
        return format->read_results != nullptr && format->read_results(text, options, sink);
    });
}

std::string readable_formats() {
    const auto titles =
        registry | ranges::views::transform(&GameFormat::title) |
        ranges::views::filter([](std::string_view title) { return !title.empty(); }) |
        ranges::to<std::vector>();
    return fmt::to_string(fmt::join(titles, ", "));
}

ParsedGames parse_games(std::string_view text, const std::string& name,
                        const ReadOptions& options) {
    ByteStream bytes(text);
    TextStream stream(bytes);
    ParsedGames parsed;
    std::int64_t count = 0;
    if (const GameFormat* format = recognise_format(stream, options.cells);
        format != nullptr && format->read_games != nullptr) {
        ReadOptions reporting = options;
        reporting.report = [&](Diagnostic warning) {
            warning.file = name;
            parsed.diagnostics.push_back(std::move(warning));
        };
        format->read_games(stream, reporting, [&](ParsedGame& game) {
            std::ranges::move(game.diagnostics(name, ++count),
                              std::back_inserter(parsed.diagnostics));
            if (game.other_game.empty() && game.findings.first_error().empty()) {
                parsed.games.push_back(game.record);
            }
        });
        if (const auto finding = charset_finding(stream, name, options.strict)) {
            parsed.diagnostics.push_back(*finding);
        }
    }
    if (count == 0) {
        parsed.diagnostics.push_back(
            {.code = "no-records",
             .message = "the text holds no game in any of these formats: " + readable_formats(),
             .file = name});
    }
    return parsed;
}

std::size_t find_stray_game(std::string_view text) {
    constexpr std::size_t shortest_game = 5;
    constexpr std::size_t enough_to_tell = 4096;
    for (std::size_t at = 0, length = 0; at < text.size(); at += length + 1) {
        length = line_length(text.substr(at));
        const std::string_view line = trim(text.substr(at, length)).substr(0, enough_to_tell);
        if (line.size() >= shortest_game &&
            (has_board_url(line) || line.find("\"moves\"") != line.npos ||
             line.find("{[HEX]") != line.npos || find_tree(line) != line.npos ||
             parse_list_line(line).kind == ListLine::Kind::moves)) {
            return at;
        }
    }
    return text.npos;
}

void report_stray_games(std::string_view text, TextPosition start, const ReadOptions& options) {
    for (std::size_t at = 0; (at = find_stray_game(text)) != text.npos;) {
        start = advanced(start, text.substr(0, at));
        const std::string_view line = text.substr(at, line_length(text.substr(at)));
        options.warn(checks::unused_text, to_valid_utf8(line), start, 0,
                     "this looks like a game in another format than the rest of the file, and was "
                     "not read; put it in a file of its own");
        text.remove_prefix(at + line.size());
    }
}

} // namespace hexarena
