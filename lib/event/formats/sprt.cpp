
#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "lib/base/messages/phrases.hpp"
#include "lib/event/formats/league.hpp"
#include "lib/event/schedule/event_standings.hpp"

namespace hexarena {
namespace {

/// The most games of an SPRT for which none are configured.
constexpr int default_sprt_games = 200'000;

/// Returns the SPRT's match, or null if it is not scheduled yet or a player is annulled.
const Match* tested_match(const Ledger& ledger) {
    const Roster roster = ledger.roster();
    const PlayerId a = ledger.lineup.at(0);
    const PlayerId b = ledger.lineup.at(1);
    const auto index = ledger.find(0, a, b);
    return index && !roster.is_annulled(a) && !roster.is_annulled(b) ? &ledger.matches()[*index]
                                                                     : nullptr;
}

/// A count to two digits.
std::string roughly(double count) {
    const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(count)) - 1));
    return with_commas(std::llround(std::min(std::round(count / unit) * unit, 1e15)));
}

/// Tests the first player of the line-up against the second with an SPRT. The match ends at a
/// verdict, after `games` games, or when further games can give no information.
///
/// Pairs count strictly in schedule order, because counting them as they finish would favour a
/// player who wins quickly. A pair with an undecided or abandoned game is skipped, and games after
/// the verdict do not change it. No pair counts if a player is annulled.
class Sprt final : public Format {
public:
    SprtSettings& hypotheses() { return test_.settings(); }
    const SprtSettings& hypotheses() const { return test_.settings(); }

    Sprt() : Format({.name = "sprt", .is_experiment = true, .counts_extra_games = false}) {
        games = default_sprt_games;
    }

    Settings settings() override {
        constexpr bool stored = true;
        const auto as_rate = [](double& rate) {
            return as_number(rate).with_schema(positive_schema);
        };
        auto& [elo0, elo1, alpha, beta] = hypotheses();
        return {{"sprt", "The hypotheses and error rates of an SPRT",
                 as_object({{"elo0", "The lead in Elo under H0", as_number(elo0), stored},
                            {"elo1", "The lead in Elo under H1", as_number(elo1), stored},
                            {"alpha", "The chance of accepting H1 wrongly", as_rate(alpha), stored},
                            {"beta", "The chance of accepting H0 wrongly", as_rate(beta), stored}})
                     .followed_by([this](const ConfigNode& node) {
                         node.placing_errors([this] { hexarena::validate(hypotheses()); });
                     }),
                 stored}};
    }

    void validate(const std::vector<EngineSpec>& engines) const override {
        Format::validate(engines);
        if (engines.size() != 2) {
            throw UsageError(fmt::format("an SPRT is between two engines, not {}", engines.size()));
        }
        if (games % 2 != 0) {
            throw UsageError(R"(an SPRT counts pairs of games, so its "games" must be even)");
        }
    }

    Facts conditions() const override { return stored_facts(Sprt(*this).settings()); }

    void require_same_structure(const Format& /*before*/, bool has_same_lineup) const override {
        require_same_lineup(has_same_lineup, "sprt");
    }

    bool fits(const Ledger& ledger) const override { return ledger.lineup.size() >= 2; }

    Plan plan(const Ledger& ledger) override {
        Encounter encounter{.a = ledger.lineup.at(0), .b = ledger.lineup.at(1), .length = games};
        const Match* match = tested_match(ledger);
        if (match == nullptr) {
            restart();
            return {.encounters = {encounter}};
        }
        count_new_pairs(*match, encounter.a);
        const bool has_ended = has_verdict() || has_dead_end();
        if (has_ended) {
            encounter.length = games_needed_;
        } else if (games == default_sprt_games && ledger.active_players().size() < 2) {
            // The user did not choose this very large cap, so a player who leaves forfeits only the
            // current pair.
            encounter.length = std::min(games, match->extent() / 2 * 2 + 2);
        }
        return {.encounters = {encounter}, .needs_no_more_games = has_ended};
    }

    GameCount game_count() const override { return GameCount::capped; }

    const SequentialTest* test() const override { return &test_; }

    std::vector<PlayedPair> tested_pairs(const Ledger& ledger) const override {
        const Match* match = tested_match(ledger);
        return match == nullptr ? std::vector<PlayedPair>()
                                : complete_pairs(*match, ledger.lineup[0]);
    }

    std::vector<std::string> announcement(const std::vector<std::string>& lineup,
                                          bool is_complete) const override {
        if (is_complete) {
            return {describe(hypotheses())};
        }
        const auto& [elo0, elo1, alpha, beta] = hypotheses();
        const auto games_at = [&](double elo) { return expected_sprt_games(hypotheses(), elo); };
        const double middle = (elo0 + elo1) / 2;
        const double large = elo1 + 2 * (elo1 - elo0);
        return {describe(hypotheses()),
                fmt::format(
                    "Expect about {} games if {} leads {} by {:g} Elo, {} at {:g}, {} at {:g} and "
                    "{} at {:g}.{}",
                    roughly(games_at(elo0)), lineup[0], lineup[1], elo0, roughly(games_at(middle)),
                    middle, roughly(games_at(elo1)), elo1, roughly(games_at(large)), large,
                    games < 2 * games_at(middle)
                        ? fmt::format(" It may reach its cap of {} first.", counted(games, "game"))
                        : "")};
    }

