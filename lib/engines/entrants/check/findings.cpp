#include "lib/engines/entrants/check/findings.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hexarena {
namespace {

std::string_view words_for(Swapper swapper) {
    return swapper == Swapper::opponent ? " after its opponent has swapped"
           : swapper == Swapper::itself ? " after its own swap"
                                        : "";
}

std::string options_for(const Remedy& remedy) {
    return fmt::format("{}{}{}", remedy.dialect ? " --dialect " + *remedy.dialect : "",
                       remedy.knows_no_swap ? " --knows-no-swap" : "",
                       remedy.drops_swap_rule ? " --no-swap" : "");
}

/// What the engine's author could do about its first fault.
std::string advice_for(const EngineCheck& check) {
    const CheckFault& fault = check.faults.front();
    if (fault.kind == CheckFault::Kind::failure) {
        return check.advice;
    }
    return fault.after == Swapper::nobody
               ? "the first player must join the sides that its protocol says"
               : "it must change its colour then";
}

} // namespace

Swapper CheckedGame::swapper() const {
    if (played.moves.size() < 2 || !played.moves[1].is_swap()) {
        return Swapper::nobody;
    }
    return seat == Seat::first ? Swapper::opponent : Swapper::itself;
}

Seconds CheckedGame::longest_move() const {
    return Seconds(played.seconds.empty() ? 0 : std::ranges::max(played.seconds));
}

bool EngineCheck::fails_only_after_swap() const {
    return !is_ready() && std::ranges::count(faults, Swapper::nobody, &CheckFault::after) == 0 &&
           !std::ranges::all_of(games, &CheckedGame::was_swapped);
}

std::string describe(const CheckFault& fault) {
    switch (fault.kind) {
    case CheckFault::Kind::wrong_sides:
        return fmt::format("It plays for the wrong sides{}: game after game, its stones joined its "
                           "opponent's sides of the board.",
                           words_for(fault.after));
    case CheckFault::Kind::old_colour:
        return fmt::format("It plays for the wrong sides{}: in endgames it still behaved as its "
                           "old colour does.",
                           words_for(fault.after));
    case CheckFault::Kind::failure:
        break;
    }
    return fault.sentence;
}

std::string describe(Untested untested) {
    switch (untested) {
    case Untested::whole_games:
        return "whole games, its use of the whole clock, and the sides that it plays for, since "
               "the check was quick";
    case Untested::own_swap:
        return "its play after its own swap, since it swapped no opening that it was offered";
    case Untested::sides:
        return "the sides that it plays for, since its games could not be told from random play";
    case Untested::after_opponents_swap:
    case Untested::after_own_swap:
        break;
    }
    return fmt::format(
        "the colour that it plays for{}, since its moves did not show that",
        words_for(untested == Untested::after_own_swap ? Swapper::itself : Swapper::opponent));
}

std::string describe(const Remedy& remedy) {
    std::vector<std::string> keys;
    if (remedy.dialect) {
        keys.push_back(fmt::format(R"("dialect": "{}")", *remedy.dialect));
    }
    if (remedy.knows_no_swap) {
        keys.emplace_back(R"("knows_swap": false in its entry)");
    }
    if (remedy.drops_swap_rule) {
        keys.emplace_back(R"("swap": false for the tournament)");
    }
    return fmt::to_string(fmt::join(keys, " and "));
}

std::string describe_mend(const EngineCheck& check, bool has_options) {
    if (check.is_ready()) {
        return "";
    }
    const bool has_failed = check.faults.front().kind == CheckFault::Kind::failure;
    const bool blames_swap = has_failed && check.fails_only_after_swap();
    if (!check.remedy) {
        return blames_swap ? "its faults came only after a swap, but no setting helped"
                           : advice_for(check);
    }
    const std::string lead = blames_swap ? "its faults came only after a swap; "
                             : has_failed || check.remedy->dialect ? ""
                                                                   : advice_for(check) + "; or ";
    return fmt::format("{}set {}{}, with which {}", lead, describe(*check.remedy),
                       has_options ? " (here" + options_for(*check.remedy) + ")" : "",
                       check.is_quick ? "its first moves went well" : "it played well");
}

} // namespace hexarena
