#include "lib/event/config/reference_scale.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/os/deadline.hpp"
#include "lib/event/config/engine_settings.hpp"
#include "lib/event/config/scale_games.hpp"
#include "lib/event/terms/in_process.hpp"

namespace hexarena {
namespace {

class RungPlayer final : public InProcessPlayer {
public:
    RungPlayer(int rung, const Seating& seating)
        : rung_(rung), seed_(seating.seed), cancellation_(seating.cancellation) {}

    void prepare(const Rules& /*rules*/, const TimeControl& /*control*/) override {}

    Choice choose(const Turn& turn) override {
        turn.start_clock();
        const auto start = std::chrono::steady_clock::now();
        // A seed for each move lets an interrupted game go on as it would have.
        Random random(derive_seed(seed_, turn.game.moves().size()));
        const Move move = rung_move(rung_, turn.game, random, [&] {
            if (cancellation_.is_triggered()) {
                throw Cancelled();
            }
        });
        return {move, std::chrono::steady_clock::now() - start};
    }

private:
    int rung_;
    std::uint64_t seed_;
    const Cancellation& cancellation_;
};

/// The lead that gives the higher rung's score. Its error allows for the pairs.
Estimate lead_in(const LinkPairs& link) {
    const auto [lost_both, split, won_both] = link;
    const double pairs = lost_both + split + won_both;
    const double score = (split / 2.0 + won_both) / pairs;
    const double variance = (split / 4.0 + won_both) / pairs - score * score;
    return {elo_per_logit * std::log(score / (1 - score)),
            elo_per_logit * std::sqrt(variance / pairs) / (score * (1 - score))};
}

} // namespace

std::optional<Estimate> rung_rating(BoardSize size, int rung) {
    const auto* const games = std::ranges::find(scale_games, size.columns, &ScaleGames::side);
    if (games == scale_games.end() || size.rows != size.columns) {
        return std::nullopt;
    }
    double elo = 0;
    double error = 0;
    for (int link = 0; link < rung; ++link) {
        const Estimate lead = lead_in(games->links.at(link));
        elo += lead.elo;
        error = std::hypot(error, lead.se);
    }
    return Estimate{std::round(elo), error};
}

PlayerConfig rung_player(int rung, const std::filesystem::path& folder) {
    PlayerConfig player =
        make_player(fmt::format("rung {}", rung), {"rung", std::to_string(rung)}, folder);
    player.time = TimeControl();
    seat_in_process(player, std::make_shared<InProcessProgram>(InProcessProgram{
                                fmt::format("scale {} rung {}", scale_version, rung),
                                [rung](const Seating& seating) {
                                    return std::make_unique<RungPlayer>(rung, seating);
                                }}));
    player.rung = rung;
    return player;
}

NamedAnchors anchors_with_rungs(const TournamentConfig& config) {
    const TournamentRules& rules = config.rules;
    if (!rules.anchors.empty() || !rules.rules.variant.is_ordinary()) {
        return rules.anchors;
    }
    NamedAnchors anchors;
    for (const PlayerConfig& player : config.players) {
        if (const auto rating =
                player.rung ? rung_rating(rules.rules.size, *player.rung) : std::nullopt) {
            // Neighbours share most of their error, so it must not loosen each by itself.
            anchors[player.entrant.engine.name] = {rating->elo};
        }
    }
    return anchors;
}

void make_measurement(TournamentConfig& config, std::optional<int> games) {
    TournamentRules& rules = config.rules;
    const BoardSize size = rules.rules.size;
    if (!rung_rating(size, 0)) {
        std::array<int, scale_games.size()> sides{};
        std::ranges::transform(scale_games, sides.begin(), &ScaleGames::side);
        throw UsageError(fmt::format("the scale has no board {}; its sides are {}", to_string(size),
                                     fmt::join(sides, ", ")));
    }
    rules.name = fmt::format("Hexarena scale {}", scale_version);
    rules.format = placement_format();
    rules.format->games = games.value_or(rules.format->games);
    rules.rules.swap = false;
    config.openings = {.kind = OpeningsConfig::Kind::list};
    for (const Cell cell : scale_openings(size.columns)) {
        config.openings.list.push_back({Move::stone(cell)});
    }
    config.players.resize(1);
    for (int rung = 0; rung <= top_rung; ++rung) {
        PlayerConfig player = rung_player(rung, config.folder);
        validate_player_name(player.entrant.engine.name, config.players);
        config.players.push_back(std::move(player));
    }
}

} // namespace hexarena
