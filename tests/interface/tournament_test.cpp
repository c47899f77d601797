#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "lib/base/os/file.hpp"
#include "lib/event/config/run_flags.hpp"
#include "lib/event/store/writer.hpp"
#include "lib/interface/tournament.hpp"
#include "lib/web/report/live_report.hpp"
#include "lib/web/report/report.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

/// Plays the first empty cell.
class FirstCellPlayer final : public Player {
public:
    void prepare(const Rules&, const TimeControl&) override {}
    Choice choose(const Turn& turn) override {
        return {Move::stone(turn.game.board().empty_cells().front())};
    }
};

class InProcessTournament : public testing::Test, public RunObserver {
protected:
    TournamentStatus play(int games) {
        const RunFlags flags{
            .engines = {"ada=human", "bo=human"}, .board = "3", .games = games, .report = page};
        const auto make_player = [](const Cancellation&) {
            return std::make_unique<FirstCellPlayer>();
        };
        return Tournament(make_config(flags), {.database = database, .make_human = make_player})
            .play(*this);
    }

    /// The page that `hex-rate report` makes of the database.
    std::string page_from_database() const {
        GameDigest digest(std::nullopt);
        const ReadResults read = read_results(
            {.source = {.sources = {database}}}, [](const Diagnostic&) {},
            std::bind_front(&GameDigest::add, &digest));
        return make_report(read, digest);
    }

    void on_outcome(const GameJob&, const GameOutcome&) override { ++outcomes; }
    void on_warning(const std::string& text) override { warnings.push_back(text); }

    const test::Sandbox folder;
    const std::filesystem::path database = folder / "t.db";
    const std::filesystem::path page = folder / "live.html";
    int outcomes = 0;
    std::vector<std::string> warnings;
};

TEST_F(InProcessTournament, StoresItsGamesAndResumes) {
    EXPECT_TRUE(play(2).is_complete());
    EXPECT_EQ(play(6).games_played, 6);
    EXPECT_EQ(outcomes, 6);
    Database stored(database, Database::Access::read);
    EXPECT_EQ(list_games(stored).size(), 6U);
}

TEST_F(InProcessTournament, WritesTheSameReportAsHexRate) {
    play(4);
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_THAT(read_file(page), HasSubstr(R"("ratings":{"games":4,)"));
    EXPECT_TRUE(read_file(page) == page_from_database());
}

TEST_F(InProcessTournament, AGameWithErrorsIsLeftOutOfTheReportWithAWarning) {
    play(4);
    {
        Database stored(database, Database::Access::write);
        const StoredGame game = list_games(stored).front();
        supersede_result(stored, game.game);
        save_games(stored, {.size = {3, 3}},
                   {{game.game, game.players, {parse_moves("a1 a1"), {}, game.result}}});
    }
    LiveReport(database, page, false, *this).finish([] { return Interrupts::Request::none; });
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("leaves out games")));
    EXPECT_THAT(read_file(page), HasSubstr(R"("ratings":{"games":3,)"));
}

TEST_F(InProcessTournament, TheLastReportIsNotWrittenAfterARequestToStop) {
    play(2);
    std::filesystem::remove(page);
    LiveReport(database, page, false, *this).finish([] { return Interrupts::Request::stop_now; });
    EXPECT_FALSE(exists(page));
}

} // namespace
} // namespace hexarena
