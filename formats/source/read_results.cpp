#include "formats/source/read_results.hpp"

#include <algorithm>

#include "formats/games/registry.hpp"
#include "formats/source/input.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/event/store/state.hpp"
#include "lib/game/record/identity.hpp"

namespace hexarena {
namespace {

/// Duplicates are removed by the collector and not by the reader, since rows of results must not be
/// merged.
SourceOptions reader_options(const ResultSources& sources) {
    SourceOptions options = sources.source;
    options.aliases.insert(sources.results.aliases.begin(), sources.results.aliases.end());
    options.selection.unique = false;
    return options;
}

ResultOptions result_options(const ResultSources& sources) {
    ResultOptions options = sources.results;
    options.aliases = reader_options(sources).aliases;
    return options;
}

class ResultCollector {
public:
    ResultCollector(const ResultSources& sources, const DiagnosticSink& sink,
                    const RatedGameVisitor& visit, const UnratedGameVisitor& visit_unrated)
        : sources_(sources), visit_(visit), visit_unrated_(visit_unrated),
          reader_(reader_options(sources), sink), results_(result_options(sources)) {}

    ReadResults run() && {
        reader_.read([this](const SourceGame& game) { take_game(game); },
                     [this](Input& input) { return read_rows(input); });
        for (const ResultRow& row : rows_beside_records_) {
            if (record_files_.contains(row.record_file) && !sources_.results.keep_repeats) {
                results_.leave_out(LeftOut::repeated);
            } else {
                take_row(row);
            }
        }
        for (const std::string& name : reader_.used_aliases()) {
            results_.note_used_alias(name);
        }
        const SourceSummary& summary = reader_.summary();
        results_.leave_out(LeftOut::invalid, summary.invalid);
        results_.leave_out(LeftOut::position, summary.positions);
        results_.leave_out(LeftOut::other_game, summary.other_games);
        results_.leave_out(LeftOut::unselected, summary.unselected);
        const bool is_whole_and_alone = summary.files == 1 && summary.unselected == 0;
        return {std::move(results_), std::move(tournaments_), summary.exit_status(),
                is_whole_and_alone && !sources_.results.keep_repeats ? std::move(sprt_pairs_)
                                                                     : std::nullopt,
                summary.files == 1 ? database_ : ""};
    }

private:
    void take_game(const SourceGame& game) {
        if (game.number == 1 && game.record.result) {
            record_files_.insert(game.file);
        }
        if (!sources_.results.keep_repeats && !seen_.insert(identity_of(game.record)).second) {
            results_.leave_out(LeftOut::repeated);
            return;
        }
        const bool is_rated = results_.add(game.record);
        if (is_rated) {
            results_.note_length(game.record.moves.size());
        }
        pass_on(game.record, is_rated, true);
    }

    void take_row(const ResultRow& source) {
        const bool has_aliases = !reader_.options().aliases.empty();
        if (has_aliases) {
            renamed_row_ = source;
            reader_.apply_aliases(renamed_row_.record);
        }
        const ResultRow& row = has_aliases ? renamed_row_ : source;
        if (reader_.admit(row.record)) {
            pass_on(row.record, results_.add(row.record, row.first_score()), false);
        }
    }

    void pass_on(const GameRecord& record, bool is_rated, bool is_whole) const {
        if (is_rated && visit_) {
            visit_(record, results_.games().back(), is_whole);
        } else if (!is_rated && visit_unrated_) {
            visit_unrated_(record, is_whole);
        }
    }

    void note_conditions(const std::filesystem::path& database) {
        try {
            Database open(database, Database::Access::read, sources_.source.notify);
            tournaments_.push_back(load_conditions(open));
            database_ = database;
            if (const Format& format = *tournaments_.back().rules.format;
                format.test() != nullptr) {
                sprt_pairs_ = format.tested_pairs(load_state(open).ledger);
            }
        } catch (const Error&) { // NOLINT(bugprone-empty-catch)
            // Reading its games, which comes next, reports the same fault.
        }
    }

