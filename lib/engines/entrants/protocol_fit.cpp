#include "lib/engines/entrants/protocol_fit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/engines/botzone/messages.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

bool begins_with_c2(const std::vector<Move>& line) {
    return !line.empty() && line.front() == Move::stone(botzone_opening);
}

bool takes_openings(const EngineSpec& spec, const OpeningBook& openings) {
    const OpeningSupport support = protocol_of(spec).abilities.openings;
    for (std::size_t index = 0; index < openings.size(); ++index) {
        if ((support == OpeningSupport::none && !openings.at(index).empty()) ||
            (support == OpeningSupport::only_c2 && !begins_with_c2(openings.at(index)))) {
            return false;
        }
    }
    return true;
}

/// Each follows "the protocol NAME".
std::vector<std::string> limits_of(const PlayerConfig& player, const TournamentConfig& config,
                                   const OpeningBook& openings) {
    const Abilities& abilities = protocol_of(player.entrant.engine).abilities;
    const Rules& rules = config.rules.rules;
    std::vector<std::string> limits;
    if (!takes_openings(player.entrant.engine, openings)) {
        limits.emplace_back(abilities.openings == OpeningSupport::none
                                ? "takes no dictated opening, so its games start on the empty board"
                                : "always opens with c2, and so do its games wherever the opponent "
                                  "can be given that move");
    }
    if (abilities.swap == SwapSupport::never && rules.allows_swap()) {
        limits.emplace_back("can face a swap but never swaps, which is a disadvantage unless "
                            "\"swap\" is false");
    }
    if (!abilities.is_told_time && config.time_of(player).is_limited()) {
        limits.emplace_back("has no way to state a clock, and can still lose on time");
    }
    if (abilities.usual_side > 0 && rules.size.columns != abilities.usual_side) {
        limits.push_back(fmt::format("is usually played on {0}x{0}, and its agents may fail on {1}",
                                     abilities.usual_side, to_string(rules.size)));
    }
    return limits;
}

/// A few students whose protocol cannot follow the rules do not hold up a marking. If it is half of
/// them, the rules are at fault.
void fail_unfit_students(TournamentConfig& config) {
    std::vector<std::pair<PlayerConfig*, std::string>> unfit;
    std::size_t students = 0;
    for (PlayerConfig& player : config.players) {
        if (!player.submission.empty() && !player.course.reference && player.failure.empty()) {
            ++students;
            if (const auto obstacle = find_obstacle(player.entrant.engine, config.rules.rules)) {
                unfit.emplace_back(&player, obstacle->cause);
            }
        }
    }
    if (2 * unfit.size() < students) {
        for (const auto& [player, cause] : unfit) {
            player->failure = "it " + cause;
        }
    }
}

} // namespace

std::optional<Obstacle> find_obstacle(const EngineSpec& spec, const Rules& rules) {
    const Protocol& protocol = protocol_of(spec);
    if (const auto cause = protocol.obstacle_to(rules)) {
        const int side = protocol.abilities.usual_side;
        return Obstacle{*cause, rules.variant.is_ordinary()
                                    ? fmt::format(R"(set "board": {})", side > 0 ? side : 11)
                                    : R"(leave out "variant")"};
    }
    if (protocol.abilities.swap == SwapSupport::always && spec.knows_swap && !rules.allows_swap()) {
        return Obstacle{fmt::format("would lose whenever it swaps: the protocol {} cannot say that "
                                    "there is no swap",
                                    protocol.name),
                        R"(set "swap": true, or "knows_swap": false if it never swaps)"};
    }
    return std::nullopt;
}

std::vector<Move> arranged_opening(std::vector<Move> planned, const EngineSpec& one,
                                   const EngineSpec& another) {
    const auto either_has = [&](OpeningSupport support) {
        return protocol_of(one).abilities.openings == support ||
               protocol_of(another).abilities.openings == support;
    };
    if (either_has(OpeningSupport::none)) {
        return {};
    }
    if (either_has(OpeningSupport::only_c2) && !begins_with_c2(planned)) {
        return {Move::stone(botzone_opening)};
    }
    return planned;
}

void yield_to_protocol(TournamentConfig& config) {
    const Abilities& abilities = protocol_of(config.players.front().entrant.engine).abilities;
    if (abilities.swap == SwapSupport::always || abilities.openings != OpeningSupport::any) {
        config.rules.rules.swap = abilities.swap != SwapSupport::never;
        config.openings = {.kind = OpeningsConfig::Kind::none};
    }
}

std::vector<std::string> fit_protocols(TournamentConfig& config, const OpeningBook& openings) {
    if (config.rules.format->traits().gives_marks) {
        fail_unfit_students(config);
    }
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> names_by_limit;
    std::vector<std::string> refusing_openings;
    for (const PlayerConfig& player : config.players) {
        const EngineSpec& spec = player.entrant.engine;
        require_known_protocol(spec);
        if (!player.failure.empty()) {
            continue;
        }
        if (const auto obstacle = find_obstacle(spec, config.rules.rules)) {
            throw UsageError(fmt::format("the engine {} {}; {}", in_quotes(spec.name),
                                         obstacle->cause, obstacle->mend));
        }
        if (player.entrant.reconnect > Seconds(0) &&
            protocol_of(spec).abilities.openings != OpeningSupport::any) {
            throw UsageError(fmt::format(
                R"(the engine {} cannot have "reconnect": its protocol {} cannot be set to a position)",
                in_quotes(spec.name), spec.protocol));
        }
        for (const std::string& limit : limits_of(player, config, openings)) {
            names_by_limit[{spec.protocol, limit}].push_back(in_quotes(spec.name));
        }
        if (!takes_openings(spec, openings)) {
            refusing_openings.push_back(
                fmt::format("{} ({})", in_quotes(spec.name), spec.protocol));
        }
    }
    using enum OpeningsConfig::Kind;
    const bool are_given = config.openings.kind == source || config.openings.kind == list;
    if (are_given && !refusing_openings.empty() &&
        config.players.size() - refusing_openings.size() < 2) {
        throw UsageError(fmt::format("no pairing could play the given openings, which cannot be "
                                     "dictated to {}; leave out \"openings\"",
                                     some_of(refusing_openings)));
    }
    std::vector<std::string> notes;
    notes.reserve(names_by_limit.size());
    for (const auto& [limit, names] : names_by_limit) {
        notes.push_back(fmt::format("The protocol {} {}. This concerns {}.", limit.first,
                                    limit.second, some_of(names)));
    }
    return notes;
}

} // namespace hexarena
