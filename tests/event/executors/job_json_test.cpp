#include "lib/event/executors/job_json.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

GameJob full_job() {
    const Entrant engine{
        .engine = {"Zoë \"1\"",
                   {{"/bin/e", "a b"}, "/tmp", {{"K", "v"}}, 64},
                   {"set x"},
                   {"benzene", CellGrid::doubled, SwapHabit::sides, ClockStyle::none, false},
                   Seconds(2.5)},
        .restart = true,
        .sha256 = "abc"};
    GameJob job{.game = 7,
                .terms = {{{3, 2}, false, {.free_sides = true, .stones = 9}},
                          parse_moves("a1"),
                          {{parse_time_control("0.1+0.01"), parse_time_control("6+3/2")}},
                          {{Seconds(4), std::nullopt}},
                          Seconds(0.25),
                          PassPolicy::allow},
                .entrants = {{engine, {.engine = {.name = "me"}, .human = true}}},
                .seed = ~0ULL,
                .keep_transcript = true};
    job.adjudicate = true;
    return job;
}

/// `full_job` as the first release wrote it.
constexpr const char* released_job_line =
    R"({"adjudicate":true,"board":"3x2","first":{"command":["/bin/e","a b"],)"
    R"("dialect":["benzene",1,2,0,false],"environment":{"K":"v"},"folder":"/tmp",)"
    R"("human":false,"memory":64,"move_timeout":4.0,"name":"Zoë \"1\"","restart":true,)"
    R"("setup":["set x"],"sha256":"abc","start_timeout":2.5,"time":"0.1+0.01"},"game":7,)"
    R"("keep_transcript":true,"margin":0.25,"opening":"a1","pass":"allow",)"
    R"("second":{"command":[],"dialect":[null,null,null,null,null],"environment":{},)"
    R"("folder":"","human":true,"memory":0,"move_timeout":null,"name":"me","restart":false,)"
    R"("setup":[],"sha256":"","start_timeout":30.0,"time":"6+3/2"},)"
    R"("seed":18446744073709551615,"swap":false,"variant":"free-sides stones=9","version":1})"
    "\n";

std::string job_line_with(std::string_view original, std::string_view replacement) {
    std::string line = released_job_line;
    return line.replace(line.find(original), original.size(), replacement);
}

} // namespace

TEST(JobJson, KeepsEverything) {
    EXPECT_EQ(parse_job(JobWriter().line(full_job())), full_job());
    const GameOutcome lost{
        7,
        PlayedGame{
            parse_moves("a1 swap"), {0, 0.123F}, Result{Seat::second, Reason::crash}, "died"},
        "",
        Seat::first,
        "a\nb",
        "tail",
        "n1"};
    EXPECT_EQ(parse_outcome(to_json_line(lost)), lost);
    const GameOutcome voided{.game = 8, .void_cause = "no memory"};
    EXPECT_EQ(parse_outcome(to_json_line(voided)), voided);
}

TEST(JobJson, CarriesTheSolversShare) {
    GameJob job = full_job();
    job.solver_share = 0.05;
    EXPECT_EQ(parse_job(JobWriter().line(job)), job);
}

TEST(JobJson, WritesTheLinesOfTheFirstRelease) {
    EXPECT_EQ(as_version_1(JobWriter().line(full_job())), released_job_line);
    EXPECT_EQ(parse_job(released_job_line), full_job());

    const GameOutcome outcome{.game = 7,
                              .played = PlayedGame{parse_moves("a1 swap"),
                                                   {0, 0.125F},
                                                   Result{Seat::second, Reason::crash},
                                                   "died"},
                              .culprit = Seat::first,
                              .transcript = "a\nb",
                              .error_tail = "tail",
                              .host = "n1",
                              .stray_text = {{"", "hi"}}};
    const std::string line =
        R"({"culprit":"first","error_tail":"tail","game":7,"host":"n1","played":{"detail":"died",)"
        R"("moves":"a1 swap","reason":"crash","seconds":[0.0,0.125],"winner":"second"},)"
        R"("stray_text":["","hi"],"transcript":"a\nb","version":1,"void_cause":""})"
        "\n";
    EXPECT_EQ(to_json_line(outcome), line);
    EXPECT_EQ(parse_outcome(line), outcome);
}

