#include "lib/engines/gtp/mohex_pace.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/engines/gtp/search_reports.hpp"

namespace hexarena {

void MohexPace::note_setup(std::string_view parameters) {
    constexpr Settings its_default{.games = 99'999'999, .table_bits = 16};
    in_force_ = own_ = {
        parse_number<std::int64_t>(word_after("max_games", parameters)).value_or(its_default.games),
        parse_number<int>(word_after("fillin_map_bits", parameters))
            .value_or(its_default.table_bits)};
    std::string threshold(word_after("knowledge_threshold", parameters));
    std::erase(threshold, '"');
    games_for_an_entry_ = std::max(1, parse_number<int>(threshold).value_or(1));
}

std::vector<std::string> MohexPace::commands_to_warm_up() {
    constexpr double games = 200;
    std::vector<std::string> commands = commands_to_set(settings_for(games));
    commands.emplace_back("genmove b");
    return commands;
}

std::vector<std::string> MohexPace::commands_before_move(const Clock& clock) {
    // With more time than this for a move, it follows its own plan up to the end of its clock.
    constexpr Seconds ample{2};
    // The rest goes on its connections and on the search that comes before the playouts.
    constexpr double share_for_playouts = 0.6;
    constexpr int moves_to_plan_for = 10;
    constexpr double fewest_games = 20;
    const Seconds planned = std::max(clock.suggested_time(), clock.allowance() / moves_to_plan_for);
    const Seconds time = planned < ample ? planned : clock.allowance();
    return commands_to_set(
        settings_for(std::max(fewest_games, share_for_playouts * time.count() * games_a_second_)));
}

void MohexPace::note_search(std::string_view statistics) {
    // Playouts are quickest at the end of a game, so a higher speed is believed only by degrees.
    constexpr double fastest_rise = 1.5;
    const double speed = parse_number<double>(word_after("Games/s", statistics)).value_or(0);
    if (speed > 0) {
        games_a_second_ = std::min(speed, std::max(fastest_rise * games_a_second_, speed / 2));
        slowest_ = std::min(games_a_second_, slowest_.value_or(speed));
    }
}

MohexPace::Settings MohexPace::settings_for(double games) const {
    // It aborts if the table fills up. Each level of its tree adds at most games / visits entries.
    constexpr std::int64_t deepest_tree = 64;
    constexpr int fewest_bits = 10;
    const auto fitting =
        static_cast<std::int64_t>(std::min(games, static_cast<double>(own_.games)));
    const auto entries = static_cast<std::uint64_t>(deepest_tree * (fitting / games_for_an_entry_));
    const int bits = std::max(fewest_bits, static_cast<int>(std::bit_width(entries)));
    return {fitting, std::min(bits, own_.table_bits)};
}

std::vector<std::string> MohexPace::commands_to_set(Settings settings) {
    std::vector<std::string> commands;
    if (settings.games != in_force_.games) {
        commands.push_back(fmt::format("param_mohex max_games {}", settings.games));
    }
    if (settings.table_bits != in_force_.table_bits) {
        commands.push_back(fmt::format("param_mohex fillin_map_bits {}", settings.table_bits));
    }
    in_force_ = settings;
    return commands;
}

} // namespace hexarena
