#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "lib/base/core/random.hpp"
#include "lib/base/os/file.hpp"
#include "lib/event/config/run_flags.hpp"
#include "lib/event/store/reader.hpp"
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

/// Plays a random cell, or fails if its command says so.
class SeededPlayer final : public InProcessPlayer {
public:
    explicit SeededPlayer(const Seating& seating)
        : random_(seating.seed), fails_(seating.engine.launch.arguments.front() == "fails") {}

    void prepare(const Rules&, const TimeControl&) override {}
    Choice choose(const Turn& turn) override {
        if (fails_) {
            throw PlayerFault(Reason::crash, "gave up");
        }
        const std::vector<Cell> cells = turn.game.board().empty_cells();
        return {Move::stone(cells[random_.below(cells.size())])};
    }
    std::string error_tail() const override { return "in line 7"; }

private:
    Random random_;
    bool fails_;
};

class SeatedPrograms : public testing::Test, public RunObserver {
protected:
    TournamentConfig config_with(const std::string& keys, const std::string& command = "random",
                                 const std::string& content = "1") const {
        TournamentConfig config = parse_config(
            R"({"board": 4, "engines": [{"name": "ada", "command": "random"},
                                        {"name": "bo", "command": ")" +
                command + "\"}], " + keys + '}',
            folder / "t.json");
        const auto make = [](const Seating& seating) {
            return std::make_unique<SeededPlayer>(seating);
        };
        for (PlayerConfig& player : config.players) {
            seat_in_process(player,
                            std::make_shared<InProcessProgram>(InProcessProgram{content, make}));
        }
        return config;
    }

    TournamentStatus play(TournamentConfig config, const std::filesystem::path& database = {}) {
        return Tournament(std::move(config), {.database = database}).play(*this);
    }

    void on_end(Database& database) override {
        games.clear();
        read_stored_games(database, [&](GameRecord&& game) { games.push_back(game.moves); });
        incidents = load_incidents(database, 1);
    }

    const test::Sandbox folder;
    std::vector<std::vector<Move>> games;
    std::vector<Incident> incidents;
};

TEST_F(SeatedPrograms, PlayTheSameGamesInMemoryAndAtOnce) {
    play(config_with(R"("games": 12)"), folder / "t.db");
    const auto stored = games;
    EXPECT_EQ(play(config_with(R"("games": 12, "concurrency": 3)")).games_played, 12);
    EXPECT_EQ(games, stored);
    EXPECT_EQ(games.size(), 12U);
}

TEST_F(SeatedPrograms, AreResumedOnlyWithTheSameContent) {
    play(config_with(R"("games": 2)"), folder / "t.db");
    EXPECT_EQ(play(config_with(R"("games": 4)"), folder / "t.db").games_played, 4);
    EXPECT_THROW(play(config_with(R"("games": 6)", "random", "2"), folder / "t.db"), UsageError);
}

TEST_F(SeatedPrograms, LoseByTheirFaultsAndKeepTheirErrors) {
    play(config_with(R"("games": 2)", "fails"));
    ASSERT_EQ(incidents.size(), 1U);
    EXPECT_EQ(incidents.front().culprit, "bo");
    EXPECT_EQ(incidents.front().error_tail, "in line 7");
}

TEST_F(SeatedPrograms, CannotBeSentToACluster) {
    EXPECT_THROW(validate(config_with(R"("executor": {"kind": "slurm"})")), UsageError);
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
