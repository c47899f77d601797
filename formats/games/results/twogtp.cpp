// The `.dat` file of GoGui's twogtp. Its comments name the two programs, and each row is a game.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "formats/games/parsed_game.hpp"
#include "formats/games/registry.hpp"
#include "formats/text/position.hpp"
#include "formats/text/stream.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/date.hpp"

namespace hexarena {
namespace {

/// benzene's runner has `RES_B` and `RES_W` too, but neither a referee nor `ALT`.
bool is_twogtp_heading(std::string_view line) {
    const std::string lower = to_lower(line.substr(0, 200));
    const std::vector<std::string_view> words = split_words(lower);
    return std::ranges::count(words, "res_b") > 0 && std::ranges::count(words, "res_w") > 0 &&
           std::ranges::count(words, "alt") > 0;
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
        if (is_twogtp_heading(content)) {
            begin_table(content);
        } else if (content.starts_with('#')) {
            read_comment(content.substr(1));
        } else if (!content.empty()) {
            read_row(content);
        }
    }

private:
    void read_comment(std::string_view comment) {
        if (const std::size_t colon = comment.find(':'); colon != comment.npos) {
            next_properties_[to_lower(trim(comment.substr(0, colon)))] =
                trim(comment.substr(colon + 1));
        }
    }

    /// Files that were joined have several tables, each below its own comments.
    void begin_table(std::string_view heading) {
        if (next_properties_.contains("black") || next_properties_.contains("blacklabel")) {
            properties_ = std::exchange(next_properties_, {});
        }
        const std::string lower = to_lower(heading.substr(heading.starts_with('#') ? 1 : 0));
        const std::vector<std::string_view> words = split_words(lower);
        headings_.assign(words.begin(), words.end());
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
        const std::size_t place = std::ranges::find(headings_, heading) - headings_.begin();
        return place < std::min(headings_.size(), fields_.size()) ? trim(fields_[place]) : "";
    }

    void read_row(std::string_view content) {
        fields_ = content.find('\t') != content.npos ? split(content, '\t') : split_words(content);
        const std::optional<unsigned> number = parse_number<unsigned>(field("game"));
        const bool has_errors = std::ranges::count(headings_, "err") > 0;
        if (!number || !is_one_of(field("alt"), {"0", "1"}) ||
            (has_errors && !is_one_of(field("err"), {"0", "1"}))) {
            sink_.reject({.code = "bad-row",
                          .message = "this is not a row of twogtp's results, which has a game's "
                                     "number, and 0 or 1 under ALT and ERR",
                          .position = {line_, 1}});
            return;
        }
        const bool is_alternated = field("alt") == "1";
        const std::optional<float> score = agreed_score();
        row_.set_first_score(score && is_alternated ? 1 - *score : score);
        row_.record.players = {{is_alternated ? white_ : black_, is_alternated ? black_ : white_}};
        row_.record.pair = openings_ > 0 ? fmt::format("{:x} {}", hash_of(""), *number / 2) : "";
        const std::string_view name = file_.substr(file_.rfind('/') + 1);
        row_.record_file = fmt::format("{}-{}.sgf", name.substr(0, name.rfind('.')), *number);
        // `DUP` is the earlier game that had the same moves, or with a question mark similar ones.
        const unsigned original = parse_number<unsigned>(field("dup")).value_or(*number);
        row_.record.digest.reset();
        if (const int length = parse_number<int>(field("len")).value_or(0); length > 0) {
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
        const std::optional<float> black = black_program_score(field("res_b"));
        const std::optional<float> white = black_program_score(field("res_w"));
        const std::optional<float> referee = black_program_score(field("res_r"));
        std::string doubt;
        if (field("err") == "1") {
            doubt = "the game ended in the error " + in_quotes(field("err_msg"));
        } else if (!referee && black && white && black != white) {
            doubt = fmt::format("one program says {} and the other {}", in_quotes(field("res_b")),
                                in_quotes(field("res_w")));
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
    std::vector<std::string> headings_;
    std::vector<std::string_view> fields_;
    std::string black_, white_;
    std::string run_; ///< A text that no other run has.
    unsigned openings_ = 0;
    ResultRow row_;
};

/// The number of the line that heads the table, or 0.
std::int64_t twogtp_heading_line(std::string_view head) {
    head = before_sgf(head);
    for (std::int64_t number = 1; !head.empty(); ++number) {
        const std::string_view line = head.substr(0, line_length(head));
        if (line.find('_') != line.npos && is_twogtp_heading(line)) {
            return number;
        }
        head.remove_prefix(line.size() + line_break_length(head.substr(line.size())));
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
