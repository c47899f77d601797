#include "formats/source/sprt_choices.hpp"

#include <utility>

#include "lib/ratings/stats/sprt.hpp"

namespace hexarena {
namespace {

/// The question with the players whom the user names, in the user's order. Returns nothing if the
/// test is between others.
std::optional<SprtQuestion> as_chosen(SprtQuestion question, const SprtChoices& choices) {
    for (int turn = 0; turn < 2; ++turn, std::swap(question.tested, question.baseline)) {
        if ((choices.tested.empty() || choices.tested == question.tested) &&
            (choices.baseline.empty() || choices.baseline == question.baseline)) {
            return question;
        }
    }
    return std::nullopt;
}

SprtQuestion with_choices(SprtQuestion question, const SprtChoices& choices) {
    const auto [elo0, elo1, alpha, beta] = question.settings;
    question.settings = {choices.elo0.value_or(elo0), choices.elo1.value_or(elo1),
                         choices.alpha.value_or(alpha), choices.beta.value_or(beta)};
    return question;
}

/// The test of a database, which is known even before its first game.
std::optional<SprtQuestion> planned_test(const ReadResults& read) {
    for (const auto& [rules, players, events] : read.tournaments) {
        if (const SequentialTest* test = rules.format->test();
            test != nullptr && players.size() >= 2) {
            return SprtQuestion{test->settings(), players[0].name, players[1].name};
        }
    }
    return std::nullopt;
}

} // namespace

SprtReplay replay_sprt(const ReadResults& read, const SprtChoices& choices) {
    for (const RecordedTest& test : read.tests) {
        if (const auto chosen = as_chosen(test.question(), choices); chosen && test.stands_alone) {
            return replay_sprt(read.results, with_choices(*chosen, choices),
                               test.pairs(chosen->tested == test.question().tested));
        }
        if (const auto chosen = as_chosen(test.last_question(), choices)) {
            return replay_sprt(read.results, with_choices(*chosen, choices));
        }
    }
    const SprtQuestion known = read.tests.empty() ? planned_test(read).value_or(SprtQuestion())
                                                  : read.tests.front().question();
    const SprtQuestion named{known.settings, choices.tested, choices.baseline};
    const auto chosen = known.tested.empty() ? std::nullopt : as_chosen(known, choices);
    const SprtQuestion question = with_choices(chosen.value_or(named), choices);
    return chosen && read.results.games().empty() ? replay_sprt(read.results, question, {})
                                                  : replay_sprt(read.results, question);
}

} // namespace hexarena
