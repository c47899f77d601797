#include "formats/source/read_results.hpp"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <unordered_set>
#include <utility>

#include "formats/games/registry.hpp"
#include "formats/games/results/win_counts.hpp"
#include "formats/source/found_tables.hpp"
#include "formats/source/input.hpp"
#include "formats/source/restating_rows.hpp"
#include "formats/source/result_namer.hpp"
#include "formats/source/source_reader.hpp"
#include "formats/source/stored_games.hpp"
#include "formats/source/tournaments_read.hpp"
#include "lib/event/store/queries.hpp"
#include "lib/game/record/identity.hpp"
#include "lib/ratings/lists/rating_notes.hpp"

namespace hexarena {
namespace {

SourceOptions reader_options(const ResultSources& sources) {
    SourceOptions options = sources.source;
    options.aliases.insert(sources.results.aliases.begin(), sources.results.aliases.end());
    if (sources.date_order != DateOrder::unknown) {
        options.date_order = sources.date_order;
    }
    return options;
}

ResultOptions result_options(const ResultSources& sources) {
    ResultOptions options = sources.results;
    options.aliases = reader_options(sources).aliases;
    return options;
}

struct WaitingGame {
    GameRecord record;
    std::optional<std::size_t> rated; ///< Its index among the rated games.
    bool is_whole = false;
};

class ResultCollector {
public:
    ResultCollector(const ResultSources& sources, const DiagnosticSink& sink,
                    const RatedGameVisitor& visit, const UnratedGameVisitor& visit_unrated)
        : sources_(sources), visit_(visit), visit_unrated_(visit_unrated),
          reader_(reader_options(sources), sink), results_(result_options(sources)),
          stored_(sources.results.keep_repeats,
                  [this](const Diagnostic& contradiction) { reader_.report(contradiction); }) {
        reader_.pass_stored_games();
        reader_.pass_repeats(); // Rows of results must not be merged.
    }

    ReadResults run() && {
        reader_.read([this](const SourceGame& game) { take_game(game); },
                     [this](Input& input) { return read_rows(input); });
        restating_.release(std::bind_front(&ResultCollector::take_restating_row, this));
        found_tables_.release_games();
        take_held_games();
        found_tables_.release_counts();
        settle_names();
        settle_anchors();
        if (const std::optional<SiteCalendar>& calendar = reader_.site_calendar()) {
            results_.use_calendar(*calendar);
        }
        for (const std::string& name : reader_.used_aliases()) {
            results_.note_used_alias(name);
        }
        const SourceSummary& summary = reader_.summary();
        results_.leave_out(LeftOut::invalid, summary.invalid);
        results_.leave_out(LeftOut::position, summary.positions);
        results_.leave_out(LeftOut::other_game, summary.other_games);
        results_.leave_out(LeftOut::unselected, summary.unselected);
        if (!sources_.results.keep_repeats) {
            stored_tournaments_.find_tests_that_stand_alone(results_);
        }
        const bool is_one_database = tournaments_.size() == 1 && !has_other_games_;
        return {std::move(results_), std::move(tournaments_), summary.exit_status(),
                std::move(stored_tournaments_).tests(), is_one_database ? database_ : ""};
    }

private:
    void take_game(const SourceGame& game) {
        restating_.note_record(game);
        if (!game.record.origin.is_known()) {
            take_other_game(game.record, true);
        } else if (is_database_alone_) {
            take_stored_game(game.record, true);
        } else {
            hold({std::move(game.record), game.file, true, is_in_database_});
        }
    }

    void take_restating_row(const ResultRow& row, const std::string& file, bool restates) {
        if (!restates || sources_.results.keep_repeats) {
            take_row(row);
            return;
        }
        results_.leave_out(LeftOut::repeated, row.counts ? row.counts->games() : 1);
        if (row.record_file.empty() && summaries_.insert(file).second) {
            reader_.report({Severity::warning, "summary",
                            "its rows are left out where they seem to restate games that other "
                            "files hold; to count both, pass --keep-repeats or name each table as "
                            "a source",
                            file});
        }
    }

    void take_row(const ResultRow& source) {
        const bool has_aliases = !reader_.options().aliases.empty();
        if (has_aliases) {
            renamed_row_ = source;
            if (source.is_typed && !source.record.digest) {
                namer_.spell_as_in_aliases(renamed_row_.record);
            }
            reader_.apply_aliases(renamed_row_.record);
        }
        const ResultRow& row = has_aliases ? renamed_row_ : source;
        if (row.counts) {
            for_each_counted_game(row, [this](const ResultRow& game) { take_result(game); });
        } else {
            take_result(row);
        }
    }

