#include "formats/arrays/move_arrays.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

constexpr std::int8_t swap_turn = -1;
constexpr std::int8_t pass_turn = -2;
constexpr std::int64_t bytes_of_part = 4 << 20;

} // namespace

/// A move of a game, which is not a pass.
struct MoveArrays::Entry {
    const TakenGame& game;
    Turn turn;
    int colour;     ///< The mover's, in piece-swap form.
    BoardSize size; ///< Of the board, in that form.
    bool is_turned;

    int shown(int sign) const { return is_turned ? -sign : sign; }

    /// The move's index on the plain or the turned board.
    int index(bool on_turned) const {
        const Cell cell{turn.x, turn.y};
        return turn.x == swap_turn ? size.cell_count()
               : on_turned         ? reflected(size).index_of(reflected(cell))
                                   : size.index_of(cell);
    }
};

MoveArrays::MoveArrays(std::optional<BoardSize> size, bool is_canonical)
    : is_canonical_(is_canonical) {
    if (size) {
        set_size(*size);
    }
}

void MoveArrays::set_size(BoardSize size) {
    if (size_ && size != *size_) {
        throw UsageError(fmt::format("the games are on {} and on {}, but arrays have one shape; "
                                     "choose it with --board",
                                     to_string(*size_), to_string(size)));
    }
    if (is_canonical_ && !size.is_square()) {
        throw UsageError(fmt::format("--canonical needs a square board, since White would see {} "
                                     "as {}",
                                     to_string(size), to_string(reflected(size))));
    }
    size_ = size;
}

void MoveArrays::add(const GameRecord& record) {
    if (record.setup || !record.rules.variant.is_ordinary()) {
        ++(record.setup ? setups_ : variants_);
        return;
    }
    set_size(record.rules.size);
    if (parts_.empty() ||
        (entries() - parts_.back().entry) * size_->cell_count() >= bytes_of_part) {
        parts_.push_back({games_.size(), turns_.size(), entries()});
    }
    const int winner = !record.result ? 0 : record.result->winner == Seat::first ? 1 : -1;
    games_.push_back({static_cast<std::int32_t>(games() + setups_ + variants_),
                      static_cast<std::int32_t>(record.moves.size()),
                      static_cast<std::int8_t>(winner)});
    for (const Move move : record.moves) {
        const int x = move.is_stone() ? move.cell.x : move.is_swap() ? swap_turn : pass_turn;
        turns_.push_back({static_cast<std::int8_t>(x), static_cast<std::int8_t>(move.cell.y)});
        passes_ += move.is_pass() ? 1 : 0;
    }
}

std::string MoveArrays::losses() const {
    std::vector<std::string> parts;
    const auto add_part = [&](std::int64_t count, std::string_view what, std::string_view noun) {
        if (count > 0) {
            parts.push_back(fmt::format("{} ({})", what, counted(count, noun)));
        }
    };
    add_part(variants_, "variants", "game");
    add_part(setups_, "set-up positions", "game");
    add_part(passes_, "passes", "move");
    return parts.empty() ? "" : fmt::format("arrays leave out {}", fmt::join(parts, ", "));
}

template <typename Visit>
void MoveArrays::for_each_entry(std::size_t part, const Visit& visit) const {
    const Turn* next = turns_.data() + parts_[part].turn;
    const std::size_t end = part + 1 < parts_.size() ? parts_[part + 1].game : games_.size();
    for (const TakenGame& game : std::span(games_).first(end).subspan(parts_[part].game)) {
        BoardSize size = *size_;
        int colour = 1;
        for (const Turn turn : std::span(std::exchange(next, next + game.length), game.length)) {
            if (turn.x != pass_turn) {
                visit(Entry{game, turn, colour, size, is_canonical_ ? colour < 0 : size != *size_});
            }
            size = turn.x == swap_turn ? reflected(size) : size;
            colour = -colour;
        }
    }
}

template <typename Item, typename Value>
NamedArray MoveArrays::column(std::string name, Value value_of) const {
    const auto fill = [this, value_of](std::size_t part, void* space) {
        auto* next = static_cast<Item*>(space);
        for_each_entry(part,
                       [&](const Entry& entry) { *next++ = static_cast<Item>(value_of(entry)); });
    };
    return {std::move(name), sizeof(Item), {entries()}, starts(), fill};
}

std::vector<std::int64_t> MoveArrays::starts() const {
    std::vector<std::int64_t> indexes(parts_.size() + 1, entries());
    std::ranges::transform(parts_, indexes.begin(), &Part::entry);
    return indexes;
}

void MoveArrays::fill_boards(std::size_t part, std::int8_t* boards) const {
    std::vector<std::int8_t> plain;
    std::vector<std::int8_t> turned;
    const TakenGame* game = nullptr;
    for_each_entry(part, [&](const Entry& entry) {
        if (std::exchange(game, &entry.game) != &entry.game) {
            plain.assign(entry.size.cell_count(), 0);
            turned = plain;
        }
        boards = std::ranges::copy(entry.is_turned ? turned : plain, boards).out;
        if (entry.turn.x == swap_turn) {
            plain.swap(turned); // A piece swap is just that turn.
        } else {
            plain.at(entry.index(false)) = static_cast<std::int8_t>(entry.colour);
            turned.at(entry.index(true)) = static_cast<std::int8_t>(-entry.colour);
        }
    });
}

std::vector<NamedArray> MoveArrays::arrays() const {
    using E = const Entry&;
    const BoardSize size = size_.value_or(BoardSize{0, 0});
    const auto fill = [this](std::size_t part, void* space) {
        fill_boards(part, static_cast<std::int8_t*>(space));
    };
    return {{"boards", 1, {entries(), size.rows, size.columns}, starts(), fill},
            column<std::int8_t>("to_move", [](E entry) { return entry.shown(entry.colour); }),
            column<std::int8_t>("winner", [](E entry) { return entry.shown(entry.game.winner); }),
            column<std::int32_t>("move", [](E entry) { return entry.index(entry.is_turned); }),
            column<std::int32_t>("game", [](E entry) { return entry.game.number; })};
}

} // namespace hexarena
