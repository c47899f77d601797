#include "formats/games/unsized_games.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"
#include "lib/game/record/replay.hpp"

namespace hexarena {
namespace {

/// On smaller boards, the first moves of many games would be a connection.
constexpr int least_inferred_side = 3;
/// On smaller boards, one connection may well be the start of a longer game.
constexpr int least_side_of_lone_game = 5;

/// The side of the smallest square board that holds the moves.
int side_needed(std::span<const Move> moves) {
    int side = 0;
    for (const Move move : moves) {
        side = move.is_stone() ? std::max({side, move.cell.x + 1, move.cell.y + 1}) : side;
    }
    return side;
}

bool ends_in_connection(const GameRecord& record, const Findings& findings) {
    return record.result && record.result->reason == Reason::connection &&
           findings.first_error().empty() && !findings.has(checks::after_end);
}

bool connects_on(int side, std::span<const Move> moves) {
    GameRecord record{.rules = {.size = {side, side}}};
    Findings findings;
    Replay replay(record, findings);
    for (const Move move : moves) {
        replay.play(replay.turn(), move, {});
    }
    replay.conclude({});
    return ends_in_connection(record, findings);
}

/// How a text's unsized games fare on one board.
struct BoardTrial {
    BoardSize size;
    int games = 0;
    int connected = 0;
    int off_board = 0;

    int support() const { return connected - off_board; }

    bool is_convincing() const {
        return support() > 0 &&
               (size.rows >= least_side_of_lone_game || (connected > 1 && 2 * connected > games));
    }
};

/// Reads the start of a text on several boards. It is read anew for each, since the board also
/// decides which lines make one game, and which swap they mean.
class BoardSurvey {
public:
    BoardSurvey(GamesReader read, std::string_view sample, const ReadOptions& options)
        : read_(read), sample_(sample), swap_(options.swap) {
        read_on({BoardSize::longest_side, BoardSize::longest_side},
                [this](const ParsedGame& game) { measure(game.record.moves); });
    }

    /// The board that connections show, or else the one that most games need. Otherwise 11x11.
    BoardTrial best_trial() const {
        BoardTrial best;
        for (const int side : candidates()) {
            const BoardTrial trial = try_board({side, side});
            if (trial.is_convincing() && trial.support() >= best.support()) {
                best = trial;
            }
        }
        // A single cell beyond the usual board is more likely a slip.
        if (best.games == 0 && 2 * large_games_ > games_ && far_cells_ > 1) {
            const int side = games_by_side_.rbegin()->first;
            best = {{side, side}, games_};
        }
        return best;
    }

    /// A clause on the games that would end in a connection on another board. Empty if none would.
    std::string describe_others(BoardSize chosen) const {
        std::string text;
        for (const auto& [side, games] : connections_by_side_) {
            if (side != chosen.rows) {
                text += text.empty() ? "; " + counted(games, "game") + " would end in a connection"
                                     : fmt::format(", {}", games);
                text += fmt::format(" on {0}x{0}", side);
            }
        }
        return text;
    }

private:
    void measure(std::span<const Move> moves) {
        ++games_;
        const int side = side_needed(moves);
        if (side < least_inferred_side || side > BoardSize::longest_side) {
            return;
        }
        ++games_by_side_[side];
        if (connects_on(side, moves)) {
            ++connections_by_side_[side];
        }
        large_games_ += side > BoardSize{}.rows ? 1 : 0;
        far_cells_ += std::ranges::count_if(
            moves, [](const Move& move) { return side_needed({&move, 1}) > BoardSize{}.rows; });
    }

    /// The side that holds every game and, in case a cell is mistyped, the one that most games
    /// need.
    std::set<int> candidates() const {
        if (games_by_side_.empty()) {
            return {};
        }
        const auto count = [](const auto& entry) { return entry.second; };
        return {std::ranges::max_element(games_by_side_, {}, count)->first,
                games_by_side_.rbegin()->first};
    }

    BoardTrial try_board(BoardSize size) const {
        BoardTrial trial{size};
        read_on(size, [&](const ParsedGame& game) {
            ++trial.games;
            trial.connected += ends_in_connection(game.record, game.findings) ? 1 : 0;
            trial.off_board += game.findings.has(checks::off_board) ? 1 : 0;
        });
        return trial;
    }

    void read_on(BoardSize size, const ParsedGameVisitor& visit) const {
        ByteStream bytes(sample_);
        TextStream text(bytes);
        read_(text, {.default_size = size, .swap = swap_}, [&](ParsedGame& game) {
            if (game.is_unsized) {
                visit(game);
            }
        });
    }

    GamesReader read_;
    std::string_view sample_;
    std::optional<SwapForm> swap_;
    int games_ = 0;
    int large_games_ = 0; ///< Those with cells beyond the usual board.
    std::ptrdiff_t far_cells_ = 0;
    // By the side of the smallest board that holds a game.
    std::map<int, int> games_by_side_;
    std::map<int, int> connections_by_side_;
};

/// Empty if the games only confirm the usual board.
std::string describe_inference(const BoardTrial& trial, const std::string& others) {
    const std::string size = to_string(trial.size);
    if (trial.games == 0) {
        return fmt::format(
            "the board is not named, and {} it, so {} was assumed{}; --board names it",
            others.empty() ? "no connection shows" : "too few connections show", size, others);
    }
    if (trial.size == BoardSize{} && others.empty()) {
        return "";
    }
    const std::string reason =
        trial.connected == 0
            ? "the smallest that holds the games"
            : fmt::format("on which {} of {} end{} in a connection", trial.connected,
                          counted(trial.games, "game"), trial.connected == 1 ? "s" : "");
    return fmt::format(
        "the board is not named, and was taken to be {}, {}{}; --board names another", size, reason,
        others);
}

void explain_off_board(ParsedGame& game) {
    if (game.is_unsized && game.findings.has(checks::off_board)) {
        game.findings.add(checks::inferred_size, 0,
                          fmt::format("the list names no board, so it was read on {}; --board "
                                      "names another",
                                      to_string(game.record.rules.size)));
    }
}

} // namespace

void read_on_inferred_board(GamesReader read, TextStream& stream, const ReadOptions& options,
                            const ParsedGameVisitor& visit) {
    if (options.are_openings) {
        read(stream, options, visit);
        return;
    }
    ReadOptions inferred = options;
    std::string warning;
    if (!options.is_size_stated && options.default_size == BoardSize{}) {
        constexpr std::size_t sample_size = std::size_t{1} << 18;
        const BoardSurvey survey(read, stream.peek(sample_size).substr(0, sample_size), options);
        const BoardTrial trial = survey.best_trial();
        inferred.default_size = trial.size;
        warning = describe_inference(trial, survey.describe_others(trial.size));
    }
    const bool has_warning = !warning.empty();
    read(stream, inferred, [&](ParsedGame& game) {
        if (!has_warning) {
            explain_off_board(game);
        } else if (game.is_unsized && !warning.empty()) {
            options.warn(checks::inferred_size, game.text, game.start, 0,
                         std::exchange(warning, {}));
        }
        visit(game);
    });
}

bool suggests_smaller_board(std::span<const Move> moves) {
    const int side = side_needed(moves);
    return side >= least_inferred_side && side < BoardSize{}.rows && connects_on(side, moves);
}

} // namespace hexarena
