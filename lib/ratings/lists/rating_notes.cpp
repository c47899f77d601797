#include "lib/ratings/lists/rating_notes.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>

#include <fmt/format.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/transform.hpp>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

struct LeftOutWords {
    std::string_view name;
    std::string_view phrase;
    std::string_view hint;
};

constexpr std::array<LeftOutWords, 12> left_out_words{{
    {"undecided", "without a result"},
    {"unnamed", "without both names"},
    {"self-play", "of a player against itself"},
    {"repeated", "met twice (and counted once)"},
    {"invalid", "with errors"},
    {"position", "from a set-up position"},
    {"other-game", "not of Hex"},
    {"unselected", "not selected"},
    {"forfeit", "forfeited without a move"},
    {"unplayed", "in which a player never moved", " (--keep-unplayed rates those)"},
    {"outdated", "from before a ruling or a replay"},
    {"tuning", "played with the changing values of a tuning"},
}};

std::string advantage_note(const RatingList& list) {
    if (list.seatless == list.games) {
        return "First-seat advantage: unknown, as the results do not say who opened.";
    }
    const double margin = list.fit.advantage.margin();
    const std::string spelt = Field::fixed(list.fit.advantage.elo, 1).text();
    if (list.fit.advantage_fitted) {
        return std::isnan(margin)
                   ? fmt::format("First-seat advantage: {} Elo.", spelt)
                   : fmt::format("First-seat advantage: {} ± {:.1f} Elo.", spelt, margin);
    }
    return list.options.fit.advantage ? fmt::format("First-seat advantage: fixed at {} Elo.", spelt)
                                      : "First-seat advantage: taken as 0, as these seatings "
                                        "cannot tell it from strength.";
}

std::string seatless_note(const RatingList& list) {
    return list.seatless == 0 || list.seatless == list.games
               ? ""
               : "Rated without a first-seat advantage: " + counted(list.seatless, "game") +
                     " whose seats are unknown.";
}

std::string scope_note(const RatingList& list) {
    const std::string pairs =
        list.pairs > 0 ? " (" + counted(list.pairs, "opening pair") + ')' : "";
    return fmt::format("{}{}, {}. {}", counted(list.games, "game"), pairs,
                       counted(std::ssize(list.names), "player"), advantage_note(list));
}

std::string superiority_note(const RatingList& list) {
    return list.fit.errors == ErrorMethod::none ? ""
                                                : "LOS, the likelihood of superiority, is the "
                                                  "chance of being stronger than the next.";
}

std::string sampling_note(const RatingList& list) {
    if (list.fit.errors != ErrorMethod::sampled) {
        return "";
    }
    return fmt::format("The errors are approximate: partly simulated, with a relative error of "
                       "about {:.1f}% for the least certain, and taking all games as independent.",
                       std::ceil(1000 * list.fit.covariance.sampling_error()) / 10);
}

std::string limits_note(const RatingList& list) {
    if (list.options.fit.prior != 0) {
        return "";
    }
    std::string note;
    for (const auto& [bound, end, rest_never] : {std::tuple(Bound::at_least, "upper", "beat"),
                                                 std::tuple(Bound::at_most, "lower", "lost to")}) {
        std::vector<std::string> names;
        for (std::size_t player = 0; player < list.names.size(); ++player) {
            if (list.fit.ratings[player].bound == bound) {
                names.push_back(list.names[player]);
            }
        }
        if (!names.empty()) {
            note += fmt::format(
                "Without a prior there is no {} limit for {}, as no other player ever {} them. ",
                end, some_of(names), rest_never);
        }
    }
    return note.empty() ? "" : note + "The figures shown add one drawn game across each such gap.";
}

std::string cut_off_note(const RatingList& list) {
    const std::vector<std::string> names =
        list.players | ranges::views::filter(&ListedPlayer::is_cut_off) |
        ranges::views::transform(&ListedPlayer::name) | ranges::to_vector;
    return names.empty() ? ""
                         : fmt::format("Not tied to an anchor by any games, and so rated relative "
                                       "to the mean of their own group: {}.",
                                       some_of(names));
}

std::string groups_note(const RatingList& list) {
    if (list.fit.groups < 2) {
        return "";
    }
    std::vector<int> sizes(list.fit.groups);
    std::vector<std::size_t> best(list.fit.groups);
    for (std::size_t player = 0; player < list.names.size(); ++player) {
        const Rating& rating = list.fit.ratings[player];
        if (sizes[rating.group]++ == 0 || rating.elo > list.fit.ratings[best[rating.group]].elo) {
            best[rating.group] = player;
        }
    }
    std::vector<std::string> groups;
    groups.reserve(sizes.size());
    for (std::size_t group = 0; group < sizes.size(); ++group) {
        groups.push_back(fmt::format("group {} is {} and {}", group + 1, list.names[best[group]],
                                     counted(sizes[group] - 1, "other")));
    }
    return fmt::format("No games connect these {} groups, so their ratings cannot be compared: {}.",
                       groups.size(), some_of(groups, "; "));
}

