#include "lib/event/config/entry_limits.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include <fmt/format.h>

#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/engines/entry/engine_entry.hpp"

namespace hexarena {
namespace {

constexpr std::size_t most_made_mebibytes = 64;
constexpr std::int64_t most_pairings = 5'000'000;

/// The memory that an entry's texts take.
std::size_t size_of_texts(const PlayerConfig& player) {
    const EngineSpec& engine = player.entrant.engine;
    std::size_t bytes = engine.name.size() + engine.entry.size() + player.written_folder.size();
    const auto add = [&](const std::string& text) { bytes += sizeof(std::string) + text.size(); };
    for (const auto* texts :
         {&engine.launch.arguments, &engine.setup, &player.build.command, &player.files}) {
        std::ranges::for_each(*texts, add);
    }
    std::ranges::for_each(player.readable, add);
    for (const auto& [name, value] : engine.launch.environment) {
        add(name + value);
    }
    for (const auto& [name, value] : player.place.values) {
        add(name + value);
    }
    return bytes;
}

} // namespace

void MadeEntries::add(const PlayerConfig& model, std::size_t copies) {
    count_ += copies;
    bytes_ += copies * size_of_texts(model);
    if (count_ > most_made_entries) {
        throw UsageError(fmt::format(R"("for_each" and "sweep" make more than {} entries in all)",
                                     with_commas(most_made_entries)));
    }
    if (bytes_ > most_made_mebibytes << 20) {
        throw UsageError(
            fmt::format(R"("for_each" and "sweep" make more than {} MiB of settings in all)",
                        most_made_mebibytes));
    }
}

void validate_pairing_count(const TournamentConfig& config) {
    const auto is_made = [](const PlayerConfig& player) {
        return !player.matched_path.empty() || !player.place.values.empty();
    };
    const std::int64_t pairings = config.rules.format->pairings_among(std::ssize(config.players));
    if (pairings > most_pairings && std::ranges::any_of(config.players, is_made)) {
        throw UsageError(fmt::format(
            R"({} engines make {} pairings, and the limit is {}; the format "swiss" needs far fewer)",
            with_commas(std::ssize(config.players)), with_commas(pairings),
            with_commas(most_pairings)));
    }
}

} // namespace hexarena
