#include "formats/games/sgf/read_back.hpp"

#include "formats/games/sgf/reader.hpp"
#include "lib/core/error.hpp"

namespace hexarena {

bool has_awkward_name(const GameRecord& record) {
    const auto& [first, second] = record.players.values;
    return (first + second).find_first_of("[]\\") != std::string::npos;
}

void require_same_game(std::string_view text, const GameRecord& record) {
    ByteStream bytes(text);
    TextStream stream(bytes);
    int games = 0;
    bool is_same = false;
    read_sgf_games(stream, {}, [&](const ParsedGame& game) {
        ++games;
        const GameRecord& copy = game.record;
        is_same = game.findings.first_error().empty() && game.other_game.empty() &&
                  copy.players == record.players && copy.moves == record.moves &&
                  copy.winner() == record.winner();
    });
    if (games != 1 || !is_same) {
        throw Error("a name or a repaired value looks like SGF itself, and would change the game");
    }
}

} // namespace hexarena
