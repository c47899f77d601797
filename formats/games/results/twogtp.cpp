// The `.dat` file of GoGui's twogtp. Its comments name the two programs, and each row is a game.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "formats/games/parsed_game.hpp"
#include "formats/games/registry.hpp"
#include "formats/games/results/headings.hpp"
#include "formats/games/results/win_counts.hpp"
#include "formats/table/table.hpp"
#include "formats/text/position.hpp"
#include "formats/text/stream.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/date.hpp"

namespace hexarena {
namespace {

struct TwogtpHeader {
    char separator = '\t'; ///< Another one if a spreadsheet or an editor has saved the file.
    std::vector<std::string> headings;
};

std::vector<std::string> twogtp_fields(std::string_view line, char separator) {
    std::vector<std::string> fields;
    // An error's message may have a lone quote, but comes after all that decides the game.
    split_csv_row(line, separator, fields);
    if (separator == ' ') {
        std::erase(fields, "");
    }
    return fields;
}

/// benzene's runner has `RES_B` and `RES_W` too, but neither a referee nor `ALT`.
std::optional<TwogtpHeader> parse_twogtp_header(std::string_view line) {
    if (to_lower(line.substr(0, 200)).find("alt") == std::string::npos) {
        return std::nullopt;
    }
    for (const char separator : {'\t', ',', ';', ' '}) {
        std::vector<std::string> headings = twogtp_fields(line, separator);
        std::ranges::transform(headings, headings.begin(), heading_key);
        const auto has = [&](const char* key) { return std::ranges::count(headings, key) > 0; };
        if (has("resb") && has("resw") && has("alt")) {
            return TwogtpHeader{separator, std::move(headings)};
        }
    }
    return std::nullopt;
}

/// The score of the `-black` program. The runner has already inverted the results of the games in
/// which that program played White.
std::optional<float> black_program_score(std::string_view result) {
    const std::string lower = to_lower(result);
    if (lower.starts_with("b+") || lower.starts_with("w+")) {
        return lower.starts_with('b') ? 1.0F : 0.0F;
    }
    return is_one_of(lower, {"0", "draw"}) ? std::optional(0.5F) : std::nullopt;
}

class TwogtpReader {
public:
    TwogtpReader(std::string_view file, const ResultSink& sink) : file_(file), sink_(sink) {}

    void read_line(const TextLine& line) {
        line_ = line.number;
        const std::string_view content = trim(line.text);
        if (std::optional<TwogtpHeader> header = parse_twogtp_header(content)) {
            header_ = std::move(*header);
            begin_table();
        } else if (!content.starts_with('#')) {
            read_row(line.text);
        } else if (!header_.headings.empty() && content.find('+') != content.npos &&
                   content.find(':') == content.npos) {
            warn("not-a-result", "this row begins with #, so it is skipped");
        } else {
            read_comment(content.substr(1));
        }
    }

private:
    void read_comment(std::string_view comment) {
        comment = comment.substr(0, comment.find_last_not_of(",;") + 1);
        if (const std::size_t colon = comment.find(':'); colon != comment.npos) {
            next_properties_[to_lower(trim(comment.substr(0, colon)))] =
                trim(comment.substr(colon + 1));
        }
    }

    /// Files that were joined have several tables, each below its own comments.
    void begin_table() {
        if (next_properties_.contains("black") || next_properties_.contains("blacklabel")) {
            properties_ = std::exchange(next_properties_, {});
        }
        name_programs();
        row_.record.date = first_date(properties_["date"]).value_or("");
        row_.record.rules.size = parse_board_size(properties_["size"]).value_or(BoardSize());
        // Its date tells a run from all others, so that a copy of the file adds no games.
        run_ = properties_["date"].empty() ? fmt::format("{}:{}", file_, line_) : "";
        for (const auto& [key, value] : properties_) {
            run_.append(value) += '\n';
        }
        const std::string_view openings = properties_["openings"];
        const std::vector<std::string_view> ending =
            split_words(openings.substr(openings.rfind('(') + 1));
        openings_ = ending.empty() ? 0 : parse_number<unsigned>(ending[0]).value_or(0);
    }

    void name_programs() {
        const auto name_of_program = [this](const std::string& colour) {
            const std::string& label = properties_[colour + "label"];
            return label.empty() ? properties_[colour] : label;
        };
        black_ = name_of_program("black");
        white_ = name_of_program("white");
        if (black_.empty() || white_.empty()) {
            sink_.report(
                {.code = "missing-tag",
                 .message =
                     R"(twogtp's results need the lines "# Black: NAME" and "# White: NAME" above this one)",
                 .position = {line_, 1}});
        } else if (black_ == white_) {
            warn("same-name",
                 fmt::format(
                     "both programs are called {}, so [1] is added for -black and [2] for -white",
                     in_quotes(black_)));
            black_ += "[1]";
            white_ += "[2]";
        }
    }

