#include "lib/engines/entrants/check/trial_games.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/process/spawn.hpp"
#include "lib/engines/entrants/check/swap_colour.hpp"
#include "lib/engines/entrants/protocol_fit.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

/// Faults that differ only in a time or an amount of memory are one fault.
std::string without_figures(const CheckFault& fault) {
    std::string sentence = fault.sentence;
    std::erase_if(sentence, is_digit);
    return sentence;
}

/// Chooses the games of one check, and judges them.
class CheckRun {
public:
    CheckRun(const EngineSpec& spec, const GameTerms& terms, const CheckSetting& setting,
             bool stops_at_fault)
        : terms_(terms), setting_(setting), stops_at_fault_(stops_at_fault),
          examinee_(spec, terms, setting),
          check_{.name = spec.name, .protocol = spec.protocol, .is_quick = setting.is_quick} {}

    EngineCheck run() {
        if (const auto obstacle = find_obstacle(examinee_.spec(), terms_.rules)) {
            note_failure(obstacle->cause, obstacle->mend);
            return check_;
        }
        try {
            try_out();
            setting_.is_quick ? play_quick_games() : play_whole_games();
        } catch (const PlayerFault& fault) {
            note_failure(fault.what(), advice_for_start(fault));
        } catch (const UnrunnableProgram& error) {
            note_failure(fmt::format("cannot run: {}", error.what()));
        }
        check_.usage = examinee_.usage();
        if (check_.is_ready()) {
            note_untested();
            examinee_.quit();
        }
        return check_;
    }

private:
    void try_out() {
        RunningEngine& engine = examinee_.engine();
        check_.remarks = engine.try_out(terms_.rules, terms_.time[Seat::first]);
        setting_.listener(engine.identity());
        if (terms_.pass == PassPolicy::allow && !engine.follows_passes()) {
            note_failure("cannot be told of a pass", R"(leave out "pass")");
        }
    }

    /// After a loss on time, each further game could take the whole clock.
    bool goes_on() const { return !has_lost_on_time_ && (!stops_at_fault_ || check_.is_ready()); }

    bool can_swap() const {
        return protocol_of(examinee_.spec()).abilities.swap != SwapSupport::never;
    }

    bool has_played_after(Swapper swapper) const {
        return std::ranges::count(check_.games, swapper, &CheckedGame::swapper) > 0;
    }

    bool shows_own_sides_after(Swapper swapper) const {
        return std::ranges::any_of(check_.games, [&](const CheckedGame& game) {
            return game.swapper() == swapper && game.shows_own_sides;
        });
    }

    void play_quick_games() {
        play(GameKind::first);
        if (goes_on()) {
            play(GameKind::second_after_centre);
        }
        if (goes_on() && terms_.rules.allows_swap()) {
            play(GameKind::first_and_swapped);
        }
    }

    void play_whole_games() {
        const CheckedGame first = play(GameKind::first);
        if (!goes_on()) {
            return;
        }
        const CheckedGame second = play(GameKind::second_after_edge);
        // An engine that fills the board row by row is wrong in one colour, with or without a swap.
        // So a verdict needs games in both colours.
        std::vector<GameKind> in_both_colours{GameKind::first, GameKind::second_after_edge};
        if (second.was_swapped()) {
            in_both_colours.push_back(GameKind::first_and_swapped);
        }
        const auto play_in_turn = [&](std::size_t count) {
            return std::optional(play(in_both_colours[count % in_both_colours.size()]));
        };
        if (first.wrong_sides && (second.wrong_sides || second.was_swapped()) &&
            keeps_to_wrong_sides(play_in_turn, in_both_colours.size(), 0)) {
            note_wrong_play(CheckFault::Kind::wrong_sides, Swapper::nobody);
        } else if (terms_.rules.allows_swap()) {
            play_after_swaps(second);
        } else if (check_.is_ready() && can_swap()) {
            play_after(Swapper::itself); // It may not have understood that there is no swap.
        }
    }

