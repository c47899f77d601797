#include <algorithm>
#include <string_view>

#include <fmt/format.h>

#include "formats/games/parsed_game.hpp"
#include "formats/games/registry.hpp"
#include "formats/text/stream.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/date.hpp"

namespace hexarena {
namespace {

/// The fields that we use of a row. Its columns are GAME, ROUND, OPENING, BLACK, WHITE, RES_B,
/// RES_W, LENGTH, TIME_B, TIME_W, ERR and ERR_MSG.
struct BenzeneRow {
    std::string_view game, round, opening, black, white, black_says, white_says, error, message;
};

std::optional<BenzeneRow> parse_benzene_row(std::string_view line) {
    std::vector<std::string_view> fields = split(line, '\t');
    std::ranges::transform(fields, fields.begin(), trim);
    if (fields.size() < 11 || !parse_number<unsigned>(fields[0]) ||
        !parse_number<unsigned>(fields[7])) {
        return std::nullopt;
    }
    fields.resize(12);
    return BenzeneRow{fields[0], fields[1], fields[2],  fields[3], fields[4],
                      fields[5], fields[6], fields[10], fields[11]};
}

/// The runner has already undone any side swap: `B+` is a win for the opener.
std::optional<float> opener_score(std::string_view opinion) {
    if (opinion.starts_with("B+") || opinion.starts_with("W+")) {
        return opinion.starts_with('B') ? 1.0F : 0.0F;
    }
    return std::nullopt;
}

void take_benzene_row(const BenzeneRow& fields, std::int64_t line, ResultRow& row,
                      const ResultSink& sink) {
    const std::optional<float> black = opener_score(fields.black_says);
    const std::optional<float> white = opener_score(fields.white_says);
    std::string why_undecided;
    if (fields.error != "0") {
        why_undecided = "the game ended in the error " + in_quotes(fields.message);
    } else if (black && white && black != white) {
        why_undecided = fmt::format("one engine says {} and the other {}",
                                    in_quotes(fields.black_says), in_quotes(fields.white_says));
    }
    if (!why_undecided.empty()) {
        sink.report({.severity = Severity::warning,
                     .code = "no-agreed-result",
                     .message = why_undecided + ", so it counts as undecided",
                     .position = {line, 1}});
    }
    row.set_first_score(!why_undecided.empty() ? std::nullopt : black ? black : white);
    row.record.players = {std::string(fields.black), std::string(fields.white)};
    row.record.round = fields.round;
    row.record.pair = fields.opening;
    row.record_file = std::string(fields.game) + ".sgf";
    sink.accept(row);
}

bool is_benzene_heading(std::string_view line) {
    return line.find("res_b") != line.npos && line.find("res_w") != line.npos;
}

/// Whether a file that begins with `head` is the `results` file of benzene's tournament runner.
bool looks_like_benzene_results(std::string_view head) {
    head = before_sgf(head);
    return head.find("\tRES_B\tRES_W\t") != std::string_view::npos ||
           parse_benzene_row(head.substr(0, line_length(head)));
}

/// Reads that file, which holds each engine's opinion of the result. A game on which they disagree,
/// or which ended in an error, is undecided and gets a warning. Games with the same opening are
/// marked as pairs, and dated by the latest `# Date:` comment.
void read_benzene_results(TextStream& text, const ResultSink& sink) {
    constexpr std::string_view date_comment = "# Date:";
    ResultRow row;
    while (const std::optional<TextLine> line = text.next_line()) {
        const std::string_view content = trim(line->text);
        if (content.starts_with(date_comment)) {
            row.record.date = first_date(content.substr(date_comment.size())).value_or("");
        } else if (content.empty() || content.starts_with('#') || content.starts_with("GAME\t")) {
            continue;
        } else if (const std::optional<BenzeneRow> fields = parse_benzene_row(line->text)) {
            take_benzene_row(*fields, line->number, row, sink);
        } else {
            sink.reject({.code = "bad-row",
                         .message = "this is not a row of benzene's results, which has 12 fields "
                                    "with tabs between them",
                         .position = {line->number, 1}});
        }
    }
}

} // namespace

constinit const GameFormat benzene_results_format{
    .name = "benzene-results",
    .recognise =
        [](const TextSample& sample) {
            return sample.has_heading(is_benzene_heading) ? Likeness::by_heading : Likeness::none;
        },
    .read_results =
        [](TextStream& text, const ResultsOptions&, const ResultSink& sink) {
            if (!looks_like_benzene_results(results_head(text))) {
                return false;
            }
            read_benzene_results(text, sink);
            return true;
        },
};

} // namespace hexarena
