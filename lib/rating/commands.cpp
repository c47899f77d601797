#include "lib/rating/commands.hpp"

#include <algorithm>
#include <iostream>

#include "formats/text/diagnostic_printer.hpp"
#include "lib/core/error.hpp"
#include "lib/rating/comparison.hpp"
#include "lib/rating/rating_notes.hpp"
#include "lib/rating/rating_output.hpp"
#include "lib/schedule/sprt_pairing.hpp"
#include "lib/source/summary.hpp"

namespace hexarena {

ReadResults read_some_results(const ResultSources& sources, const RatedGameVisitor& visit) {
    DiagnosticPrinter printer(!sources.source.all_findings);
    ReadResults read = read_results(sources, printer.sink(), visit);
    printer.finish();
    if (read.results.games().empty() && read.tournaments.empty()) {
        const std::string why = left_out_note(read.results.left_out());
        if (why.empty() && read.exit_status != 0) {
            throw AlreadyReported();
        }
        throw Error("no games to rate" + (why.empty() ? "" : ". " + why));
    }
    return read;
}

const Conditions* find_sprt_tournament(const ReadResults& read) {
    const auto found = std::ranges::find_if(read.tournaments, [](const Conditions& conditions) {
        return conditions.rules.format.kind == TournamentFormat::sprt &&
               conditions.players.size() >= 2;
    });
    return found == read.tournaments.end() ? nullptr : &*found;
}

SprtQuestion sprt_question(const SprtChoices& choices, const ReadResults& read) {
    SprtQuestion question{{}, choices.tested, choices.baseline};
    SprtSettings& settings = question.settings;
    if (const Conditions* tournament = find_sprt_tournament(read)) {
        settings = tournament->rules.format.sprt;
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
    if (!read.sprt_ledger || tournament == nullptr || read.sprt_ledger->lineup.size() != 2) {
        return replay_sprt(read.results, question);
    }
    for (const int tested : {0, 1}) {
        const std::string& name = tournament->players[tested].name;
        const std::string& other = tournament->players[1 - tested].name;
        if ((question.tested.empty() || question.tested == name) &&
            (question.baseline.empty() || question.baseline == other)) {
            return replay_sprt(read.results, {question.settings, name, other},
                               sprt_pairs(*read.sprt_ledger, read.sprt_ledger->lineup[tested]));
        }
    }
    return replay_sprt(read.results, question);
}

int print_rating_table(const ResultSources& sources, const RatingOptions& options,
                       OutputFormat format) {
    const ReadResults read = read_some_results(sources);
    write_ratings(rate(read.results, options), format, std::cout, std::cerr);
    return read.exit_status;
}

int print_comparison(const ResultSources& sources, const RatingOptions& options,
                     const std::string& player, const std::vector<std::string>& opponents,
                     OutputFormat format) {
    const ReadResults read = read_some_results(sources);
    write_comparison(compare(read.results, rate(read.results, options), player, opponents), format,
                     std::cout, std::cerr);
    return read.exit_status;
}

int print_rating_history(const ResultSources& sources, const RatingOptions& options,
                         const HistoryOptions& history, OutputFormat format) {
    const ReadResults read = read_some_results(sources);
    RatingOptions without_errors = options;
    without_errors.fit.errors = ErrorMethod::none;
    const RatingList overall = rate(read.results, without_errors);
    write_history(rating_history(read.results, overall, history, options.fit.errors), format,
                  std::cout, std::cerr);
    return read.exit_status;
}

int print_sprt_replay(ResultSources sources, const SprtChoices& choices, OutputFormat format) {
    sources.results.assume_pairs = true;
    const ReadResults read = read_some_results(sources);
    write_sprt(replay_sprt(read, choices), format, std::cout, std::cerr);
    return read.exit_status;
}

} // namespace hexarena
