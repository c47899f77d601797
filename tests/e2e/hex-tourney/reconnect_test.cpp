#include <fmt/ranges.h>

#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

const std::string timed_game =
    R"("board": 5, "games": 1, "swap": false, "openings": "none", "time": 600)";

/// Its third move in one process waits while `held` exists, and it cannot start while `down` does.
void enter_flaky_engine(const League& league, const std::string& keys) {
    league.write("far.sh", "[ -e down ] && exit 255; exec fake-engine hold=3 mark=pids");
    league.write("held", "");
    league.configure(timed_game, {entry("far", "sh far.sh", keys), fake("near")});
}

void expect_game_went_on(const League& league) {
    const std::vector<std::string> before =
        json::parse(league.read("before"))["playing"][0]["moves"];
    ASSERT_THAT(league.games(), ElementsAre(EndsBy(Reason::connection)));
    EXPECT_THAT(to_string(league.games()[0].moves),
                StartsWith(fmt::to_string(fmt::join(before, " "))));
    EXPECT_THAT(events_of(league), Not(HasSubstr("is replayed")));
}

} // namespace

TEST(Reconnect, WithoutItADropLoses) {
    const League league;
    enter_flaky_engine(league, "");
    league.play_while("await 'saved_moves 4'; kill -9 $(tail -1 pids); wait $manager");
    EXPECT_THAT(league.games(), ElementsAre(EndsBy(Reason::crash)));
}

TEST(Reconnect, ChargesTheThoughtBeforeTheDropAndNotTheTimeAway) {
    const League league;
    enter_flaky_engine(league, R"("reconnect": 60)");
    const Ran ran = league.play_while(R"(await 'saved_moves 4'; sleep 0.5; status >before
        touch down; kill -9 $(tail -1 pids); await 'grep -q "cut off" progress'
        status >one; sleep 1.5; status >two; rm down held; wait $manager)");
    ASSERT_THAT(ran, ExitsWith(0));
    expect_game_went_on(league);
    const json away = json::parse(league.read("one"))["playing"][0];
    EXPECT_EQ(json::parse(league.read("two"))["playing"][0], away);
    EXPECT_GE(away["thinking"], 0.5);
    EXPECT_GE(league.games()[0].seconds[4], away["thinking"].get<float>() - 0.06F);
    const json event = status_of(league)["events"].at(0);
    EXPECT_EQ(event["text"],
              "Game 1: far - near: far was cut off after 4 moves, and is started again.");
    EXPECT_EQ(event["kind"], "disconnection");
    EXPECT_EQ(event["player"], "far");
    EXPECT_THAT(league.read("progress"), HasSubstr("killed by signal 9"));
}

TEST(Reconnect, AnEngineThatStaysAwayLoses) {
    const League league;
    enter_flaky_engine(league, R"("reconnect": 1)");
    league.play_while("await 'saved_moves 4'; touch down; kill -9 $(tail -1 pids); wait $manager");
    EXPECT_THAT(league.games(), ElementsAre(EndsBy(Reason::crash)));
    EXPECT_THAT(league.read("progress"),
                HasSubstr("was not back within 1 s: it exited with status 255"));
}

TEST(Reconnect, AnEngineThatAlwaysCrashesLosesToo) {
    const League league(timed_game,
                        {fake("a", "fault=crash at=1", R"("reconnect": 1)"), fake("b")});
    league.play();
    EXPECT_THAT(league.games(), ElementsAre(EndsBy(Reason::crash)));
    EXPECT_THAT(count_of(events_of(league), "cut off"), AllOf(testing::Ge(1), testing::Le(5)));
}

TEST(Reconnect, ForgivesNoOtherFault) {
    const League league(timed_game + R"(, "reconnect": 60)",
                        {fake("a", "fault=off-board at=2"), fake("b")});
    league.play();
    EXPECT_THAT(league.games(), ElementsAre(EndsBy(Reason::illegal_move)));
}

