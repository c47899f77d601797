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

/// How a text's unsized games fare on one board.
struct BoardTrial {
    BoardSize size;
    int games = 0;
    int connected = 0;
    int off_board = 0;

    int support() const { return connected - off_board; }
};

/// Reads the start of a text on several boards. It is read anew for each, since the board also
/// decides which lines make one game, and which swap they mean.
class BoardSurvey {
public:
    BoardSurvey(GamesReader read, std::string_view sample, const ReadOptions& options)
        : read_(read), sample_(sample), swap_(options.swap) {}

    /// Has no games if no board has more connections than games that are off it.
    BoardTrial best_trial() const {
        BoardTrial best;
        for (const int side : candidates()) {
            const BoardTrial trial = try_board({side, side});
            if (trial.support() > 0 && trial.support() >= best.support()) {
                best = trial;
            }
        }
        return best;
    }

private:
    /// The side that holds every game and, in case a cell is mistyped, the one that most games
    /// need.
    std::set<int> candidates() const {
        std::map<int, int> games;
        read_on({BoardSize::longest_side, BoardSize::longest_side}, [&](const ParsedGame& game) {
            const int side = side_needed(game.record.moves);
            if (side >= least_inferred_side && side <= BoardSize::longest_side) {
                ++games[side];
            }
        });
        if (games.empty()) {
            return {};
        }
        const auto count = [](const auto& entry) { return entry.second; };
        return {std::ranges::max_element(games, {}, count)->first, games.rbegin()->first};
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
};

/// Empty if the games only confirm the usual board.
std::string describe_inference(const BoardTrial& trial) {
    if (trial.games == 0) {
        return fmt::format("the board is not named, and no connection shows it, so {} was assumed; "
                           "--board names it",
                           to_string(trial.size));
    }
    if (trial.size == BoardSize{}) {
        return "";
    }
    return fmt::format("the board is not named, and was taken to be {}, on which {} of {} end{} in "
                       "a connection; --board names another",
                       to_string(trial.size), trial.connected, counted(trial.games, "game"),
                       trial.connected == 1 ? "s" : "");
}

} // namespace

void read_on_inferred_board(GamesReader read, TextStream& stream, const ReadOptions& options,
                            const ParsedGameVisitor& visit) {
    if (options.is_size_stated || options.default_size != BoardSize{} || options.are_openings) {
        read(stream, options, visit);
        return;
    }
    constexpr std::size_t sample_size = std::size_t{1} << 18;
    const BoardTrial trial =
        BoardSurvey(read, stream.peek(sample_size).substr(0, sample_size), options).best_trial();
    ReadOptions inferred = options;
    inferred.default_size = trial.size;
    std::string warning = describe_inference(trial);
    read(stream, inferred, [&](ParsedGame& game) {
        if (game.is_unsized && !warning.empty()) {
            options.warn(checks::inferred_size, game.text, game.start, 0,
                         std::exchange(warning, {}));
        }
        visit(game);
    });
}

bool suggests_smaller_board(std::span<const Move> moves) {
    const int side = side_needed(moves);
    if (side < least_inferred_side || side >= BoardSize{}.rows) {
        return false;
    }
    GameRecord record{.rules = {.size = {side, side}}};
    Findings findings;
    Replay replay(record, findings);
    for (const Move move : moves) {
        replay.play(replay.turn(), move, {});
    }
    replay.conclude({});
    return ends_in_connection(record, findings);
}

} // namespace hexarena
