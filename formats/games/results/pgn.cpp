#include "formats/games/results/pgn.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/games/record_fields.hpp"
#include "formats/games/registry.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

std::string pgn_tag(std::string_view name, std::string_view value) {
    std::string text;
    for (const char c : value.empty() ? "?" : value) {
        text.append(c == '"' || c == '\\' ? "\\" : "").push_back(is_line_break(c) ? ' ' : c);
    }
    return fmt::format("[{} \"{}\"]\n", name, text);
}

bool is_white_tag(std::string_view line) {
    return line.starts_with("[white \"");
}

/// Whether a file that begins with `head` is PGN, which a tag White or Black shows.
bool looks_like_pgn(std::string_view head) {
    for (head = before_sgf(head); !head.empty();) {
        const std::size_t length = line_length(head);
        for (std::string_view line = trim(head.substr(0, length)); line.starts_with('[');) {
            const std::optional<PgnTagPair> tag = take_tag_pair(line);
            if (tag && (tag->known == white_tag || tag->known == black_tag)) {
                return true;
            }
            line = tag ? line : "";
        }
        head.remove_prefix(std::min(length + 1, head.size()));
    }
    return false;
}

std::string own_pgn_tags(const GameRecord& record) {
    std::string tags = record.pair.empty() ? "" : pgn_tag("Pair", record.pair);
    for (const RecordField& field : row_fields()) {
        if (const std::string text = field.pgn_tag.empty() ? "" : field.text_of(record);
            !text.empty()) {
            tags += pgn_tag(field.pgn_tag, text);
        }
    }
    return tags;
}

/// PGN headers and the result, with White as the first seat.
std::string to_pgn(const GameRecord& record) {
    std::string result = "*";
    if (record.result) {
        result = record.result->winner == Seat::first ? "1-0" : "0-1";
    }
    return pgn_tag("Event", record.event) + pgn_tag("Site", "") +
           pgn_tag("Date", to_pgn_date(parse_date(record.date))) + pgn_tag("Round", record.round) +
           pgn_tag("White", record.players[Seat::first]) +
           pgn_tag("Black", record.players[Seat::second]) + pgn_tag("Result", result) +
           own_pgn_tags(record) + '\n' + result + "\n\n";
}

} // namespace

constinit const GameFormat pgn_format{
    .name = "pgn",
    .recognise =
        [](const TextSample& sample) {
            return sample.has_heading(is_white_tag) ? Likeness::by_heading : Likeness::none;
        },
    .read_results =
        [](TextStream& text, const ResultsOptions&, const ResultSink& sink) {
            if (!looks_like_pgn(results_head(text))) {
                return false;
            }
            read_pgn_results(text, sink);
            return true;
        },
    .write = [](const ParsedGame& game, const WriteOptions&) { return to_pgn(game.record); },
    .extension = ".pgn",
    .parts = record_part::outcome | record_part::labels | record_part::reasons,
};

} // namespace hexarena