    void play_after_swaps(const CheckedGame& second) {
        for (const Swapper swapper : {Swapper::opponent, Swapper::itself}) {
            if (!goes_on() || (swapper == Swapper::itself && !can_swap())) {
                break;
            }
            const auto play_again = [&](std::size_t /*count*/) { return play_after(swapper); };
            const auto game = second.swapper() == swapper ? second : play_after(swapper);
            // One that plays with a purpose without a swap must show that after a swap too.
            const int doubts = shows_own_sides_after(Swapper::nobody) ? 3 : 0;
            if (game && is_suspicious(*game, doubts) && !was_wrong_without_swap() &&
                keeps_to_wrong_sides(play_again, 1, doubts) && is_right_without_swap()) {
                note_wrong_play(CheckFault::Kind::wrong_sides, swapper);
            }
        }
        if (check_.is_ready() && !examinee_.spec().knows_swap &&
            has_played_after(Swapper::itself)) {
            // A hidden swap looks to it like an opening that it could swap.
            if (const auto game = examinee_.find_fault_in_reply_to_swap()) {
                judged(*game);
            }
        }
        if (check_.is_ready() && can_test_colour(examinee_.spec(), terms_.rules)) {
            compare_colours();
        }
    }

    void compare_colours() {
        std::vector<Swapper> swappers{Swapper::opponent, Swapper::itself};
        std::erase_if(swappers, [this](Swapper swapper) { return !has_played_after(swapper); });
        const Seconds longest =
            std::ranges::max(check_.games, {}, &CheckedGame::longest_move).longest_move();
        colours_ = test_colour(examinee_, swappers, longest, setting_.listener);
        for (const auto& [swapper, verdict] : colours_) {
            if (verdict == ColourVerdict::old_colour) {
                note_wrong_play(CheckFault::Kind::old_colour, swapper);
            }
        }
    }

    bool was_wrong_without_swap() const {
        return std::ranges::any_of(check_.games, [](const CheckedGame& game) {
            return game.wrong_sides && !game.was_swapped();
        });
    }

    bool is_right_without_swap() {
        using enum GameKind;
        for (const GameKind kind : {first, second_after_edge, first, second_after_edge}) {
            play(kind);
            if (was_wrong_without_swap()) {
                return false;
            }
        }
        return true;
    }

    static bool is_suspicious(const CheckedGame& game, int doubts) {
        return game.wrong_sides || (doubts > 0 && !game.shows_own_sides && !game.has_fault());
    }

    /// Plays on until a game clears it, or chance is ruled out in at least `fewest_games`. After
    /// `doubts` games that show nothing either way, the next such game clears it.
    bool keeps_to_wrong_sides(const std::function<std::optional<CheckedGame>(std::size_t)>& next,
                              std::size_t fewest_games, int doubts) {
        constexpr std::size_t most_games = 24;
        constexpr double ruled_out = 1e-5;
        double chance = 1;
        for (std::size_t count = 0;
             count < most_games && (chance > ruled_out || count < fewest_games); ++count) {
            const std::optional<CheckedGame> game = next(count);
            if (!game || !is_suspicious(*game, doubts)) {
                return false;
            }
            chance *= game->wrong_sides.value_or(1);
            doubts -= game->wrong_sides ? 0 : 1;
        }
        return chance <= ruled_out;
    }

    CheckedGame play(GameKind kind) { return judged(examinee_.play(kind)); }

    std::optional<CheckedGame> play_after(Swapper swapper) {
        if (swapper == Swapper::opponent) {
            return play(GameKind::first_and_swapped);
        }
        const auto game = examinee_.play_after_own_swap();
        return game ? std::optional(judged(*game)) : std::nullopt;
    }

    const CheckedGame& judged(const CheckedGame& game) {
        check_.games.push_back(game);
        setting_.listener(game);
        const std::optional<Result>& result = game.played.result;
        if (game.has_fault()) {
            has_lost_on_time_ |= result->reason == Reason::time;
            check_.may_be_dialect |= result->reason != Reason::time;
            note_failure(game.played.detail, advice_for_game(game.played), game.swapper());
            examinee_.stop();
        } else if (result && result->reason == Reason::resignation && !has_resigned_) {
            has_resigned_ = true;
            check_.remarks.emplace_back("It resigned against an opponent that plays at random.");
        }
        return check_.games.back();
    }