    std::string verdict_so_far() const override {
        const SprtBounds bounds = sprt_bounds(hypotheses());
        return fmt::format("LLR {:.2f} ({:.2f}, {:.2f}) after {}", test_.ratio(), bounds.lower,
                           bounds.upper, counted(test_.counted().total(), "pair"));
    }

    std::vector<std::string> conclusions(const EventStandings& event) const override {
        const auto [lost_both, split, won_both] = test_.counted();
        std::vector sentences{describe(hypotheses()),
                              fmt::format("SPRT: {}. {}: {} won, {} split, {} lost.",
                                          verdict_in(event), verdict_so_far(), won_both, split,
                                          lost_both)};
        if (has_dead_end()) {
            sentences.emplace_back(describe(test_.dead_end()));
        }
        return sentences;
    }

    bool crosstable_explains_ranking() const override { return true; }

    void add_to_status(const EventStandings& /*event*/,
                       nlohmann::ordered_json& status) const override {
        const SprtBounds bounds = sprt_bounds(hypotheses());
        status["sprt"] = {{"elo0", hypotheses().elo0},
                          {"elo1", hypotheses().elo1},
                          {"alpha", hypotheses().alpha},
                          {"beta", hypotheses().beta},
                          {"lost_both", test_.counted().lost_both},
                          {"split", test_.counted().split},
                          {"won_both", test_.counted().won_both},
                          {"llr", json_number(test_.ratio(), 4)},
                          {"lower", json_number(bounds.lower, 4)},
                          {"upper", json_number(bounds.upper, 4)},
                          {"verdict", name_of(test_.verdict())},
                          {"copies", test_.copies()},
                          {"stopped", has_dead_end()
                                          ? nlohmann::ordered_json(describe(test_.dead_end()))
                                          : nullptr},
                          {"lead", lead_json(test_.all())}};
    }

private:
    bool has_verdict() const { return test_.verdict() != SprtVerdict::inconclusive; }
    bool has_dead_end() const { return test_.dead_end() != SprtDeadEnd::none; }

    void restart() {
        test_ = SequentialTest(hypotheses());
        games_counted_ = games_needed_ = 0;
    }

    void count_new_pairs(const Match& match, PlayerId tested) {
        // If an abandoned game has since been played, the count restarts to include it in schedule
        // order.
        if (!std::ranges::includes(match.abandoned(), abandoned_)) {
            restart();
        }
        abandoned_ = match.abandoned();
        while (const auto pair = pair_at(match, games_counted_, tested)) {
            games_counted_ += 2;
            games_needed_ = has_verdict() ? games_needed_ : games_counted_;
            test_.add(*pair);
        }
    }

    std::string verdict_in(const EventStandings& event) const {
        if (has_verdict()) {
            return fmt::format("{}: {}", describe(test_.verdict()),
                               describe_claim(test_.verdict(), hypotheses(), event.entrant(0).name,
                                              event.entrant(1).name));
        }
        if (!event.is_complete()) {
            return "inconclusive so far";
        }
        if (has_dead_end()) {
            return "inconclusive, and stopped";
        }
        return event.ledger.active_players().size() < 2 ? "inconclusive, as an engine was withdrawn"
                                                        : "inconclusive at the cap";
    }

    SequentialTest test_{{}};
    int games_counted_ = 0;
    int games_needed_ = 0;    ///< Those of them up to the verdict.
    std::set<int> abandoned_; ///< The games that were abandoned when they were last counted.
};

} // namespace

AnyFormat sprt_format() {
    return Sprt();
}

AnyFormat with_hypotheses(const Format& format, std::vector<double> numbers) {
    Sprt sprt;
    if (const auto* given = dynamic_cast<const Sprt*>(&format)) {
        sprt = *given;
    } else if (dynamic_cast<const League*>(&format) == nullptr) {
        throw UsageError(
            fmt::format("--sprt cannot apply to a file of the format {}", format.traits().name));
    } else if (format.games != AnyFormat()->games) {
        sprt.games = format.games;
    }
    numbers.insert(numbers.end(), {sprt.hypotheses().alpha, sprt.hypotheses().beta});
    sprt.hypotheses() = {numbers[0], numbers[1], numbers[2], numbers[3]};
    try {
        validate(sprt.hypotheses());
    } catch (const UsageError& error) {
        throw UsageError(std::string("--sprt: ") + error.what());
    }
    return sprt;
}

} // namespace hexarena