std::string misfits_note(const RatingList& list) {
    std::vector<std::string> pairings;
    pairings.reserve(list.fit.misfits.size());
    for (const Misfit& misfit : list.fit.misfits) {
        pairings.push_back(fmt::format("{} won {} of {} against {} (expected {:.1f})",
                                       list.names[misfit.player], spell_wins(misfit.wins),
                                       spell_wins(misfit.games), list.names[misfit.opponent],
                                       misfit.expected_wins));
    }
    return pairings.empty() ? "" : "The ratings explain badly: " + some_of(pairings, "; ") + '.';
}

std::string status_note(const RatingList& list, Audience audience) {
    const auto provisional = std::ranges::count_if(list.players, &ListedPlayer::is_provisional);
    const auto inactive = std::ranges::count_if(list.players, &ListedPlayer::is_inactive);
    std::string note;
    if (provisional > 0) {
        note = fmt::format(
            "Provisional ({}): fewer than {} games, or a standard error above {:.0f}{}. ",
            with_commas(provisional), least_established_games,
            largest_established_error(list.options.model),
            hint_for(audience, "; --no-provisional leaves them out"));
    }
    if (inactive > 0) {
        note += fmt::format("Inactive ({}): no game within a year of the last of all{}.",
                            with_commas(inactive),
                            hint_for(audience, "; --no-inactive leaves them out"));
    }
    return list.shows_status() ? std::string(trim(note)) : "";
}

std::string times_note(const RatingList& list) {
    return list.options.model == RatingModel::history ? GameTimes{list.time_source}.note() : "";
}

std::string aliases_note(const RatingList& list, Audience audience) {
    return list.unused_aliases.empty() || audience == Audience::reader
               ? ""
               : "Aliases that matched no rated game: " + some_of(list.unused_aliases) + '.';
}

std::string similar_names_note(const RatingList& list, Audience audience) {
    std::unordered_map<std::string, const std::string*> spellings;
    std::vector<std::string> alike;
    for (const std::string& name : list.names) {
        if (const auto [met, is_new] = spellings.emplace(folded(name), &name); !is_new) {
            alike.push_back(in_quotes(*met->second) + " and " + in_quotes(name));
        }
    }
    return alike.empty() ? ""
                         : fmt::format("Similar names that are rated separately{}: {}.",
                                       hint_for(audience, ", unless --alias joins them"),
                                       some_of(alike, "; "));
}

} // namespace

std::string method_note(const RatingList& list) {
    const FitOptions& options = list.options.fit;
    std::string prior =
        list.fit.prior == 0
            ? "No prior: maximum likelihood."
            : fmt::format("Prior: {:g} virtual draw{} a player{}.", list.fit.prior,
                          list.fit.prior == 1 ? "" : "s",
                          options.prior == 0 ? ", as the likelihood alone has no maximum" : "");
    if (list.options.model == RatingModel::history) {
        const auto [spread, drift, learning] = list.constants;
        prior = fmt::format(
            "Whole-History Rating, as of each player's last game: newcomers differ by "
            "{:.0f} Elo, ratings drift by {:.0f} in a year, and the first 50 games "
            "add {:.0f}. Ratings lean towards the middle of the pool, which predicts games best, "
            "while intervals also allow for a wider pool.",
            spread, drift, learning * std::log(11));
    }
    if (list.fit.errors == ErrorMethod::none) {
        return prior;
    }
    const std::string_view mean = list.fit.groups > 1 ? "each group's mean" : "the mean";
    const std::string_view anchor = options.anchors.size() > 1 ? "the anchors" : "the anchor";
    return fmt::format("Intervals are relative to {}{}. {}",
                       options.anchors.empty() || options.pool_errors ? mean : anchor,
                       list.pairs > 0 ? ", and allow for the pairs" : "", prior);
}

std::string_view name_of(LeftOut why) {
    return left_out_words[static_cast<std::size_t>(why)].name;
}

std::string left_out_note(const std::map<LeftOut, std::int64_t>& left_out, Audience audience) {
    std::string reasons;
    for (const auto& [why, count] : left_out) {
        const LeftOutWords& words = left_out_words[static_cast<std::size_t>(why)];
        reasons += fmt::format("{}{} {}{}", reasons.empty() ? "" : ", ", counted(count, "game"),
                               words.phrase, hint_for(audience, words.hint));
    }
    return reasons.empty() ? "" : "Left out: " + reasons + '.';
}

