#include "lib/record/identity.hpp"

#include <algorithm>

#include "lib/core/random.hpp"
#include "lib/hex/rules.hpp"

namespace hexarena {
namespace {

class Hasher {
public:
    void add(std::uint64_t number) {
        print_.high = Random(print_.high ^ number).next();
        print_.low = Random(print_.low + print_.high + number).next();
    }

    void add(std::string_view text) {
        add(text.size());
        add(derive_seed(print_.low, text));
    }

    void add(Move move) {
        add(derive_seed(static_cast<std::uint64_t>(move.kind), move.cell.y * 1024 + move.cell.x));
    }

    Fingerprint print() const { return print_; }

private:
    Fingerprint print_;
};

Hasher hash_play(const GameRecord& record, bool turned) {
    const BoardSize size = record.rules.size;
    Hasher hasher;
    hasher.add(size.columns * 1024 + size.rows);
    hasher.add(to_string(record.rules.variant));
    if (record.setup) {
        hasher.add(name_of(record.setup->to_move));
        for (std::vector<Cell> cells : record.setup->stones.values) {
            for (Cell& cell : cells) {
                cell = turned ? rotated(cell, size) : cell;
            }
            std::ranges::sort(cells);
            hasher.add(cells.size());
            for (const Cell cell : cells) {
                hasher.add(Move::stone(cell));
            }
        }
    }
    hasher.add(record.moves.size());
    for (const Move move : turned ? rotated(record.moves, size) : record.moves) {
        hasher.add(move);
    }
    return hasher;
}

} // namespace

Fingerprint identity_of(const GameRecord& record) {
    Hasher hasher = hash_play(record, false);
    hasher.add(record.result ? name_of(record.result->winner) : "");
    for (const std::string* text : {&record.players[Seat::first], &record.players[Seat::second],
                                    &record.event, &record.round, &record.date, &record.name}) {
        hasher.add(*text);
    }
    return hasher.print();
}

Fingerprint line_of_play(const GameRecord& record) {
    return std::min(hash_play(record, false).print(), hash_play(record, true).print());
}

std::int64_t stored_moves_hash(const std::vector<Move>& moves, BoardSize size) {
    std::uint64_t hash = 0;
    for (const Move move : canonical_rotation(moves, size)) {
        hash =
            derive_seed(hash, static_cast<int>(move.kind) << 16 | move.cell.x << 8 | move.cell.y);
    }
    return static_cast<std::int64_t>(hash);
}

} // namespace hexarena
