#include "lib/base/os/file.hpp"
#include "lib/event/config/reference_scale.hpp"
#include "lib/event/config/scale_games.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/rung_games.hpp"

namespace hexarena::test {
namespace {

TEST(ReferenceScale, HasTheValuesThatTheManualPublishes) {
    const std::string manual = read_file(source_dir() / "docs/scale.md");
    for (int rung = 1; rung <= top_rung; ++rung) {
        std::string row;
        for (const ScaleGames& games : scale_games) {
            const Estimate value = rung_rating({games.side, games.side}, rung).value();
            row += fmt::format("| {:.0f} ± {:.0f} ", value.elo, value.margin());
        }
        EXPECT_THAT(manual, HasSubstr(row + "|\n")) << "rung " << rung;
    }
}

TEST(ReferenceScale, RisesFromZeroOnEveryBoard) {
    for (const ScaleGames& games : scale_games) {
        const BoardSize size{games.side, games.side};
        EXPECT_EQ(rung_rating(size, 0).value().elo, 0);
        for (int rung = 1; rung <= top_rung; ++rung) {
            // On a small board the top rungs all play perfectly.
            const double step =
                rung_rating(size, rung).value().elo - rung_rating(size, rung - 1).value().elo;
            EXPECT_GT(step, games.side <= 7 && rung >= 15 ? -1 : 40) << games.side << ' ' << rung;
        }
    }
}

TEST(ReferenceScale, RestsOnGamesThatTheRungsStillPlay) {
    const ScaleGames& games = scale_games.front();
    for (const int rung : {1, 6, 10}) {
        const LinkPairs& shipped = games.links.at(rung - 1);
        LinkPairs played{};
        for (int pair = 0; pair < shipped[0] + shipped[1] + shipped[2]; ++pair) {
            ++played.at(play_rung_pair(games.side, rung, pair));
        }
        EXPECT_EQ(played, shipped);
    }
}

} // namespace
} // namespace hexarena::test
