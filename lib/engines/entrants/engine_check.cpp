#include "lib/engines/entrants/engine_check.hpp"

#include <mutex>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/random.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/spawn.hpp"
#include "lib/engines/entrants/enrolment.hpp"
#include "lib/engines/entrants/protocol_fit.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

/// The kinds of game in a check.
enum class GameKind { first, first_and_swapped, second_after_edge, second_after_centre };

/// Plays at random, apart from its first move.
class CheckOpponent final : public Player {
public:
    CheckOpponent(GameKind kind, std::uint64_t seed) : kind_(kind), random_(seed) {}

    void prepare(const Rules& /*rules*/, const TimeControl& /*control*/) override {}

    Choice choose(const Turn& turn) override {
        const Game& game = turn.game;
        if (kind_ == GameKind::first_and_swapped && game.can_swap()) {
            return {Move::swap()};
        }
        if (game.moves().empty()) {
            // Off the long diagonal, on which a wrong reflection would not show.
            const auto [columns, rows] = game.rules().size;
            return {Move::stone(kind_ == GameKind::second_after_centre
                                    ? Cell{columns / 2, std::max(0, rows / 2 - 1)}
                                    : Cell{std::min(1, columns - 1), 0})};
        }
        const std::vector<Cell> cells = game.board().empty_cells();
        return {Move::stone(cells[random_.below(cells.size())])};
    }

private:
    GameKind kind_;
    Random random_;
};

/// Faults that differ only in a time or an amount of memory are one fault.
std::string without_figures(std::string sentence) {
    std::erase_if(sentence, is_digit);
    return sentence;
}

class CheckRun {
public:
    CheckRun(const EngineSpec& spec, const GameTerms& terms, const Cancellation* cancellation)
        : spec_(spec), terms_(terms), cancellation_(cancellation),
          check_{.name = spec.name, .protocol = spec.protocol} {}

    EngineCheck run() {
        if (const auto obstacle = find_obstacle(spec_, terms_.rules)) {
            note_fault(obstacle->cause, obstacle->mend);
            return check_;
        }
        try {
            try_out();
            play_games();
        } catch (const PlayerFault& fault) {
            note_fault(fault.what(), mend_for_start(fault));
        } catch (const UnrunnableProgram& error) {
            note_fault(fmt::format("cannot run: {}", error.what()));
        }
        if (engine_ && check_.is_ready()) {
            engine_->quit();
        }
        return check_;
    }

    /// Whether it answered, and then went wrong in a way that another dialect might explain.
    bool may_be_dialect() const { return may_be_dialect_; }

private:
    RunningEngine& engine() {
        if (!engine_) {
            engine_ = start_engine(spec_, check_.games.size() + 1, cancellation_);
        }
        return *engine_;
    }

    void try_out() {
        check_.remarks = engine().try_out(terms_.rules, terms_.time[Seat::first]);
        check_.identity = engine_->identity();
        if (terms_.pass == PassPolicy::allow && !engine_->follows_passes()) {
            note_fault("cannot be told of a pass", R"(leave out "pass")");
        }
    }

    void play_games() {
        const bool has_swap = terms_.rules.allows_swap();
        const CheckedGame first = play(GameKind::first);
        if (has_lost_on_time_) {
            return; // Each further game could take the whole clock.
        }
        const CheckedGame second = play(GameKind::second_after_edge);
        // An engine that fills the board row by row is wrong in one colour, with or without a swap.
        // So a verdict needs games in both colours.
        std::vector<GameKind> in_both_colours{GameKind::first, GameKind::second_after_edge};
        if (second.was_swapped()) {
            in_both_colours.push_back(GameKind::first_and_swapped);
        }
        if (first.wrong_sides && (second.wrong_sides || second.was_swapped()) &&
            keeps_to_wrong_sides(in_both_colours, false)) {
            note_wrong_sides("", "the first player must join the sides that its protocol says");
            return;
        }
        const auto is_only_after_swap = [&](GameKind kind) {
            return !is_wrong_without_swap(first) && !is_wrong_without_swap(second) &&
                   keeps_to_wrong_sides({kind}, true) && is_right_without_swap();
        };
        if (has_swap && !has_lost_on_time_ && play(GameKind::first_and_swapped).wrong_sides &&
            is_only_after_swap(GameKind::first_and_swapped)) {
            note_wrong_sides(" after its opponent has swapped", "it must change its colour then");
        }
        if (has_swap && !has_lost_on_time_ &&
            protocol_of(spec_).abilities.swap != SwapSupport::never) {
            const CheckedGame invited = play(GameKind::second_after_centre);
            const CheckedGame& own_swap = invited.was_swapped() ? invited : second;
            if (own_swap.was_swapped() && own_swap.wrong_sides &&
                is_only_after_swap(GameKind::second_after_centre)) {
                note_wrong_sides(" after its own swap", "it must change its colour then");
            }
        }
    }

