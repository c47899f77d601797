#include "lib/engines/entrants/enrolment.hpp"
#include "lib/event/config/config_file.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {

/// Two engines, of which "a" is made by a build, and which have played one game.
class Entrants : public testing::Test {
protected:
    Entrants() {
        prepare("one");
        state.ledger.match(state.ledger.add({.a = 0, .b = 1, .length = 2})).record(0, Seat::first);
    }

    Enrolment prepare(const std::string& argument, const EntrantOptions& options = {}) {
        TournamentConfig config =
            parse_config(fmt::format(R"({{"engines": [{{"name": "b", "command": "true"}},
            {{"name": "a", "command": "./a {}", "build": "echo >>builds; cp /bin/true a"}}]}})",
                                     argument),
                         box / "t.json");
        return prepare_entrants(
            config, state, options, [](const std::string&) {},
            [] { return Interrupts::Request::none; });
    }

    std::size_t builds() const { return box.read("builds").size(); }

    const Sandbox box;
    TournamentState state;
};

TEST_F(Entrants, ThatHavePlayedAreNotBuiltOrTriedAgain) {
    const Enrolment enrolment = prepare("one");
    EXPECT_EQ(enrolment.contestants.size(), 2U);
    EXPECT_THAT(enrolment.unchecked, IsEmpty());
    EXPECT_EQ(builds(), 1U);
}

TEST_F(Entrants, AChangeIsRefusedByDefault) {
    EXPECT_THAT([&] { prepare("two"); }, ThrowsMessage<UsageError>(HasSubstr(
                                             R"(engine "a": command: was ./a one, is ./a two)")));
}

TEST_F(Entrants, AnAcceptedChangeIsBuiltAndBecomesAnEvent) {
    const TournamentEvent event = prepare("two", {OnChange::accept}).events.at(0);
    EXPECT_EQ(std::tie(event.kind, event.player, event.setting),
              std::tuple(EventKind::engine_change, "a", "command"));
    EXPECT_EQ(builds(), 2U);
}

TEST_F(Entrants, AChangeThatIsOnlyReportedBuildsNothing) {
    EXPECT_EQ(prepare("two", {OnChange::report}).changes.at(1).at(0).setting, "command");
    EXPECT_EQ(builds(), 1U);
}

} // namespace hexarena::test
