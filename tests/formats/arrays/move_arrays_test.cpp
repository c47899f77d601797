#include "formats/arrays/move_arrays.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/random_game.hpp"

namespace hexarena::test {
namespace {

template <typename Item>
std::vector<Item> elements_of(const NamedArray& array) {
    std::vector<Item> items(array.offset_of(array.parts()) / sizeof(Item));
    for (std::size_t part = 0; part < array.parts(); ++part) {
        array.fill(part, items.data() + array.offset_of(part) / sizeof(Item));
    }
    return items;
}

std::int8_t sign_of(std::optional<Colour> colour) {
    return static_cast<std::int8_t>(!colour ? 0 : colour == Colour::black ? 1 : -1);
}

/// The arrays, made from the rules' own boards.
struct Expected {
    std::vector<std::int8_t> boards, to_move, winner;
    std::vector<std::int32_t> move;

    void add(const Game& whole, bool is_canonical) {
        const BoardSize size = whole.rules().size;
        Game game(whole.rules());
        for (const Move next : whole.moves()) {
            const bool turns =
                is_canonical ? game.colour_to_move() == Colour::white : game.board().size() != size;
            const Board board = turns ? game.board().swapped() : game.board();
            for (int index = 0; index < size.cell_count(); ++index) {
                boards.push_back(sign_of(board.at(size.cell_at(index))));
            }
            to_move.push_back(
                sign_of(turns ? other(game.colour_to_move()) : game.colour_to_move()));
            winner.push_back(sign_of((turns ? whole.board().swapped() : whole.board()).winner()));
            move.push_back(next.is_swap()
                               ? size.cell_count()
                               : size.index_of(turns ? reflected(next.cell) : next.cell));
            game.play(next);
        }
    }
};

TEST(MoveArrays, AgreeWithTheRulesOnRandomGames) {
    Random random(1);
    for (int round = 0; round < 60; ++round) {
        const bool is_canonical = round % 2 == 0;
        Rules rules{.size = random_size(7, random)};
        rules.size.rows = is_canonical ? rules.size.columns : rules.size.rows;
        MoveArrays games({}, is_canonical);
        Expected expected;
        for (int number = 0; number < 4; ++number) {
            const Game game = random_game(rules, random);
            games.add({.rules = rules, .moves = game.moves(), .result = Result{*game.winner()}});
            expected.add(game, is_canonical);
        }
        const std::vector<NamedArray> arrays = games.arrays();
        EXPECT_THAT(arrays[0].shape,
                    ElementsAre(std::ssize(expected.move), rules.size.rows, rules.size.columns));
        EXPECT_EQ(elements_of<std::int8_t>(arrays[0]), expected.boards);
        EXPECT_EQ(elements_of<std::int8_t>(arrays[1]), expected.to_move);
        EXPECT_EQ(elements_of<std::int8_t>(arrays[2]), expected.winner);
        EXPECT_EQ(elements_of<std::int32_t>(arrays[3]), expected.move);
    }
}

TEST(MoveArrays, NumberAndCountWhatTheyLeaveOut) {
    MoveArrays games({}, false);
    games.add({.rules = {.size = {5, 5}, .variant = {.beck = true}}, .moves = parse_moves("a1")});
    games.add({.rules = {.size = {3, 3}}, .setup = hexarena::Setup{}});
    games.add({.rules = {.size = {3, 3}}, .moves = parse_moves("pass b1 c1")});
    const std::vector<NamedArray> arrays = games.arrays();
    EXPECT_THAT(elements_of<std::int8_t>(arrays[1]), ElementsAre(-1, 1));
    EXPECT_THAT(elements_of<std::int8_t>(arrays[2]), ElementsAre(0, 0));
    EXPECT_THAT(elements_of<std::int32_t>(arrays[4]), ElementsAre(2, 2));
    EXPECT_EQ(games.losses(), "arrays leave out variants (1 game), set-up positions (1 game), "
                              "passes (1 move)");
}

} // namespace
} // namespace hexarena::test