    static bool is_wrong_without_swap(const CheckedGame& game) {
        return game.wrong_sides && !game.was_swapped();
    }

    bool is_right_without_swap() {
        using enum GameKind;
        return std::ranges::none_of(
            std::array{first, second_after_edge, first, second_after_edge},
            [this](GameKind kind) { return is_wrong_without_swap(play(kind)); });
    }

    /// Plays on until a game gives no such evidence, or each kind has been played and chance is
    /// ruled out. Only games with a swap count if `needs_swap`.
    bool keeps_to_wrong_sides(const std::vector<GameKind>& kinds, bool needs_swap) {
        constexpr std::size_t most_games = 24;
        constexpr double ruled_out = 1e-5;
        double chance = 1;
        for (std::size_t count = 0;
             count < most_games && (chance > ruled_out || count < kinds.size()); ++count) {
            const CheckedGame game = play(kinds[count % kinds.size()]);
            if (needs_swap && !game.was_swapped()) {
                continue;
            }
            if (!game.wrong_sides) {
                return false;
            }
            chance *= *game.wrong_sides;
        }
        return chance <= ruled_out;
    }

    CheckedGame play(GameKind kind) {
        const bool is_first = kind == GameKind::first || kind == GameKind::first_and_swapped;
        const Seat seat = is_first ? Seat::first : Seat::second;
        GameTerms terms = terms_;
        terms.time[Seat::second] = terms.time[Seat::first];
        terms.move_timeout[Seat::second] = terms.move_timeout[Seat::first];
        terms.opening = arranged_opening(
            kind == GameKind::first ? terms.opening : std::vector<Move>(), spec_, {});

        CheckOpponent opponent(kind, check_.games.size());
        PerSeat<Player*> players{{&opponent, &opponent}};
        players[seat] = &engine();
        engine_->prepare(terms.rules, terms.time[seat]);
        CheckedGame game{seat, referee_game(terms, players)};
        game.wrong_sides = chance_of_wrong_sides(Game(terms.rules, game.played.moves), seat);
        check_.games.push_back(game);

        const ResourceUse used = engine_->take_usage().value_or(ResourceUse());
        check_.usage = {check_.usage.processor + used.processor,
                        std::max(check_.usage.peak_kilobytes, used.peak_kilobytes)};
        if (const auto& result = game.played.result; result && is_fault(result->reason)) {
            has_lost_on_time_ |= result->reason == Reason::time;
            may_be_dialect_ |= result->reason != Reason::time;
            note_fault(game.played.detail, mend_for_game(game.played));
            engine_.reset();
        } else if (result && result->reason == Reason::resignation && !has_resigned_) {
            has_resigned_ = true;
            check_.remarks.emplace_back("It resigned against an opponent that plays at random.");
        }
        return game;
    }

    std::string mend_for_start(const PlayerFault& fault) {
        const bool has_greeted = fault.kind() != FaultKind::no_greeting;
        may_be_dialect_ = has_greeted;
        if (fault.kind() == FaultKind::unusual_board) {
            return fmt::format(R"(set "board": {})", protocol_of(spec_).abilities.usual_side);
        }
        if (fault.reason() != Reason::time) {
            return "";
        }
        return fmt::format(R"(if it is only slow to start, raise "start_timeout"{})",
                           spec_.protocol == "gtp" && !has_greeted
                               ? R"(; if it does not speak GTP, set "protocol")"
                               : "");
    }

    static std::string mend_for_game(const PlayedGame& played) {
        if (played.result->reason == Reason::time) {
            return R"(it must answer sooner, and flush its output; or raise "time" or "move_timeout")";
        }
        return played.fault == FaultKind::forbidden_pass ? R"(set "pass": "resign")" : "";
    }

