#include "formats/games/registry.hpp"

#include <algorithm>
#include <array>

#include "formats/games/json/json_game.hpp"
#include "formats/games/move_lists/board_url.hpp"
#include "formats/games/move_lists/move_list.hpp"
#include "formats/games/results/benzene.hpp"
#include "formats/games/results/csv.hpp"
#include "formats/games/results/pgn.hpp"
#include "formats/games/sgf/little_golem.hpp"
#include "formats/games/sgf/reader.hpp"
#include "formats/sgf/lookahead.hpp"
#include "lib/core/ascii.hpp"

namespace hexarena {
namespace {

/// A new format goes at the end, because `RecordFormat` numbers the first ones.
constexpr std::array registry{
    &sgf_format,   &hsgf_format, &jsonl_format, &move_list_format,       &hexworld_format,
    &trmph_format, &csv_format,  &pgn_format,   &benzene_results_format,
};

bool begins_json(std::string_view line) {
    return line.starts_with('{') ||
           (line.starts_with('[') && trim(line.substr(1)).starts_with('{'));
}

/// Nothing for a binary file.
std::optional<TextSample> sample_of(std::string_view head) {
    const std::size_t tree = find_tree(head);
    std::string_view rest = head.substr(0, tree);
    if (rest.find('\0') != rest.npos) {
        return std::nullopt;
    }
    TextSample sample{.head = head, .has_sgf = tree != head.npos};
    while (!rest.empty() && !sample.has_json) {
        const std::size_t length = line_length(rest);
        const std::string_view line = trim(rest.substr(0, length));
        rest.remove_prefix(std::min(length + 1, rest.size()));
        sample.has_json = begins_json(line);
        if (!sample.has_json) {
            sample.lines.push_back(line);
        }
    }
    return sample;
}

const GameFormat* most_alike(const TextSample& sample) {
    const GameFormat* best = nullptr;
    Likeness greatest = Likeness::none;
    for (const GameFormat* format : registry) {
        const Likeness likeness =
            format->recognise != nullptr ? format->recognise(sample) : Likeness::none;
        if (likeness > greatest) {
            greatest = likeness;
            best = format;
        }
    }
    return best;
}

} // namespace

std::span<const GameFormat* const> game_formats() {
    return registry;
}

const GameFormat* recognise_format(TextStream& text) {
    constexpr std::size_t usual_reach = std::size_t{1} << 15;
    constexpr std::size_t longest_reach = std::size_t{1} << 20;
    if (text.peek(report_signature.size()).starts_with(report_signature)) {
        return nullptr;
    }
    for (const std::size_t reach : {usual_reach, longest_reach}) {
        const std::optional<TextSample> sample = sample_of(text.peek(reach).substr(0, reach));
        if (!sample) {
            break;
        }
        if (const GameFormat* format = most_alike(*sample);
            format != nullptr || sample->head.size() < reach) {
            return format;
        }
    }
    return nullptr;
}

bool read_result_rows(TextStream& text, const ResultsOptions& options, const ResultSink& sink) {
    // From the last, since CSV, which comes first, takes almost any table for its own.
    return std::any_of(registry.rbegin(), registry.rend(), [&](const GameFormat* format) {
        return format->read_results != nullptr && format->read_results(text, options, sink);
    });
}

std::string readable_formats() {
    std::string titles;
    for (const GameFormat* format : registry) {
        if (!format->title.empty()) {
            titles.append(titles.empty() ? "" : ", ").append(format->title);
        }
    }
    return titles;
}

ParsedGames parse_games(std::string_view text, const std::string& name,
                        const ReadOptions& options) {
    ByteStream bytes(text);
    TextStream stream(bytes);
    ParsedGames parsed;
    std::int64_t count = 0;
    if (const GameFormat* format = recognise_format(stream);
        format != nullptr && format->read_games != nullptr) {
        format->read_games(stream, options, [&](ParsedGame& game) {
            std::ranges::move(game.diagnostics(name, ++count),
                              std::back_inserter(parsed.diagnostics));
            if (game.other_game.empty() && game.findings.first_error().empty()) {
                parsed.games.push_back(game.record);
            }
        });
    }
    if (count == 0) {
        parsed.diagnostics.push_back({.code = "no-records",
                                      .message = "this is none of " + readable_formats(),
                                      .file = name});
    }
    return parsed;
}

} // namespace hexarena