    std::string_view field(std::string_view heading) const {
        const std::vector<std::string>& headings = header_.headings;
        const std::size_t place = std::ranges::find(headings, heading) - headings.begin();
        return place < std::min(headings.size(), fields_.size()) ? fields_[place]
                                                                 : std::string_view();
    }

    std::optional<std::int64_t> number_under(std::string_view heading) const {
        return parse_game_count(field(heading), true);
    }

    void read_row(std::string_view content) {
        fields_ = twogtp_fields(content, header_.separator);
        if (std::ranges::all_of(fields_, &std::string::empty)) {
            return;
        }
        const std::optional<std::int64_t> number = number_under("game");
        const bool has_errors = std::ranges::count(header_.headings, "err") > 0;
        if (!number || number_under("alt").value_or(2) > 1 ||
            (has_errors && number_under("err").value_or(2) > 1)) {
            sink_.reject({.code = "bad-row",
                          .message = "this is not a row of twogtp's results, which has a game's "
                                     "number, and 0 or 1 under ALT and ERR",
                          .position = {line_, 1}});
            return;
        }
        const bool is_alternated = number_under("alt") == 1;
        const std::optional<float> score = agreed_score();
        row_.set_first_score(score && is_alternated ? 1 - *score : score);
        row_.record.players = {{is_alternated ? white_ : black_, is_alternated ? black_ : white_}};
        row_.record.pair = openings_ > 0 ? fmt::format("{:x} {}", hash_of(""), *number / 2) : "";
        const std::string_view name = file_.substr(file_.rfind('/') + 1);
        row_.record_file = fmt::format("{}-{}.sgf", name.substr(0, name.rfind('.')), *number);
        // `DUP` is the earlier game that had the same moves, or with a question mark similar ones.
        const std::int64_t original = number_under("dup").value_or(*number);
        row_.record.digest.reset();
        if (const auto length = static_cast<int>(number_under("len").value_or(0)); length > 0) {
            row_.record.digest = {
                hash_of(content),
                hash_of(std::to_string(openings_ > 0 ? *number / 2 % openings_ : 0)),
                static_cast<std::int64_t>(hash_of(std::to_string(original))), length};
        }
        sink_.accept(row_);
    }

    std::uint64_t hash_of(std::string_view text) const {
        return std::hash<std::string>()(run_ + std::string(text));
    }

    std::optional<float> agreed_score() const {
        const std::optional<float> black = black_program_score(field("resb"));
        const std::optional<float> white = black_program_score(field("resw"));
        const std::optional<float> referee = black_program_score(field("resr"));
        std::string doubt;
        if (number_under("err") == 1) {
            doubt = "the game ended in the error " + in_quotes(field("errmsg"));
        } else if (!referee && black && white && black != white) {
            doubt = fmt::format("one program says {} and the other {}", in_quotes(field("resb")),
                                in_quotes(field("resw")));
        } else {
            return referee ? referee : black ? black : white;
        }
        warn("no-agreed-result", doubt + ", so it counts as undecided");
        return std::nullopt;
    }

    void warn(const char* code, std::string message) const {
        sink_.report({Severity::warning, code, std::move(message), "", {line_, 1}});
    }

    std::string_view file_;
    const ResultSink& sink_;
    std::int64_t line_ = 0;
    std::map<std::string, std::string> properties_, next_properties_;
    TwogtpHeader header_;
    std::vector<std::string> fields_;
    std::string black_, white_;
    std::string run_; ///< A text that no other run has.
    unsigned openings_ = 0;
    ResultRow row_;
};

/// The number of the line that heads the table, or 0.
std::int64_t twogtp_heading_line(std::string_view head) {
    head = before_sgf(head);
    for (std::int64_t number = 1; !head.empty(); ++number) {
        if (parse_twogtp_header(take_line(head))) {
            return number;
        }
    }
    return 0;
}

} // namespace

constinit const GameFormat twogtp_format{
    .name = "twogtp",
    .recognise =
        [](const TextSample& sample) {
            return !sample.lines.empty() && twogtp_heading_line(sample.head.substr(0, 8192)) > 0
                       ? Likeness::by_heading
                       : Likeness::none;
        },
    .read_results =
        [](TextStream& text, const ResultsOptions& options, const ResultSink& sink) {
            const std::int64_t heading = twogtp_heading_line(results_head(text));
            TwogtpReader reader(options.file, sink);
            while (const std::optional<TextLine> line =
                       heading > 0 ? text.next_line() : std::nullopt) {
                if (line->number >= heading || trim(line->text).starts_with('#')) {
                    reader.read_line(*line);
                }
            }
            return heading > 0;
        },
};

} // namespace hexarena