    bool read_rows(Input& input) {
        if (input.is_database()) {
            note_conditions(input.path);
            return false;
        }
        return read_result_rows(input.text, {sources_.date_order, input.is_named}, sink_for(input));
    }

    ResultSink sink_for(const Input& input) {
        const auto in_file = [&input](Diagnostic diagnostic) {
            diagnostic.file = input.name;
            return diagnostic;
        };
        const auto accept = [this, &input](const ResultRow& row) {
            if (row.record_file.empty()) {
                take_row(row);
                return;
            }
            // benzene saves each game as a row and as a record, which may be read later.
            const std::string folder = input.name.substr(0, input.name.rfind('/') + 1);
            rows_beside_records_.emplace_back(row).record_file.insert(0, folder);
        };
        return {accept, [=, this](const Diagnostic& error) { reader_.reject(in_file(error)); },
                [=, this](const Diagnostic& finding) { reader_.report(in_file(finding)); }};
    }

    const ResultSources& sources_;
    const RatedGameVisitor& visit_;
    const UnratedGameVisitor& visit_unrated_;
    SourceReader reader_;
    ResultSet results_;
    std::vector<Conditions> tournaments_;
    std::optional<std::vector<PlayedPair>> sprt_pairs_;
    std::filesystem::path database_;
    std::unordered_set<Fingerprint, Fingerprint::Hash> seen_;
    std::unordered_set<std::string> record_files_;
    std::vector<ResultRow> rows_beside_records_;
    ResultRow renamed_row_;
};

} // namespace

ReadResults read_results(const ResultSources& sources, const DiagnosticSink& sink,
                         const RatedGameVisitor& visit, const UnratedGameVisitor& visit_unrated) {
    return ResultCollector(sources, sink, visit, visit_unrated).run();
}

const Conditions* find_sprt_tournament(const ReadResults& read) {
    const auto found = std::ranges::find_if(read.tournaments, [](const Conditions& conditions) {
        return conditions.rules.format->test() != nullptr && conditions.players.size() >= 2;
    });
    return found == read.tournaments.end() ? nullptr : &*found;
}

SprtQuestion sprt_question(const SprtChoices& choices, const ReadResults& read) {
    SprtQuestion question{{}, choices.tested, choices.baseline};
    SprtSettings& settings = question.settings;
    if (const Conditions* tournament = find_sprt_tournament(read)) {
        settings = tournament->rules.format->test()->settings();
        if (choices.tested.empty() && choices.baseline.empty()) {
            question.tested = tournament->players[0].name;
            question.baseline = tournament->players[1].name;
        }
    }
    settings = {choices.elo0.value_or(settings.elo0), choices.elo1.value_or(settings.elo1),
                choices.alpha.value_or(settings.alpha), choices.beta.value_or(settings.beta)};
    return question;
}

SprtReplay replay_sprt(const ReadResults& read, const SprtChoices& choices) {
    const SprtQuestion question = sprt_question(choices, read);
    const Conditions* tournament = find_sprt_tournament(read);
    if (!read.sprt_pairs || tournament == nullptr) {
        return replay_sprt(read.results, question);
    }
    for (const int tested : {0, 1}) {
        const std::string& name = tournament->players[tested].name;
        const std::string& other = tournament->players[1 - tested].name;
        if ((question.tested.empty() || question.tested == name) &&
            (question.baseline.empty() || question.baseline == other)) {
            std::vector<PlayedPair> pairs = *read.sprt_pairs;
            for (PlayedPair& pair : pairs) {
                pair = tested == 0
                           ? pair
                           : PlayedPair{pair.wins ? std::optional(2 - *pair.wins) : std::nullopt,
                                        pair.as_second, pair.as_first};
            }
            return replay_sprt(read.results, {question.settings, name, other}, pairs);
        }
    }
    return replay_sprt(read.results, question);
}

} // namespace hexarena
