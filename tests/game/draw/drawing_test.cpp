#include <cmath>

#include "lib/game/draw/diagram.hpp"
#include "lib/game/draw/svg_board.hpp"
#include "lib/game/draw/svg_geometry.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

Diagram won_after_a_swap() {
    return diagram_of(Game({.size = {2, 3}}, parse_moves("a3 swap a1 b2 a2")));
}

TEST(Drawing, TheTerminalMarksTheChainAndTheLastMove) {
    EXPECT_EQ(to_terminal(won_after_a_swap()), "  a   b   c\n"
                                               " 1 [X]  .   O  1\n"
                                               "   2 (X)  O   .  2\n"
                                               "        a   b   c\n");
}

TEST(Drawing, NeighboursTouchAndAllLiesInThePicture) {
    for (const auto orientation : {SvgStyle::Orientation::flat, SvgStyle::Orientation::diamond}) {
        const SvgGeometry geometry({5, 3}, orientation, 1);
        const Pixel centre = geometry.at(Cell{1, 1});
        for (const Cell neighbour : neighbours({1, 1})) {
            const Pixel next = geometry.at(neighbour);
            EXPECT_NEAR(std::hypot(next.x - centre.x, next.y - centre.y), SvgGeometry::pitch, 1e-9);
        }
        for (const Pixel corner : geometry.rhombus(0.9)) {
            EXPECT_TRUE(corner.x > 0 && corner.y > 0 && corner.x < geometry.extent().x &&
                        corner.y < geometry.extent().y);
        }
    }
}

TEST(Drawing, APictureHasItsStonesChainAndMarks) {
    Diagram diagram = won_after_a_swap();
    diagram.marks[{1, 0}] = {.fill = "\"/><script>", .label = "<b>"};
    const std::string cells = to_svg(diagram, {.title = "</title>"});
    EXPECT_EQ(test::count_of(cells, "<polygon"), 4 + 6);
    EXPECT_EQ(test::count_of(cells, "r=\"15\""), 4);
    EXPECT_EQ(test::count_of(cells, "<polyline"), 1);
    EXPECT_EQ(test::count_of(cells, ">5</text>"), 1);
    EXPECT_EQ(test::count_of(cells, "&lt;"), 3);
    const std::string lattice = to_svg(diagram, {.grid = SvgStyle::Grid::polygon});
    EXPECT_EQ(test::count_of(lattice, "<polygon"), 4);
    EXPECT_EQ(test::count_of(lattice, "M"), 9);
}

} // namespace
} // namespace hexarena