TEST(JobJson, AWriterCarriesNothingFromOneJobToTheNext) {
    JobWriter writer;
    GameJob job = full_job();
    EXPECT_EQ(as_version_1(writer.line(job)), released_job_line);

    std::swap(job.entrants[Seat::first], job.entrants[Seat::second]);
    EXPECT_EQ(parse_job(writer.line(job)), job);

    job.entrants[Seat::second].engine.launch.confinement.pause = true;
    EXPECT_EQ(parse_job(writer.line(job)), job);

    job.entrants[Seat::first] = job.entrants[Seat::second];
    job.entrants[Seat::first].engine.setup = {"another engine of the same name"};
    EXPECT_EQ(parse_job(writer.line(job)), job);

    job.solver_share = 0.5;
    job.terms.evaluations = true;
    EXPECT_EQ(parse_job(writer.line(job)), job);

    EXPECT_EQ(as_version_1(writer.line(full_job())), released_job_line);
}

TEST(JobJson, CarriesProtocolsAndLimits) {
    const std::vector<void (*)(EngineSpec&)> changes{
        [](EngineSpec& spec) { spec.protocol = "havana"; },
        [](EngineSpec& spec) { spec.knows_swap = false; },
        [](EngineSpec& spec) { spec.launch.confinement.pause = true; },
        [](EngineSpec& spec) { spec.launch.confinement.ram_megabytes = 5; },
        [](EngineSpec& spec) { spec.launch.confinement.processes = 6; },
        [](EngineSpec& spec) {
            spec.launch.confinement = {
                .sandbox = true, .scratch_megabytes = 7, .view = {"/own", {"/shown"}, {"/hidden"}}};
        }};
    for (const auto change : changes) {
        GameJob job = full_job();
        change(job.entrants[Seat::second].engine);
        const std::string line = JobWriter().line(job);
        EXPECT_THAT(line, HasSubstr(R"("version":2)"));
        EXPECT_EQ(parse_job(line), job);
    }
}

TEST(JobJson, AnOutcomeCarriesWhatEnginesUsedAndWrote) {
    GameOutcome outcome{.game = 7};
    outcome.usage[Seat::second] = ResourceUse{Seconds(1.5), 2048};
    outcome.kept_errors[Seat::first] = "thinking\n";
    outcome.disconnections = {{Seat::second, 12, "exited with status 255"}};
    EXPECT_EQ(parse_outcome(to_json_line(outcome)), outcome);
}

TEST(JobJson, RefusesUnknownValuesNumbersOutOfRangeAndMissingKeys) {
    for (const auto& [original, replacement] : {std::pair{R"("allow")", R"("permit")"},
                                                {R"("3x2")", R"("64x2")"},
                                                {R"("benzene",1,)", R"("benzene",3,)"},
                                                {R"("benzene",1,)", R"("benzene",256,)"},
                                                {R"(,0,false])", R"(,0])"},
                                                {R"("memory":64)", R"("memory":4294967360)"},
                                                {R"("memory":64)", R"("memory":6.5)"},
                                                {R"("swap":false)", R"("swap":0)"},
                                                {"18446744073709551615", "-1"},
                                                {R"("sha256":"abc",)", ""},
                                                {R"(["/bin/e","a b"])", "[]"}}) {
        const std::string line = job_line_with(original, replacement);
        EXPECT_THROW(parse_job(line), Error) << line;
    }
}

TEST(JobJson, RefusesDamageAndOtherVersions) {
    const std::string line = to_json_line(GameOutcome{.game = 1});
    EXPECT_THROW(parse_outcome(line.substr(0, line.size() / 2)), Error);
    EXPECT_THROW(parse_outcome(R"({"version": 1})"), Error);
    EXPECT_THAT([] { parse_job(R"({"version": 3})"); },
                ThrowsMessage<Error>(HasSubstr("version is 3")));
}

TEST(Job, ANumberOutOfRangeIsDamage) {
    for (const std::string game : {"2e51", "1.5", "18446744073709551615"}) {
        EXPECT_THROW(
            parse_outcome(
                R"({"version":1,"void_cause":"","transcript":"","error_tail":"","host":"","game":)" +
                game + '}'),
            Error);
    }
}

} // namespace hexarena
