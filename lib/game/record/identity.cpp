#include "lib/game/record/identity.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "formats/text/unicode.hpp"
#include "lib/base/core/random.hpp"

namespace hexarena {
namespace {

class Hasher {
public:
    void add(std::uint64_t number) {
        fingerprint_.high = Random(fingerprint_.high ^ number).next();
        fingerprint_.low = Random(fingerprint_.low + fingerprint_.high + number).next();
    }

    void add(std::string_view text) {
        add(text.size());
        add(derive_seed(fingerprint_.low, text));
    }

    void add(Move move) {
        add(derive_seed(static_cast<std::uint64_t>(move.kind), move.cell.y * 1024 + move.cell.x));
    }

    Fingerprint fingerprint() const { return fingerprint_; }

private:
    Fingerprint fingerprint_;
};

Hasher hash_play(const GameRecord& record, bool is_rotated) {
    const BoardSize size = record.rules.size;
    Hasher hasher;
    hasher.add(size.columns * 1024 + size.rows);
    hasher.add(to_string(record.rules.variant));
    if (record.setup) {
        hasher.add(name_of(record.setup->to_move));
        for (std::vector<Cell> cells : record.setup->stones.values) {
            for (Cell& cell : cells) {
                cell = is_rotated ? rotated(cell, size) : cell;
            }
            std::ranges::sort(cells);
            hasher.add(cells.size());
            for (const Cell cell : cells) {
                hasher.add(Move::stone(cell));
            }
        }
    }
    hasher.add(record.moves.size());
    for (const Move move : is_rotated ? rotated(record.moves, size) : record.moves) {
        hasher.add(move);
    }
    return hasher;
}

/// Players and winner are left to `identity_of`, so that an alias applies to a row as to a record.
std::uint64_t hash_record(const GameRecord& record) {
    Hasher hasher = hash_play(record, false);
    for (const std::string* text : {&record.event, &record.round, &record.date, &record.name}) {
        hasher.add(*text);
    }
    return hasher.fingerprint().low;
}

} // namespace

Fingerprint identity_of(const GameRecord& record) {
    Hasher hasher;
    if (record.origin.is_known()) {
        hasher.add(record.origin.tournament);
        hasher.add(record.origin.game);
        hasher.add(record.digest ? record.digest->moves
                                 : stored_moves_hash(record.moves, record.rules.size));
        return hasher.fingerprint();
    }
    hasher.add(record.digest ? record.digest->record : hash_record(record));
    hasher.add(record.result ? name_of(record.result->winner) : "");
    for (const std::string& player : record.players.values) {
        hasher.add(normal_name(player));
    }
    return hasher.fingerprint();
}

void recover_origin(GameRecord& record) {
    Origin& origin = record.origin;
    if (!origin.is_known() && read_stored_game_name(record.name, origin)) {
        origin.is_tuning = record.round == tuning_round;
        const bool is_ruled =
            record.is_void || (record.result && record.result->reason == Reason::ruling);
        origin.revision = is_ruled ? 1 : 0;
    }
}

Fingerprint line_of_play(const GameRecord& record) {
    return std::min(hash_play(record, false).fingerprint(), hash_play(record, true).fingerprint());
}

Fingerprint exact_play(const GameRecord& record) {
    return hash_play(record, false).fingerprint();
}

std::int64_t stored_moves_hash(const std::vector<Move>& moves, BoardSize size) {
    std::uint64_t hash = 0;
    for (const Move move : canonical_rotation(moves, size)) {
        hash =
            derive_seed(hash, static_cast<int>(move.kind) << 16 | move.cell.x << 8 | move.cell.y);
    }
    return static_cast<std::int64_t>(hash);
}

std::uint64_t start_hash(const Rules& rules, std::string_view opening) {
    return derive_seed(derive_seed(rules.size.columns << 8 | rules.size.rows, opening),
                       to_string(rules.variant));
}

bool states_opening(const GameRecord& record) {
    return record.opening_length > 0 || !record.pair.empty();
}

std::uint64_t start_hash(const GameRecord& record) {
    const std::size_t length = states_opening(record) ? record.opening_length : 1;
    const std::string opening =
        to_string(std::span(record.moves).first(std::min(length, record.moves.size())));
    return start_hash(record.rules, states_opening(record) ? opening : '?' + opening);
}

PlayDigest digest_of(const GameRecord& record) {
    return record.digest ? *record.digest
                         : PlayDigest{hash_record(record), start_hash(record),
                                      stored_moves_hash(record.moves, record.rules.size),
                                      static_cast<int>(record.moves.size())};
}

void DuplicateFinder::add(const GameRecord& record, const std::string& file, std::int64_t number) {
    if (record.moves.empty() && !record.setup) {
        return;
    }
    const auto [entry, is_new] = group_numbers_.try_emplace(line_of_play(record), groups_.size());
    if (is_new) {
        groups_.push_back({exact_play(record), record.moves.size()});
    }
    DuplicateGroup& group = groups_[entry->second];
    const bool is_copy = !records_.insert(identity_of(record)).second;
    const char* relation = is_new                                    ? "original"
                           : is_copy                                 ? "same record"
                           : exact_play(record) == group.orientation ? "same moves"
                                                                     : "rotated";
    group.games.push_back({file, number, record.players, relation, record.source});
}

std::vector<DuplicateGroup> DuplicateFinder::take_groups() {
    std::erase_if(groups_, [](const DuplicateGroup& group) { return group.games.size() < 2; });
    return std::move(groups_);
}

} // namespace hexarena