    void take_result(const ResultRow& row) {
        const GameGaps gaps{!row.has_seats, row.counts.has_value()};
        if (gaps.lacks_seats && selects_seats_) {
            results_.leave_out(LeftOut::unselected);
            return;
        }
        if (!reader_.admit(row.record)) {
            return;
        }
        if (row.is_repeat && !sources_.results.keep_repeats) {
            results_.leave_out(LeftOut::repeated);
        } else if (row.record.digest && !row.is_draw) {
            take_other_game(row.record, false);
        } else {
            const bool is_rated = results_.add(row.record, row.first_score(),
                                               row.is_typed ? Naming::typed : Naming::exact, gaps);
            has_other_games_ = true;
            if (is_rated || !gaps.any()) {
                pass_on(row.record, is_rated, false);
            }
        }
    }

    void settle_names() {
        namer_.settle(results_);
        for (const auto& [record, game, is_whole] : waiting_) {
            tell_visitors(record, game, is_whole);
        }
    }

    void settle_anchors() {
        if (const auto anchors = stored_tournaments_.common_anchors()) {
            results_.use_anchors(*anchors);
        } else {
            reader_.report({Severity::warning, "different-anchors",
                            "the tournaments have different anchors, so none of theirs is used"});
        }
    }

    /// Takes a game that is from none of our tournaments, and that can be told from others.
    void take_other_game(const GameRecord& record, bool is_whole) {
        const ResultOptions& options = sources_.results;
        if (!options.keep_repeats && !seen_.insert(identity_of(record)).second) {
            results_.leave_out(LeftOut::repeated);
            return;
        }
        has_other_games_ = true;
        const bool is_unplayed = record.is_unplayed() && !record.is_unplayed_forfeit();
        if (is_unplayed && !options.keep_unplayed) {
            results_.leave_out(LeftOut::unplayed);
            pass_on(record, false, is_whole);
            return;
        }
        const bool is_rated = results_.add(record);
        if (is_rated && is_unplayed) {
            results_.note_unplayed();
        }
        pass_on(record, is_rated, is_whole);
    }

    /// A later file may overrule a tournament's game, or have another program of the same name, so
    /// such games wait until all are read.
    void hold(StoredCopy copy) {
        GameRecord& record = copy.record;
        if (copy.is_whole) {
            record.digest = digest_of(record);
        }
        if (!visit_ && !visit_unrated_ && sources_.source.selection.positions.empty()) {
            record.moves = std::vector<Move>();
            record.seconds = std::vector<float>();
            record.evaluations = Evaluations();
        }
        stored_.add(std::move(copy));
    }

    void take_held_games() {
        namer_.use_programs(stored_.settle());
        stored_.drop_entered_copies(results_, reader_.options().aliases);
        stored_.release([this](StoredCopy& copy) {
            has_other_games_ |= !copy.is_from_database;
            take_stored_game(copy.record, copy.is_whole);
        });
        results_.leave_out(LeftOut::repeated, stored_.repeated());
        results_.leave_out(LeftOut::outdated, stored_.outdated());
        results_.leave_out(LeftOut::invalid, stored_.disputed());
    }

    void take_stored_game(GameRecord& record, bool is_whole) {
        const PerSeat<std::string> entrants = record.players;
        namer_.name_programs(record);
        if (!reader_.admit(record)) {
            stored_tournaments_.note_unselected(record);
            return;
        }
        const bool is_rated = results_.add(record);
        stored_tournaments_.add(record, entrants, last_game_if(is_rated));
        pass_on(record, is_rated, is_whole);
    }

    std::optional<std::size_t> last_game_if(bool is_rated) const {
        return is_rated ? std::optional(results_.games().size() - 1) : std::nullopt;
    }

    /// The visitors get players' numbers, so they wait while those may change.
    void pass_on(const GameRecord& record, bool is_rated, bool is_whole) {
        const auto game = last_game_if(is_rated);
        if (results_.has_unsettled_names() && (visit_ || visit_unrated_)) {
            waiting_.push_back({record, game, is_whole});
        } else {
            tell_visitors(record, game, is_whole);
        }
    }

