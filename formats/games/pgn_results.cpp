#include "formats/games/pgn_results.hpp"

#include <algorithm>
#include <array>
#include <bitset>

#include "lib/core/ascii.hpp"

namespace hexarena {
namespace {

enum PgnTag : std::uint8_t { event_tag, date_tag, white_tag, black_tag, result_tag, pair_tag };
constexpr std::array<std::string_view, 6> pgn_tag_names{"Event", "Date",   "White",
                                                        "Black", "Result", "Pair"};

struct PgnTagPair {
    std::string_view name;
    std::string_view value; ///< Still escaped.
};

/// Removes `[Name "value"]` from the start of `line`. The value ends at the first quote that a
/// bracket follows, since some writers do not escape quotes.
std::optional<PgnTagPair> take_tag_pair(std::string_view& line) {
    const std::size_t open = line.find('"');
    if (open == std::string_view::npos) {
        return std::nullopt;
    }
    for (std::size_t at = open + 1; at < line.size(); ++at) {
        if (line[at] == '\\' && line.substr(at + 1) != "\"]") {
            ++at;
        } else if (line[at] == '"') {
            if (const std::string_view rest = trim(line.substr(at + 1)); rest.starts_with(']')) {
                const PgnTagPair tag{trim(line.substr(1, open - 1)),
                                     trim(line.substr(open + 1, at - open - 1))};
                line = trim(rest.substr(1));
                return tag;
            }
        }
    }
    return std::nullopt;
}

void assign_unescaped(std::string& text, std::string_view value) {
    text = value == "?" ? "" : value;
    for (std::size_t at = text.find('\\'); at < text.size(); at = text.find('\\', at + 1)) {
        if (text[at + 1] == '\\' || text[at + 1] == '"') {
            text.erase(at, 1);
        }
    }
}

bool opens_pgn_game(std::string_view line) {
    const auto tag = line.starts_with('[') ? take_tag_pair(line) : std::nullopt;
    return tag && std::ranges::any_of(pgn_tag_names, [&](std::string_view name) {
               return equals_ignoring_case(name, tag->name);
           });
}

class PgnResultReader {
public:
    explicit PgnResultReader(const ResultSink& sink) : sink_(sink) {}

    void read_line(const TextLine& source) {
        std::string_view line = trim(source.text);
        // A comment that is never closed must not swallow the games after it.
        in_comment_ = in_comment_ && !opens_pgn_game(line);
        while (!in_comment_ && line.starts_with('[')) {
            read_tag(line, source.number);
        }
        if (!line.empty() && !line.starts_with('%')) {
            read_moves(line);
        }
    }

    void finish_game() {
        if (first_line_ != 0) {
            ++number_;
            check_game();
            if (fault_) {
                fault_->game = number_;
                sink_.reject(*fault_);
            } else {
                sink_.accept(row_);
            }
        }
        for (const PgnTag tag : {event_tag, date_tag, result_tag, pair_tag}) {
            text_of(tag).clear();
        }
        first_line_ = 0;
        has_moves_ = false;
        seen_.reset();
        closing_score_.reset();
        fault_.reset();
    }

private:
    void read_tag(std::string_view& line, std::int64_t line_number) {
        const std::optional<PgnTagPair> tag = take_tag_pair(line);
        const auto* known = std::ranges::find_if(pgn_tag_names, [&](std::string_view name) {
            return tag && name.size() == tag->name.size() &&
                   (name == tag->name || equals_ignoring_case(name, tag->name));
        });
        const auto index = static_cast<PgnTag>(known - pgn_tag_names.begin());
        if (has_moves_ || (known != pgn_tag_names.end() && seen_[index])) {
            finish_game();
        }
        first_line_ = first_line_ == 0 ? line_number : first_line_;
        if (!tag) {
            fail("bad-tag", in_quotes(line) + " is not a tag such as [White \"ada\"]", line_number);
            line = {};
        } else if (known != pgn_tag_names.end()) {
            seen_[index] = true;
            assign_unescaped(text_of(index), tag->value);
        }
    }

    void read_moves(std::string_view line) {
        while (!line.empty()) {
            const std::size_t end = in_comment_ ? line.find('}') : line.find_first_of("{;");
            if (const std::string_view moves = trim(line.substr(0, end));
                !in_comment_ && !moves.empty()) {
                has_moves_ = true;
                if (const auto score = parse_game_score(moves.substr(moves.rfind(' ') + 1))) {
                    closing_score_ = score;
                }
            }
            if (end == std::string_view::npos || line[end] == ';') {
                return;
            }
            in_comment_ = !in_comment_;
            line.remove_prefix(end + 1);
        }
    }

    void check_game() {
        const std::optional<float> score = parse_game_score(result_);
        row_.set_first_score(seen_[result_tag] ? score : closing_score_);
        if (!seen_[white_tag] || !seen_[black_tag]) {
            fail("missing-tag", seen_[white_tag] ? "it has no Black tag" : "it has no White tag");
        } else if (!score && !result_.empty() && result_ != "*") {
            fail("bad-result",
                 "the result " + in_quotes(result_) + " is not 1-0, 0-1, 1/2-1/2 or *");
        } else if (score && closing_score_ && score != closing_score_) {
            fail("result-mismatch",
                 "the Result tag says " + result_ + ", and the moves end otherwise");
        }
    }

    void fail(const char* code, std::string message, std::int64_t line_number = 0) {
        if (!fault_) {
            fault_ = {.code = code,
                      .message = std::move(message),
                      .position = {line_number == 0 ? first_line_ : line_number, 1}};
        }
    }

    std::string& text_of(PgnTag tag) {
        GameRecord& record = row_.record;
        const std::array texts{&record.event,
                               &record.date,
                               &record.players[Seat::first],
                               &record.players[Seat::second],
                               &result_,
                               &record.pair};
        return *texts[tag];
    }

    const ResultSink& sink_;
    std::int64_t number_ = 0;
    bool in_comment_ = false;

    ResultRow row_;
    std::string result_;
    std::int64_t first_line_ = 0; ///< 0 between games.
    bool has_moves_ = false;
    std::bitset<pgn_tag_names.size()> seen_;
    std::optional<float> closing_score_;
    std::optional<Diagnostic> fault_;
};

} // namespace

bool looks_like_pgn(std::string_view head) {
    for (head = before_sgf(head); !head.empty();) {
        const std::size_t length = line_length(head);
        if (opens_pgn_game(trim(head.substr(0, length)))) {
            return true;
        }
        head.remove_prefix(std::min(length + 1, head.size()));
    }
    return false;
}

void read_pgn_results(TextStream& text, const ResultSink& sink) {
    PgnResultReader reader(sink);
    while (const std::optional<TextLine> line = text.next_line()) {
        reader.read_line(*line);
    }
    reader.finish_game();
}

} // namespace hexarena