TEST(Reconnect, APauseGivesTheDirectorTimeToMoveTheEngine) {
    const League league;
    enter_flaky_engine(league, R"("reconnect": 3)");
    const Ran ran = league.play_while(R"(await 'saved_moves 4'; status >before
        touch down; kill -9 $(tail -1 pids); hex-tourney pause t.db; sleep 3.5
        sed -i 's/sh far.sh/sh nowhere.sh/' t.json; hex-tourney reload t.db && exit 9
        sed -i 's/sh nowhere.sh/fake-engine/' t.json; hex-tourney reload t.db
        hex-tourney resume t.db; wait $manager)");
    ASSERT_THAT(ran, ExitsWith(0));
    expect_game_went_on(league);
    EXPECT_THAT(events_of(league), AllOf(HasSubstr(R"(Accepted a change of engine "far": command)"),
                                         HasSubstr("goes on from there with a changed engine")));
}

TEST(Reconnect, AGameGoesOnInTheNextRunAfterAMoveOrAnAcceptedChange) {
    for (const auto& [keys, flags] :
         {std::pair(R"("reconnect": 5)", ""), {"", "--accept-changes"}}) {
        const League league;
        enter_flaky_engine(league, keys);
        league.play_while(R"(await 'saved_moves 4'; status >before; kill -KILL $manager
            wait $manager; sed -i 's/sh far.sh/fake-engine/' t.json)");
        ASSERT_THAT(league.play(flags), ExitsWith(0));
        expect_game_went_on(league);
    }
}

TEST(Reconnect, IsRefusedForAProtocolThatCannotBeGivenAPosition) {
    const League league(
        R"("board": 11)",
        {entry("a", "fake-engine", R"("protocol": "botzone", "reconnect": 5)"), fake("b")});
    const Ran ran = league.play();
    EXPECT_THAT(ran, ExitsWith(2));
    EXPECT_THAT(ran.err, HasSubstr("cannot be set to a position"));
}

/// The server is this test's own, with keys that are made for it, on a free port of the loopback.
TEST(Reconnect, WorksThroughSsh) {
    const League league;
    if (league
            .run("[ -x /usr/sbin/sshd ] && command -v ssh && { ((EUID > 0)) || mkdir -p /run/sshd; "
                 "}")
            .status != 0) {
        GTEST_SKIP() << "OpenSSH's server and client are not installed";
    }
    league.must_run(R"sh(ssh-keygen -qt ed25519 -N '' -f host; ssh-keygen -qt ed25519 -N '' -f user
        port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
        printf '%s\n' "ListenAddress 127.0.0.1:$port" "HostKey $PWD/host" "AuthorizedKeysFile $PWD/user.pub" \
            'StrictModes no' 'UsePAM no' 'PasswordAuthentication no' 'PidFile none' >sshd.conf
        echo "[127.0.0.1]:$port $(cat host.pub)" >known
        printf '%s\n' 'Host far' 'HostName 127.0.0.1' "Port $port" "IdentityFile $PWD/user" \
            "UserKnownHostsFile $PWD/known" 'BatchMode yes' >ssh.conf
        echo "cd $PWD; echo \$PPID >session; exec $(command -v fake-engine) hold=3" >far.sh)sh");
    league.write("held", "");
    league.configure(timed_game,
                     {entry("far", "ssh -F ssh.conf far exec sh " + (league / "far.sh").string(),
                            R"("reconnect": 60)"),
                      fake("near")});
    league.write("server.sh",
                 R"(/usr/sbin/sshd -D -e -f sshd.conf 2>sshd.log >/dev/null & echo $! >server
        until grep -qs listening sshd.log; do kill -0 $! || exit 1; sleep 0.02; done)");
    league.must_run("timeout 60 sh server.sh");
    const Ran ran = league.play_while(R"sh(trap 'kill $(cat server); rm -f held' EXIT
        await 'saved_moves 4'; status >before
        kill -9 $(cat server session); await 'grep -q "cut off" progress'; sleep 1
        rm held sshd.log; sh server.sh; wait $manager)sh");
    ASSERT_THAT(ran, ExitsWith(0)) << league.read("progress");
    expect_game_went_on(league);
    EXPECT_THAT(league.read("progress"), HasSubstr("It exited with status 255"));
}

} // namespace hexarena::test
