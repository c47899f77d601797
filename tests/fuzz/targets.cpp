#include "tests/fuzz/targets.hpp"

#include <algorithm>
#include <stdexcept>

#include "formats/games/registry.hpp"
#include "formats/games/sgf/reader.hpp"
#include "formats/games/target.hpp"
#include "formats/games/unreadable.hpp"
#include "formats/gtp/reply.hpp"
#include "formats/source/corrections.hpp"
#include "formats/text/unicode.hpp"
#include "lib/analysis/losses/suite.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/engines/agent.hpp"
#include "lib/engines/botzone/messages.hpp"
#include "lib/engines/gtp/search_reports.hpp"
#include "lib/event/config/config_file.hpp"
#include "lib/event/executors/job_json.hpp"
#include "lib/event/executors/slurm/slurm_commands.hpp"
#include "lib/event/executors/slurm/slurm_settings.hpp"
#include "lib/event/intake/class_file.hpp"
#include "lib/event/intake/class_join.hpp"
#include "lib/event/intake/makefile.hpp"
#include "lib/event/run/requests.hpp"
#include "lib/event/terms/game_job.hpp"
#include "lib/game/record/edits.hpp"
#include "lib/search/sparring/gtp_engine.hpp"

namespace hexarena::test {
namespace {

void promise(bool holds, const std::string& what, const std::string& evidence = "") {
    if (!holds) {
        throw std::logic_error(what + '\n' + evidence);
    }
}

using enum RecordFormat;

void read_valid_games(std::string_view bytes, const GameFormat& format,
                      const ParsedGameVisitor& visit, ReadOptions options = {}) {
    ByteStream stream(bytes);
    TextStream text(stream);
    if (recognise_format(text, options.cells) == nullptr) {
        promise(!explain_unreadable(text).why.empty(), "a refusal has a reason");
    }
    const auto report = [](const Diagnostic& warning) {
        promise(!to_string(warning).empty(), "a warning has a text");
    };
    options.report = report;
    format.read_games(text, options, [&](ParsedGame& game) {
        std::ranges::for_each(game.diagnostics("", 1), report);
        if (game.findings.first_error().empty() && game.other_game.empty()) {
            visit(game);
        }
    });
}

/// A format may refuse a game, but must never turn it into another.
void check_round_trip(const ParsedGame& game, const Target& target) {
    std::string text;
    try {
        text = target.write(game);
    } catch (const Error&) {
        return;
    }
    const RecordFormat format = target.format;
    const bool may_drop_winner = format == moves || format == trmph;
    int copies = 0;
    read_valid_games(text, format_of(format), [&](const ParsedGame& copy) {
        ++copies;
        promise(copy.record.moves == game.record.moves, "the moves are kept", text);
        promise(copy.record.winner() == game.record.winner() ||
                    (may_drop_winner && !copy.record.result),
                "the winner is kept", text);
    });
    promise(copies == 1, "a valid game is written as one valid game", text);
}

FuzzTarget games_written_as(const GameFormat& format, const std::vector<Target>& targets,
                            const ReadOptions& options = {}) {
    return [=](std::string_view bytes) {
        read_valid_games(
            bytes, format,
            [&](const ParsedGame& game) {
                promise(is_valid_utf8(game.record.players[Seat::first]), "names are UTF-8");
                for (const Markup& mark : markup_of(game)) {
                    promise(mark.move_count <= game.record.moves.size(), "marks are on the game");
                }
                for (const Target& target : targets) {
                    check_round_trip(game, target);
                }
            },
            options);
    };
}

ResultSink checking_sink() {
    const DiagnosticSink check = [](const Diagnostic& diagnostic) {
        promise(to_string(diagnostic).find('\x1b') == std::string::npos,
                "diagnostics are printable");
    };
    return {[](const ResultRow& row) {
                promise(is_valid_utf8(row.record.players[Seat::first]), "names are UTF-8");
                const WinCounts counts = row.counts.value_or(WinCounts());
                promise(std::min({counts.wins, counts.losses, counts.draws, counts.undecided}) >= 0,
                        "no count is negative");
            },
            check, check};
}

template <const GameFormat& format>
void fuzz_results(std::string_view bytes) {
    TableChoices mapped;
    mapped.take_columns("player=a,opponent=b,winner=c");
    mapped.take_winner_codes("1,2");
    for (const ResultsOptions& options : {ResultsOptions(), {.is_named = true, .table = mapped}}) {
        ByteStream stream(bytes);
        TextStream text(stream);
        format.read_results(text, options, checking_sink());
    }
}

std::vector<gtp::Reply> replies_in(std::string_view bytes, std::size_t piece) {
    gtp::ReplyReader reader;
    std::vector<gtp::Reply> replies;
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
        reader.feed(bytes.substr(at, piece));
        for (std::optional<gtp::Reply> reply;
             (reply = reader.next()) || (reply = reader.take_hidden_reply());) {
            replies.push_back(std::move(*reply));
        }
    }
    return replies;
}

void fuzz_gtp_replies(std::string_view bytes) {
    promise(replies_in(bytes, 1) == replies_in(bytes, bytes.size()),
            "replies do not depend on how bytes arrive");
}

void fuzz_gtp_commands(std::string_view bytes) {
    gtp::CommandReader reader;
    reader.feed(bytes);
    GtpEngine engine({.strength = {.level = Level::random}});
    while (const auto command = reader.next()) {
        std::string output;
        engine.answer(*command, output);
        const std::vector<gtp::Reply> replies = replies_in(output, output.size());
        promise(replies.size() == 1 && replies[0].kind != gtp::Reply::Kind::garbage,
                "one command gets one reply");
    }
}

void fuzz_outcomes(std::string_view bytes) {
    try {
        if (const auto played = parse_outcome(bytes).played) {
            find_flaw({}, *played);
        }
    } catch (const Error&) {
        try {
            const GameJob job = parse_job(bytes);
            promise(parse_job(JobWriter().line(job)) == job, "a job is written as it was read");
        } catch (const Error&) {
            return;
        }
    }
}

void fuzz_config(std::string_view bytes) {
    try {
        const TournamentConfig config =
            parse_config(to_valid_utf8(bytes), "/no-such-folder/t.json");
        if (config.executor.settings) {
            read_slurm_settings(*config.executor.settings, config.folder);
        }
    } catch (const UsageError&) {
        return;
    }
}

void fuzz_requests(std::string_view bytes) {
    try {
        parse_request(std::string(bytes));
    } catch (const Error&) {
        return;
    }
}

void fuzz_agent_answers(std::string_view bytes) {
    parse_row_and_column(bytes);
    for (const BotzoneForm form : {BotzoneForm::json, BotzoneForm::simple}) {
        if (const auto answer = parse_botzone_answer(form, std::string(bytes))) {
            const std::string history = botzone_history(form, {}, answer->notes);
            promise(history.find(answer->notes.data) != history.npos, "a bot gets its data back");
        }
    }
}

void fuzz_search_reports(std::string_view bytes) {
    for (const auto& report :
         {read_hexarena_report(bytes), read_mohex_report(bytes), read_kata_report(bytes, "c3")}) {
        promise(!report || (report->win_rate >= 0 && report->win_rate <= 1 && report->visits >= 0),
                "a report has a chance and a count");
    }
    for (const auto& evaluation : parse_evaluations(bytes)) {
        promise(!evaluation || (evaluation->win_rate >= 0 && evaluation->win_rate <= 1),
                "a stored evaluation has a chance");
    }
}

void fuzz_slurm_queue(std::string_view bytes) {
    for (const auto& [task, entry] : parse_queue(bytes)) {
        promise(!(entry.has_ended() && entry.is_queued()), "a task has one state");
        promise(entry.task_id.starts_with(entry.array_id), "a task belongs to its array");
    }
}

void fuzz_suites(std::string_view bytes) {
    read_valid_games(bytes, format_of(sgf), [](const ParsedGame& game) {
        try {
            const SuitePosition position = read_suite_position(game);
            for (const Cell cell : position.winning_moves) {
                promise(!position.game().check(Move::stone(cell)), "a marked move is legal");
            }
        } catch (const Error&) {
            return;
        }
    });
}

void fuzz_aliases(std::string_view bytes) {
    Aliases aliases;
    try {
        for (const std::string_view line : split(bytes, '\n')) {
            add_alias(aliases, line);
        }
    } catch (const UsageError&) {
        return;
    }
    for (const auto& [name, alias] : aliases) {
        promise(!aliases.contains(alias), "an alias has no alias", alias);
    }
}

/// Whatever a sheet says, the player who has connected stays the winner.
void fuzz_corrections(std::string_view bytes) {
    is_correction_sheet(bytes);
    ByteStream stream(bytes);
    TextStream text(stream);
    std::shared_ptr<const CorrectionSheet> sheet;
    try {
        sheet = std::make_shared<CorrectionSheet>(read_correction_sheet(text, "sheet.csv"));
    } catch (const UsageError&) {
        return;
    }
    constexpr std::string_view games = "(;GM[11]SZ[2]HXF[x/g.sgf]HXN[2];B[a1];W[b1];B[a2])"
                                       "(;GM[11]SZ[3]PB[ada];B[a1];W[swap-sides];W[b2];B[resign])";
    const DiagnosticSink report = [](const Diagnostic& remark) {
        promise(remark.position.line > 0, "a remark has a line", remark.message);
    };
    Corrections corrections({sheet}, DateOrder::unknown);
    std::int64_t number = 0;
    read_valid_games(games, format_of(sgf), [&](const ParsedGame& game) {
        corrections.note({"g.sgf", ++number}, game.record);
    });
    corrections.report_unusable_rows(report);
    number = 0;
    read_valid_games(games, format_of(sgf), [&](ParsedGame& game) {
        corrections.apply({"g.sgf", ++number}, game, report);
        promise(number == 2 || game.record.winner() == Seat::first, "the board decides");
        check_round_trip(game, {sgf});
        check_round_trip(game, {sgf, SwapForm::sides});
    });
}

/// The lines of a class list also serve as the names in a download, and as a Makefile.
void fuzz_class_list(std::string_view bytes) {
    linking_rule(std::string(bytes), "main");
    std::vector<Claimant> claimants;
    for (const std::string_view line : split(bytes, '\n')) {
        const auto parsed = parse_platform_name(line);
        claimants.push_back({parsed ? parsed->sender : sender_named(std::string(line))});
        const std::string original = original_name_in(bytes, line).value_or("");
        promise(original.find('/') == original.npos && original != "..", "a name leads nowhere");
    }
    read_receipt(bytes, claimants.front().sender);
    try {
        std::set<std::size_t> given;
        for (const ListMatch& match : join_class_list(claimants, parse_class_list(bytes, "list"))) {
            for (const std::size_t row : match.rows) {
                promise(given.insert(row).second, "no row goes to two students");
            }
        }
    } catch (const UsageError&) {
        return;
    }
}

void fuzz_class_file(std::string_view bytes) {
    std::optional<ClassFile> file;
    try {
        file.emplace(to_valid_utf8(bytes), "class.json");
    } catch (const UsageError&) {
        return;
    }
    const ClassFile::Entry entry{{"submission", "b"}, {"name", "//"}};
    file->set("a", nullptr);
    file->set("b", entry);
    promise(ClassFile(file->text(), "class.json").find("b") == entry, "an entry is written",
            file->text());
}

} // namespace