    void note_wrong_sides(std::string_view when, const std::string& mend) {
        may_be_dialect_ = true;
        check_.faults.insert(
            check_.faults.begin(),
            fmt::format("It plays for the wrong sides{}: game after game, its stones joined its "
                        "opponent's sides of the board.",
                        when));
        check_.mend = mend;
    }

    void note_fault(std::string_view what, const std::string& mend = "") {
        constexpr std::size_t most_faults = 4;
        const std::string sentence = fmt::format("It {}.", what);
        if (check_.is_ready()) {
            check_.mend = mend;
            check_.error_tail = engine_ ? to_valid_utf8(engine_->error_tail()) : "";
        }
        if (std::ranges::count(check_.faults, without_figures(sentence), without_figures) == 0 &&
            check_.faults.size() < most_faults) {
            check_.faults.push_back(sentence);
        }
    }

    const EngineSpec& spec_;
    const GameTerms& terms_;
    const Cancellation* cancellation_;
    EngineCheck check_;
    std::unique_ptr<RunningEngine> engine_;
    bool has_lost_on_time_ = false;
    bool has_resigned_ = false;
    bool may_be_dialect_ = false;
};

EngineCheck check_entrant(PlayerId player, const TournamentConfig& config,
                          const Enrolment& enrolment, const OpeningBook& openings,
                          const Cancellation& cancellation) {
    if (const auto failure = enrolment.failures.find(player); failure != enrolment.failures.end()) {
        const EngineSpec& engine = config.players[player].entrant.engine;
        return {.name = engine.name,
                .protocol = engine.protocol,
                .faults = {"It cannot play: " + failure->second}};
    }
    const Contestant& contestant = enrolment.contestants.at(player);
    const TournamentRules& rules = config.rules;
    return check_by_playing(
        with_values(contestant.entrant.engine, rules.format->values_in_trial(std::nullopt)),
        {rules.rules,
         openings.at(0),
         {{contestant.time}},
         {{rules.move_timeout}},
         rules.margin,
         rules.pass},
        &cancellation);
}

} // namespace

EngineCheck check_by_playing(const EngineSpec& spec, const GameTerms& terms,
                             const Cancellation* cancellation) {
    CheckRun run(spec, terms, cancellation);
    EngineCheck check = run.run();
    if (check.is_ready() || spec.protocol != "gtp" || spec.dialect.base || !run.may_be_dialect()) {
        return check;
    }
    // Only `hexgui` changes how a board is set up, and only the others how a game goes.
    for (const char* dialect : check.games.empty()
                                   ? std::vector{"hexgui"}
                                   : std::vector{"openspiel", "morat", "minizero"}) {
        EngineSpec amended = spec;
        amended.dialect.base = dialect;
        if (CheckRun(amended, terms, cancellation).run().is_ready()) {
            check.mend = fmt::format(R"(set "dialect": "{}", with which it played well)", dialect);
            break;
        }
    }
    return check;
}

std::vector<EngineCheck> check_entrants(TournamentConfig config, const OpeningBook& openings,
                                        const NoticeSink& notify, const StopRequest& stop_request) {
    for (const PlayerConfig& player : config.players) {
        if (!player.entrant.has_process()) {
            config.rules.anchors.erase(player.entrant.engine.name);
        }
    }
    std::erase_if(config.players,
                  [](const PlayerConfig& player) { return !player.entrant.has_process(); });
    config.on_failure = OnFailure::wait; // so that a missing program is a finding like any other
    TournamentState state;
    const Enrolment enrolment = prepare_entrants(config, state, {}, notify, stop_request);

    std::vector<EngineCheck> checks(config.players.size());
    std::mutex notices;
    int done = 0;
    in_parallel(checks.size(), config.concurrency, stop_request,
                [&](std::size_t index, const Cancellation& cancellation) {
                    const EngineCheck& check = checks[index] = check_entrant(
                        static_cast<PlayerId>(index), config, enrolment, openings, cancellation);
                    const std::scoped_lock lock(notices);
                    notify(fmt::format("Checked {} of {}: {} is {}ready.", ++done, checks.size(),
                                       in_quotes(check.name), check.is_ready() ? "" : "not "));
                });
    return checks;
}

} // namespace hexarena
