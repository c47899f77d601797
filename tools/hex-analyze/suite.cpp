#include "lib/analysis/losses/suite.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/engines/gtp/engine.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/common/terminal.hpp"
#include "tools/hex-analyze/options.hpp"
#include "tools/hex-analyze/proportion_output.hpp"

namespace hexarena {
namespace {

struct SuiteOptions {
    SourceOptions sources;
    EngineOptions engine;
    std::string time;    ///< The clock that the engine is told of in each position; empty for none.
    double effort = 200; ///< Millions of the solver's steps for an answer that is not marked.
    double least_score = 1;
    OutputFormat format = OutputFormat::text;
};

struct SuiteAnswer {
    std::string move; ///< Empty after a fault.
    SuiteVerdict verdict = SuiteVerdict::fault;
    Seconds spent{};
};

/// Asks one process about all positions, and starts another after a fault.
class SuiteEngine {
public:
    /// Throws `Error` if the engine does not start.
    explicit SuiteEngine(const SuiteOptions& options)
        : options_(options), spec_(engine_spec(options.engine)),
          time_(options.time.empty() ? TimeControl() : parse_time_control(options.time)) {
        try {
            engine_.emplace(spec_, options.engine.seed).greet(time_);
        } catch (const PlayerFault& fault) {
            throw Error(describe_engine_failure(spec_, fault.what(), engine_->error_tail()));
        }
    }

    SuiteAnswer answer(const SuitePosition& position, std::size_t number) {
        try {
            if (!engine_) {
                engine_.emplace(spec_, options_.engine.seed);
            }
            engine_->prepare(position.rules, time_);
            const Choice choice = engine_->choose(
                {position.game(), Clock(time_), Seconds(options_.engine.move_timeout)});
            return {choice.move ? to_string(*choice.move) : "resign",
                    judge_answer(position, choice.move, std::llround(options_.effort * 1e6)),
                    choice.spent};
        } catch (const PlayerFault& fault) {
            print_notice(
                fmt::format("error: position {}: {}", number,
                            describe_engine_failure(spec_, fault.what(), engine_->error_tail())));
            engine_.reset();
            return {};
        }
    }

private:
    const SuiteOptions& options_;
    EngineSpec spec_;
    TimeControl time_;
    std::optional<Engine> engine_;
};

/// Returns the exit status so far.
int read_suite(SourceOptions sources, std::vector<SuitePosition>& positions) {
    sources.keep_positions = true;
    constexpr std::size_t most_positions = 100'000;
    int status = 0;
    std::string first_too_many;
    const SourceSummary summary = read_sources(sources, [&](const SourceGame& game) {
        if (positions.size() == most_positions) {
            if (first_too_many.empty()) {
                first_too_many = fmt::format("{}, game {}", game.file, game.number);
            }
            return;
        }
        try {
            positions.push_back(read_suite_position(game.parsed));
        } catch (const Error& error) {
            print_notice(to_string(Diagnostic{.code = "bad-position",
                                              .message = error.what(),
                                              .file = game.file,
                                              .position = game.parsed.start,
                                              .game = game.number}));
            status = 1;
        }
    });
    if (!first_too_many.empty()) {
        throw Error(fmt::format("{}: a suite has at most {} positions", first_too_many,
                                with_commas(most_positions)));
    }
    if (positions.empty()) {
        status == 0 ? summary.fail_for_lack_of_games() : throw AlreadyReported();
    }
    return std::max(status, summary.exit_status());
}

/// Returns 1 if the share of moves that win is below `least_score`.
int run_suite(const SuiteOptions& options) {
    std::vector<SuitePosition> positions;
    const int status = read_suite(options.sources, positions);
    SuiteEngine engine(options);
    Table table{.headings = {"Position", "Name", "Played", "Verdict", "Seconds", "Winning moves"}};
    nlohmann::ordered_json answers = nlohmann::ordered_json::array();
    Proportion solved;
    std::int64_t unproven = 0;
    StatusLine progress;
    for (const SuitePosition& position : positions) {
        const std::size_t number = table.rows.size() + 1;
        progress.show(fmt::format("Position {} of {}", number, positions.size()));
        const auto [move, verdict, spent] = engine.answer(position, number);
        solved.add(verdict == SuiteVerdict::wins);
        unproven += verdict == SuiteVerdict::unproven ? 1 : 0;
        const std::vector<std::string> wins = names_of(position.winning_moves);
        table.rows.push_back({number, position.name, move, std::string(name_of(verdict)),
                              Field::fixed(spent.count(), 2), some_of(wins, " ")});
        answers.push_back({{"name", position.name},
                           {"played", move},
                           {"verdict", name_of(verdict)},
                           {"seconds", json_number(spent.count(), 3)},
                           {"winning_moves", wins}});
    }
    progress.clear();
    table.notes.push_back(fmt::format("Solved {} of {} ({:.1f}%).", with_commas(solved.successes),
                                      counted(solved.trials, "position"), 100 * solved.share()));
    if (unproven > 0) {
        table.notes.push_back(fmt::format("{} could not be proven to win or lose, and did not "
                                          "score; a higher --effort may settle that.",
                                          counted(unproven, "answer")));
    }
    if (options.format == OutputFormat::json) {
        write_json({{"solved", proportion_json(solved)}, {"positions", answers}});
    } else {
        write_table(table, options.format);
    }
    return solved.share() < options.least_score ? 1 : status;
}

} // namespace

ToolCommand suite_command() {
    ToolCommand command(
        "suite", 40, "Score an engine on positions in which it must find a winning move",
        "hex-analyze suite mistakes.sgf --engine ./engine\n"
        "hex-analyze suite mistakes.sgf --engine ./engine --time 1/move --min-score 0.8");
    auto& options = command.runs(run_suite);
    add_source_options(command, options.sources);
    add_engine_options(command, options.engine, "The GTP engine to test")->required();
    command.option("--time", options.time, "CLOCK", "The clock that it is told of, as in 1/move");
    for (CLI::Option* option :
         {command.number("--effort", options.effort, 0.0, 1e9, "N",
                         "Millions of solver steps to judge a move that is not marked"),
          command.number("--min-score", options.least_score, 0.0, 1.0, "SHARE",
                         "Exit with 1 if it solves less than this share")}) {
        option->capture_default_str();
    }
    command.table_format(options.format);
    return command;
}

} // namespace hexarena