const std::map<std::string, FuzzTarget>& fuzz_targets() {
    static const ReadOptions numbered{
        .default_size = {5, 5}, .cells = CellNotation::numbers, .is_size_stated = true};
    static const std::map<std::string, FuzzTarget> targets{
        {"sgf", games_written_as(format_of(sgf), {{sgf}, {sgf, SwapForm::sides}, {jsonl}})},
        {"hsgf", games_written_as(format_of(sgf), {{hsgf}, {sgf}})},
        {"urls",
         games_written_as(format_of(moves), {{hexworld}, {hexworld, SwapForm::sides}, {trmph}})},
        {"lines", games_written_as(format_of(moves), {{moves}, {sgf}})},
        {"json", games_written_as(format_of(jsonl), {{jsonl}, {sgf}, {sgf, SwapForm::sides}})},
        {"chinese", games_written_as(chinese_championship_format, {{jsonl}, {sgf}})},
        {"numbers", games_written_as(numbered_list_format, {{jsonl}, {moves}}, numbered)},
        {"json-dialects", games_written_as(format_of(jsonl), {{jsonl}, {sgf}}, numbered)},
        {"course-log", games_written_as(course_log_format, {{jsonl}, {sgf}})},
        {"csv", fuzz_results<csv_format>},
        {"pgn", fuzz_results<pgn_format>},
        {"benzene", fuzz_results<benzene_results_format>},
        {"json-results", fuzz_results<json_results_format>},
        {"twogtp", fuzz_results<twogtp_format>},
        {"gtp-replies", fuzz_gtp_replies},
        {"gtp-commands", fuzz_gtp_commands},
        {"outcomes", fuzz_outcomes},
        {"config", fuzz_config},
        {"class-list", fuzz_class_list},
        {"class-file", fuzz_class_file},
        {"requests", fuzz_requests},
        {"agent-answers", fuzz_agent_answers},
        {"search-reports", fuzz_search_reports},
        {"slurm-queue", fuzz_slurm_queue},
        {"suites", fuzz_suites},
        {"corrections", fuzz_corrections},
        {"aliases", fuzz_aliases}};
    return targets;
}

} // namespace hexarena::test
