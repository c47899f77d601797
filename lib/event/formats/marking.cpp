#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/event/formats/format.hpp"
#include "lib/event/schedule/event_standings.hpp"

namespace hexarena {
namespace {

/// The part of a reference's weight that a share of wins earns.
double credit_for(double share, const Reference& reference) {
    constexpr double rounding = 1e-9;
    if (reference.threshold) {
        return share + rounding >= *reference.threshold ? 1 : 0;
    }
    return share;
}

/// Each student plays `games` games against each reference. A mark depends on nothing but the
/// student's own games. A reference that has left counts for nobody, so that it does not matter
/// when it left.
class Marking final : public Format {
public:
    Marking()
        : Format({.name = "marking",
                  .ranking = "The students are ranked by their marks, which come from their games "
                             "against the references.",
                  .order = GameOrder::many_opponents,
                  .waits_for_all_games = true,
                  .counts_extra_games = false,
                  .gives_marks = true}) {}

    Plan plan(const Ledger& ledger) override {
        Plan plan;
        const std::vector<PlayerId> references = ledger.active_references();
        for (const PlayerId student : contenders(ledger)) {
            for (const PlayerId reference : references) {
                plan.encounters.push_back({.a = student, .b = reference, .length = games});
            }
        }
        return plan;
    }

    std::vector<PlayerId> contenders(const Ledger& ledger) const override {
        std::vector<PlayerId> students = ledger.lineup;
        std::erase_if(students,
                      [&](PlayerId player) { return ledger.references.contains(player); });
        std::ranges::sort(students);
        return students;
    }

    bool scores_points(const Match& match) const override { return match.is_paired(); }

    void add_figures(const Ledger& ledger, std::vector<Standing>& lines) const override {
        const Roster roster = ledger.roster();
        const std::vector<PlayerId> references = ledger.active_references();
        for (const PlayerId student : contenders(ledger)) {
            Standing& line = lines[student];
            double earned = 0;
            double possible = 0;
            for (const PlayerId id : references) {
                const Reference& reference = ledger.references.at(id);
                const double share = line.shares[id] = share_won(ledger, roster, student, id);
                earned += std::isnan(share) ? NAN : reference.weight * credit_for(share, reference);
                possible += reference.weight;
            }
            // Marks that are shown as equal must rank as equal.
            if (const double mark = std::round(1000 * earned / possible) / 10; !std::isnan(mark)) {
                line.mark = mark;
            }
        }
    }

    RankingKey ranking_key(const Standing& line) const override { return {line.mark.value_or(-1)}; }

    std::vector<std::string> conclusions(const EventStandings& event) const override {
        std::vector<double> marks;
        std::int64_t students = 0;
        for (const Standing& line : event.standings) {
            students += line.rank > 0 ? 1 : 0;
            if (line.mark) {
                marks.push_back(*line.mark);
            }
        }
        if (marks.size() < 2) {
            return {};
        }
        std::ranges::sort(marks);
        return {fmt::format("{} of {} are marked, from {:g} to {:g}, with a median of {:g}.",
                            with_commas(std::ssize(marks)), counted(students, "student"),
                            marks.front(), marks.back(),
                            (marks[marks.size() / 2] + marks[(marks.size() - 1) / 2]) / 2)};
    }

    RankingColumns columns(const std::vector<Standing>& /*standings*/) const override {
        const auto mark = [](const Standing& line) {
            return Field::fixed(line.mark.value_or(NAN), 1);
        };
        return {.leading = {{"Mark", mark}}};
    }

private:
    /// The share of its `games` that a student won against a reference. It is NaN while any is
    /// still to be played.
    double share_won(const Ledger& ledger, const Roster& roster, PlayerId student,
                     PlayerId reference) const {
        const Match match = ledger.as_planned({.a = student, .b = reference, .length = games});
        const MatchScore score = score_match(match, *this, roster, games);
        const SideScore& own = score.sides[match.a == student ? 0 : 1];
        return score.open > 0 ? NAN : 1.0 * own.points() / games;
    }
};

} // namespace

AnyFormat marking_format() {
    return Marking();
}

} // namespace hexarena