    void tell_visitors(const GameRecord& record, std::optional<std::size_t> game,
                       bool is_whole) const {
        if (game && visit_) {
            visit_(record, results_.games()[*game], is_whole);
        } else if (!game && visit_unrated_) {
            visit_unrated_(record, is_whole);
        }
    }

    void note_database(const Input& input) {
        try {
            Database open(input.path, Database::Access::read, sources_.source.notify);
            tournaments_.push_back(load_conditions(open));
            stored_tournaments_.set_anchors(load_uid(open), tournaments_.back().rules.anchors);
            database_ = input.path;
            // No other file can contradict it, so its games need not be held in memory.
            is_database_alone_ = input.is_named && sources_.source.sources.size() == 1;
            if (is_database_alone_) {
                namer_.use_programs(list_program_entries(open));
                return;
            }
            for (const Origin& game : list_games_set_aside(open)) {
                stored_.set_aside(game);
            }
        } catch (const Error&) { // NOLINT(bugprone-empty-catch)
            // Reading its games, which comes next, reports the same fault.
        }
    }

    bool read_rows(Input& input) {
        is_in_database_ = input.is_database();
        if (is_in_database_) {
            note_database(input);
            return false;
        }
        return read_result_rows(
            input.text,
            {reader_.options().date_order, input.is_named, reader_.options().table, input.name},
            sink_for(input));
    }

    /// The rows of earlier releases have no clocks, and never had a hash.
    void warn_of_missing_hash(const GameRecord& row, const std::string& file) {
        if (!row.digest && !row.origin.clocks[Seat::first].empty() &&
            files_without_hashes_.insert(file).second) {
            reader_.report({.severity = Severity::warning,
                            .code = "missing-hash",
                            .message = "its rows have lost their play_hash, so games that repeat "
                                       "another move for move cannot be recognised",
                            .file = file});
        }
    }

    ResultSink sink_for(const Input& input) {
        const auto in_file = [&input](Diagnostic diagnostic) {
            diagnostic.file = input.name;
            return diagnostic;
        };
        const auto accept = [this, &input](const ResultRow& row) {
            if (row.record.origin.is_known()) {
                warn_of_missing_hash(row.record, input.name);
                hold({row.record, input.name});
                return;
            }
            if (row.counts) {
                if (std::optional<Diagnostic> error = count_limit_.admit(row)) {
                    error->file = input.name;
                    reader_.reject(*error);
                    return;
                }
            }
            if (!restating_.hold(row, input) && !found_tables_.hold(row, input)) {
                take_row(row);
            }
        };
        return {accept, [=, this](const Diagnostic& error) { reader_.reject(in_file(error)); },
                [=, this](const Diagnostic& finding) { reader_.report(in_file(finding)); }};
    }

    const ResultSources& sources_;
    const RatedGameVisitor& visit_;
    const UnratedGameVisitor& visit_unrated_;
    SourceReader reader_;
    ResultNamer namer_{reader_};
    ResultSet results_;
    std::vector<Conditions> tournaments_;
    StoredGames stored_;
    TournamentsRead stored_tournaments_;
    std::set<std::string> files_without_hashes_;
    bool has_other_games_ = false; ///< Some game is in no database.
    bool is_in_database_ = false;
    bool is_database_alone_ = false;
    std::filesystem::path database_;
    std::unordered_set<Fingerprint, Fingerprint::Hash> seen_;
    RestatingRows restating_;
    FoundTables found_tables_{results_, reader_.options().aliases,
                              std::bind_front(&ResultCollector::take_restating_row, this)};
    std::set<std::string> summaries_; ///< The tables that restate other files.
    std::deque<WaitingGame> waiting_;
    ResultRow renamed_row_;
    CountLimit count_limit_;
    bool selects_seats_ =
        std::ranges::any_of(sources_.source.selection.results,
                            [](const std::string& word) { return parse_seat(word).has_value(); });
};

} // namespace

ReadResults read_results(const ResultSources& sources, const DiagnosticSink& sink,
                         const RatedGameVisitor& visit, const UnratedGameVisitor& visit_unrated) {
    return ResultCollector(sources, sink, visit, visit_unrated).run();
}

void require_games_to_rate(const ReadResults& read) {
    if (read.results.games().empty() && read.tournaments.empty()) {
        const std::string why = left_out_note(read.results.left_out());
        if (why.empty() && read.exit_status != 0) {
            throw AlreadyReported();
        }
        throw Error("no games to rate" + (why.empty() ? "" : ". " + why));
    }
}

} // namespace hexarena
