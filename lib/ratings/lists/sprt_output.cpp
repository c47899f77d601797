#include "lib/ratings/lists/sprt_output.hpp"

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"

namespace hexarena {

nlohmann::ordered_json sprt_json(const SprtReplay& match) {
    const SprtSettings& settings = match.question.settings;
    const SprtBounds bounds = sprt_bounds(settings);
    return {{"tested", match.question.tested},
            {"against", match.question.baseline},
            {"elo0", settings.elo0},
            {"elo1", settings.elo1},
            {"alpha", settings.alpha},
            {"beta", settings.beta},
            {"verdict", name_of(match.verdict)},
            {"pairs", match.counted.total()},
            {"lost_both", match.counted.lost_both},
            {"split", match.counted.split},
            {"won_both", match.counted.won_both},
            {"llr", json_number(match.ratio(), 6)},
            {"lower", json_number(bounds.lower, 6)},
            {"upper", json_number(bounds.upper, 6)},
            {"all_pairs", match.ratios.size()},
            {"copies", match.copies},
            {"final_llr", json_number(match.ratios.empty() ? 0 : match.ratios.back(), 6)},
            {"elo", json_number(match.lead.elo, 3)},
            {"se", json_number(match.lead.se, 3)},
            {"low", json_number(match.lead.low, 3)},
            {"high", json_number(match.lead.high, 3)},
            {"notes", match.notes}};
}

Table sprt_table(const SprtReplay& match) {
    const SprtBounds bounds = sprt_bounds(match.question.settings);
    return {
        {"Tested", "Against", "Lost both", "Split", "Won both", "LLR", "Lower", "Upper", "Verdict"},
        {{match.question.tested, match.question.baseline, match.counted.lost_both,
          match.counted.split, match.counted.won_both, Field::fixed(match.ratio(), 4),
          Field::fixed(bounds.lower, 2), Field::fixed(bounds.upper, 2),
          std::string(name_of(match.verdict))}},
        match.notes};
}

} // namespace hexarena
