#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "formats/source/overwrite_checks.hpp"
#include "lib/analysis/counted_games.hpp"
#include "lib/analysis/losses/suite.hpp"
#include "lib/analysis/losses/time_sharing.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/identity.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/files/output.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/hex-analyze/losses_output.hpp"
#include "tools/hex-analyze/options.hpp"

namespace hexarena {
namespace {

struct LossesOptions {
    SourceOptions sources; ///< The players of its selection name the one to study.
    StudyLimits limits;
    CountingOptions counting;
    OutputFormat format = OutputFormat::text;
    OutputFile suite;
    std::optional<int> threads; ///< By default, one for each processor.
};

/// Collects the decided games of the player, each once.
class OwnGameReader {
public:
    explicit OwnGameReader(const SourceOptions& sources)
        : player_{.players = sources.selection_after_aliases().players} {}

    void add(const SourceGame& game) {
        const GameRecord& record = game.record;
        ++read_;
        if (!game.parsed.findings.first_error().empty()) {
            return;
        }
        const PerSeat<bool> is_own{
            {player_.matches({.players = {{record.players[Seat::first]}}}),
             player_.matches({.players = {{record.players[Seat::second]}}})}};
        const Seat seat = is_own[Seat::first] ? Seat::first : Seat::second;
        if (!is_own[seat]) {
            others_.insert(record.players.values.begin(), record.players.values.end());
        } else if (is_own[other(seat)]) {
            ++left_out_["against itself"];
        } else if (record.setup) {
            ++left_out_["from a set-up position"];
        } else {
            games_.push_back({record, seat, read_});
        }
    }

    /// Throws `UsageError` if the player has no game.
    LossesFindings findings(CountingOptions counting) && {
        keep_decided_games_that_count(counting);
        LossesFindings findings{some_of({names_.begin(), names_.end()}), std::move(games_)};
        findings.notes = left_out_notes(left_out_);
        if (findings.games.empty()) {
            const std::string& name = player_.players.front();
            throw UsageError(fmt::format(
                "{} has no decided game against anyone else{}", in_quotes(name),
                left_out_.empty() ? suggest_near_miss(name, {others_.begin(), others_.end()})
                                  : ". " + findings.notes.front()));
        }
        return findings;
    }

private:
    void keep_decided_games_that_count(CountingOptions counting) {
        std::vector<std::reference_wrapper<const GameRecord>> records;
        records.reserve(games_.size());
        for (const OwnGame& game : games_) {
            records.emplace_back(game.record);
        }
        CountedGames census = count_games(records, counting);
        left_out_.merge(census.left_out);
        std::size_t index = 0;
        for (OwnGame& game : std::exchange(games_, {})) {
            if (!census.counts[index++]) {
                continue;
            }
            if (game.record.result) {
                names_.insert(game.record.players[game.seat]);
                games_.push_back(std::move(game));
            } else {
                ++left_out_["undecided"];
            }
        }
    }

    Selection player_;
    std::int64_t read_ = 0;
    std::vector<OwnGame> games_;
    std::set<std::string> names_;
    std::set<std::string> others_;
    std::map<std::string, std::int64_t> left_out_;
};

void announce_time(std::size_t games, const LossesOptions& options) {
    const int threads = thread_count(options.threads);
    print_notice(fmt::format(
        "Studying {} takes up to about {:g} s of processor time, on {}{}; --time changes that.",
        counted(static_cast<std::int64_t>(games), "game"), options.limits.seconds,
        counted(threads, "thread"),
        options.limits.effort.value_or(0) > 0 ? ", and the solver's time for --effort" : ""));
}

void study_games(LossesFindings& findings, const LossesOptions& options) {
    StudyLimits limits = options.limits;
    limits.wants_all_moves = !options.suite.path.empty();
    const std::vector<MistakeEffort> efforts = share_time(findings.games, limits);
    findings.effort = static_cast<double>(efforts.front().proofs.each) / 1e6;
    findings.mistakes.resize(findings.games.size());
    announce_time(efforts.size(), options);
    for_each_game(efforts.size(), options.threads, "Studied", [&](std::size_t index) {
        findings.mistakes[index] = find_mistakes(findings.games[index], efforts[index]);
    });
}

void write_suite(const LossesFindings& findings, const OutputFile& file) {
    std::set<Fingerprint> positions;
    std::string text;
    for (auto found = findings.mistakes.begin(); const OwnGame& game : findings.games) {
        for (const Mistake& mistake : found++->mistakes) {
            const auto moves = std::span(game.record.moves).first(mistake.move - 1);
            if (positions
                    .insert(line_of_play(
                        {.rules = game.record.rules, .moves = {moves.begin(), moves.end()}}))
                    .second) {
                text += suite_sgf(game, mistake);
            }
        }
    }
    if (text.empty()) {
        file.require_nothing_to_lose();
    }
    write_output(file, text);
    if (file.names_file()) {
        print_notice(fmt::format("Wrote {} to {}.", counted(std::ssize(positions), "position"),
                                 file.path.string()));
    }
}

int study_losses(const LossesOptions& options) {
    if (options.sources.selection.players.empty()) {
        throw UsageError("name the player with --player");
    }
    options.suite.require_replaceable({"a suite of mistakes", is_suite_sgf},
                                      options.sources.sources);
    // All other records are read too, so that games keep the numbers by which `--game` finds them.
    SourceOptions sources = options.sources;
    sources.selection.players.clear();
    sources.keep_invalid = sources.keep_positions = true;
    OwnGameReader reader(options.sources);
    const SourceSummary summary =
        read_sources(sources, [&](const SourceGame& game) { reader.add(game); });
    if (summary.games == 0) {
        summary.fail_for_lack_of_games();
    }
    LossesFindings findings = std::move(reader).findings(options.counting);
    study_games(findings, options);
    if (options.suite.path != "-") {
        write_losses(findings, options.format);
    }
    if (!options.suite.path.empty()) {
        write_suite(findings, options.suite);
    }
    return summary.exit_status();
}

} // namespace

ToolCommand losses_command() {
    ToolCommand command("losses", 30, "Sum up where one player loses, and collect its mistakes",
                        "hex-analyze losses league.db --player mine\n"
                        "hex-analyze losses games/ --player 'mine*' -o mistakes.sgf");
    auto& options = command.runs(study_losses);
    add_source_options(command, options.sources);
    add_counting_options(command, options.counting);
    command.find("--player")
        ->required()
        ->description(
            "The player to study; * and ? are wildcards, and all that match count as one");
    command
        .number("--time", options.limits.seconds, 0.0, 1e7, "SECONDS",
                "Processor time for all the games together")
        ->capture_default_str();
    command.number(
        "--effort", options.limits.effort, 0.0, 1e9, "N",
        "Millions of solver steps for each position (default: 20, or what --time allows)");
    add_threads_option(command, options.threads);
    command.output("-o,--output", options.suite, "Write its proven mistakes as a suite, in SGF");
    command.table_format(options.format);
    return command;
}

} // namespace hexarena