    std::string advice_for_start(const PlayerFault& fault) {
        const bool has_greeted = fault.kind() != FaultKind::no_greeting;
        check_.may_be_dialect = has_greeted;
        if (fault.kind() == FaultKind::unusual_board) {
            return fmt::format(R"(set "board": {})",
                               protocol_of(examinee_.spec()).abilities.usual_side);
        }
        if (fault.reason() != Reason::time) {
            return "";
        }
        return fmt::format(R"(if it is only slow to start, raise "start_timeout"{})",
                           check_.protocol == "gtp" && !has_greeted
                               ? R"(; if it does not speak GTP, set "protocol")"
                               : "");
    }

    static std::string advice_for_game(const PlayedGame& played) {
        if (played.result->reason == Reason::time) {
            return R"(it must answer sooner, and flush its output; or raise "time" or "move_timeout")";
        }
        return played.fault == FaultKind::forbidden_pass ? R"(set "pass": "resign")" : "";
    }

    void note_wrong_play(CheckFault::Kind kind, Swapper after) {
        check_.may_be_dialect = true;
        check_.faults.insert(check_.faults.begin(), {kind, after});
    }

    void note_failure(std::string_view what, const std::string& advice = "",
                      Swapper after = Swapper::nobody) {
        constexpr std::size_t most_faults = 4;
        const CheckFault fault{.after = after, .sentence = fmt::format("It {}.", what)};
        if (check_.is_ready()) {
            check_.advice = advice;
            check_.error_tail = examinee_.error_tail();
        }
        const auto same = std::ranges::find(check_.faults, without_figures(fault), without_figures);
        if (same == check_.faults.end() && check_.faults.size() < most_faults) {
            check_.faults.push_back(fault);
        } else if (after == Swapper::nobody) {
            // So that the swap is not blamed.
            (same == check_.faults.end() ? check_.faults.back() : *same).after = after;
        }
    }

    /// The games of an agent that reads the board say nothing of its colour after a side swap.
    bool has_shown_colour_after(Swapper swapper) const {
        const auto tested = colours_.find(swapper);
        if (tested != colours_.end() && tested->second != ColourVerdict::own_board) {
            return tested->second == ColourVerdict::new_colour;
        }
        return (tested != colours_.end() || !is_shown_side_swap(examinee_.spec())) &&
               shows_own_sides_after(swapper);
    }

    void note_untested() {
        std::vector<Untested>& untested = check_.untested;
        if (setting_.is_quick) {
            untested.push_back(Untested::whole_games);
        } else if (std::ranges::none_of(check_.games, &CheckedGame::shows_own_sides)) {
            untested.push_back(Untested::sides);
        } else {
            for (const auto& [swapper, gap] :
                 {std::pair{Swapper::opponent, Untested::after_opponents_swap},
                  {Swapper::itself, Untested::after_own_swap}}) {
                if (has_played_after(swapper) && !has_shown_colour_after(swapper)) {
                    untested.push_back(gap);
                }
            }
        }
        if (terms_.rules.allows_swap() && can_swap() && !has_played_after(Swapper::itself)) {
            untested.push_back(Untested::own_swap);
        }
    }

    const GameTerms& terms_;
    const CheckSetting& setting_;
    bool stops_at_fault_;
    Examinee examinee_;
    EngineCheck check_;
    std::map<Swapper, ColourVerdict> colours_;
    bool has_lost_on_time_ = false;
    bool has_resigned_ = false;
};

} // namespace

EngineCheck play_trial_games(const EngineSpec& spec, const GameTerms& terms,
                             const CheckSetting& setting, bool stops_at_fault) {
    return CheckRun(spec, terms, setting, stops_at_fault).run();
}

} // namespace hexarena