std::string repeats_note(std::int64_t games, std::int64_t repeats, std::int64_t copies) {
    if (repeats == 0) {
        return "";
    }
    const std::string treatment =
        copies == 0 ? "They all count as evidence."
        : copies >= repeats
            ? "Such copies count once in the ratings and their intervals."
            : fmt::format("{} of them are copies, which count once in the ratings and their "
                          "intervals; the others may be chance, and all count.",
                          with_commas(copies));
    return fmt::format("Warning: {} of {} repeated an earlier one move for move. {}",
                       with_commas(repeats), counted(games, "game"), treatment);
}

std::string model_note(const RatingList& list, Audience audience) {
    const auto because = [&](std::string_view reason, std::string_view hint = "") {
        return fmt::format("Model: {}{}{}.",
                           list.options.model == RatingModel::history
                               ? "history (strengths change)"
                               : "static (one strength for each player)",
                           reason, hint_for(audience, hint));
    };
    switch (list.model_reason) {
    case ModelReason::named:
        break;
    case ModelReason::drift:
        return because("", ", as --drift is given");
    case ModelReason::prior:
        return because("", ", as --prior is given");
    case ModelReason::anchors:
        return because(", as there are several anchors");
    case ModelReason::window:
        return because("", ", as --window is given");
    case ModelReason::undated:
        return because(", as the games lack dates");
    case ModelReason::short_span:
        return because(", as the games span at most a year");
    case ModelReason::engines:
        return because(", as these look like engines' games", "; for people, use --model history");
    case ModelReason::people:
        return because(
            fmt::format(", as these look like people's games and span {:.1f} years", list.years),
            "; for engines, use --model static");
    }
    return "";
}

std::string stray_dates_note(const RatingList& list) {
    return list.stray_dates.empty()
               ? ""
               : "Dates that are ignored as mistakes, being far from all the others: " +
                     some_of(list.stray_dates) + '.';
}

std::string undated_note(const RatingList& list) {
    return list.undated == 0 ? ""
                             : fmt::format("Placed in time by their players' other games: {} "
                                           "without a date.",
                                           counted(list.undated, "game"));
}

std::string unlisted_note(const RatingList& list) {
    const auto unlisted = std::ssize(list.names) - std::ssize(list.players);
    std::vector<std::string> causes;
    if (list.options.least_games > 0) {
        causes.push_back("with fewer than " + counted(list.options.least_games, "game"));
    }
    if (!list.options.lists_provisional) {
        causes.emplace_back("with a provisional rating");
    }
    if (!list.options.lists_inactive) {
        causes.emplace_back("without a game in the last year");
    }
    return unlisted == 0 ? ""
                         : fmt::format("Rated but not listed: {} {}.", counted(unlisted, "player"),
                                       some_of(causes, " or "));
}

std::vector<std::string> caveats_of(const RatingList& list, Audience audience) {
    std::vector<std::string> notes{repeats_note(list.games, list.repeats, list.copies),
                                   limits_note(list),
                                   seatless_note(list),
                                   times_note(list),
                                   stray_dates_note(list),
                                   undated_note(list),
                                   mixture_note(list.mixture, audience),
                                   programs_note(list.names, audience),
                                   sampling_note(list),
                                   groups_note(list),
                                   cut_off_note(list),
                                   misfits_note(list),
                                   aliases_note(list, audience),
                                   similar_names_note(list, audience),
                                   unlisted_note(list),
                                   left_out_note(list.left_out, audience)};
    std::erase(notes, "");
    return notes;
}

std::vector<std::string> rating_notes(const RatingList& list, Audience audience) {
    std::vector<std::string> notes{"No games to rate."};
    if (list.games > 0) {
        notes = {scope_note(list), model_note(list, audience), method_note(list),
                 superiority_note(list), status_note(list, audience)};
    }
    std::erase(notes, "");
    std::ranges::move(caveats_of(list, audience), std::back_inserter(notes));
    return notes;
}

std::string_view remark_on(const ListedPlayer& player) {
    switch (player.rating.bound) {
    case Bound::at_least:
        return player.wins == static_cast<double>(player.games) ? "won every game"
                                                                : "no upper limit";
    case Bound::at_most:
        return player.wins == 0 ? "lost every game" : "no lower limit";
    case Bound::none:
        break;
    }
    if (player.is_anchor) {
        return "anchor";
    }
    return player.is_cut_off ? "not tied to the anchor" : "";
}

std::string_view status_of(const ListedPlayer& player) {
    if (player.is_provisional) {
        return player.is_inactive ? "provisional, inactive" : "provisional";
    }
    return player.is_inactive ? "inactive" : "";
}

std::string spell_wins(double wins) {
    return Field::fixed(wins, wins == std::floor(wins) ? 0 : 1).text();
}

} // namespace hexarena
