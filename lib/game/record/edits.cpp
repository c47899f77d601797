#include "lib/game/record/edits.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"
#include "lib/game/record/date.hpp"
#include "lib/game/record/replay.hpp"

namespace hexarena {
namespace {

/// The seat of the person whom `text` names. `before` is the record with its old names.
Seat winning_seat(const GameRecord& before, const PerSeat<std::string>& players,
                  const std::string& text) {
    if (const std::optional<Seat> seat = seat_named(players, text)) {
        return *seat;
    }
    if (before.result && text == before.players[before.result->winner]) {
        return before.result->winner;
    }
    const auto shown = [&](Seat seat) {
        return players[seat].empty() ? "the unnamed " + std::string(name_of(seat)) + " player"
                                     : in_quotes(players[seat]);
    };
    const std::string key = folded(text);
    const bool is_colour = is_one_of(key.substr(0, key.find('+')), {"b", "w", "black", "white"});
    throw Error(fmt::format(
        "the winner {} {}; write a player's name, first or second", in_quotes(text),
        is_colour ? "is a colour, which a swap can give to either player"
        : key == folded(players[Seat::first])
            ? "is the name of both players"
            : fmt::format("is neither {} nor {}", shown(Seat::first), shown(Seat::second))));
}

/// The result of the game with this winner. It keeps the reason only if the winner stays.
std::optional<Result> result_with_winner(GameRecord record, std::optional<Seat> winner) {
    if (record.winner() != winner ||
        (record.result && record.result->reason == Reason::connection)) {
        record.result = winner ? std::optional(Result{*winner}) : std::nullopt;
    }
    if (record.is_void && !winner) {
        return std::nullopt;
    }
    Findings findings;
    const std::optional<Result> result = validate_record(record, findings);
    if (findings.has(checks::result_mismatch) || result.has_value() != winner.has_value()) {
        record.result.reset();
        const std::optional<Seat> shown = winner_of(validate_record(record, findings));
        throw Error(fmt::format("the winner is given as {}, but the board shows that {}",
                                winner ? fmt::format("the {} player", name_of(*winner)) : "nobody",
                                shown ? fmt::format("the {} player has connected", name_of(*shown))
                                      : "the stones ran out"));
    }
    return result;
}

} // namespace

std::string label_from(std::string_view typed) {
    std::string label = to_valid_utf8(trim(typed));
    std::ranges::replace_if(label, is_space, ' ');
    return label;
}

void RecordEdit::take(std::string_view setting) {
    const std::size_t equals = setting.find('=');
    const std::string word = to_lower(trim(setting.substr(0, equals)));
    if (equals == setting.npos || word.empty()) {
        throw UsageError("--set takes KEY=VALUE, not " + in_quotes(setting));
    }
    const auto* key = std::ranges::find_if(edit_keys, [&](const EditKey& known) {
        return word == known.name || word == known.sgf_name;
    });
    if (key == edit_keys.end()) {
        std::vector<std::string> names(edit_keys.size());
        std::ranges::transform(edit_keys, names.begin(), &EditKey::name);
        throw UsageError(fmt::format("--set: {} is not one of {}{}", in_quotes(word),
                                     fmt::join(names, ", "), suggest_near_miss(word, names)));
    }
    this->*key->text = label_from(setting.substr(equals + 1));
    if (date && !date->empty() && !is_date_list(*date)) {
        throw UsageError("--set: " + in_quotes(*date) +
                         " is not a date; write YYYY, YYYY-MM or YYYY-MM-DD");
    }
}

void RecordEdit::apply(GameRecord& record) const {
    const PerSeat<std::string> players{{first.value_or(record.players[Seat::first]),
                                        second.value_or(record.players[Seat::second])}};
    if (winner) {
        record.result = result_with_winner(
            record,
            winner->empty() ? std::nullopt : std::optional(winning_seat(record, players, *winner)));
        record.is_void = record.is_void && !record.result;
    }
    for (const Seat seat : both_seats) {
        // As with an alias, the new name says who played, whatever the program was.
        if (std::exchange(record.players[seat], players[seat]) != players[seat]) {
            record.origin.programs[seat].clear();
        }
    }
    record.date = date.value_or(record.date);
    record.event = event.value_or(record.event);
    record.round = round.value_or(record.round);
    record.name = name.value_or(record.name);
}

void add_alias(Aliases& aliases, std::string_view text) {
    std::string_view sign;
    for (const std::string_view known : {" = ", " => ", "=>", "=", " -> ", "->"}) {
        sign = sign.empty() && text.find(known) != std::string_view::npos ? known : sign;
    }
    const std::size_t at = text.find(sign);
    const std::string old_name = normal_name(text.substr(0, at));
    std::string new_name = normal_name(to_valid_utf8(text.substr(at + sign.size())));
    if (old_name.empty() || new_name.empty()) {
        throw UsageError("an alias is written OLD=NEW, not " + in_quotes(text));
    }
    if (const auto further = aliases.find(new_name); further != aliases.end()) {
        new_name = further->second;
    }
    if (new_name == old_name) {
        throw UsageError(fmt::format("the alias {} goes in a circle", in_quotes(text)));
    }
    if (const auto [met, is_new] = aliases.emplace(old_name, new_name); met->second != new_name) {
        throw UsageError(fmt::format("{} cannot be an alias of both {} and {}", in_quotes(old_name),
                                     in_quotes(met->second), in_quotes(new_name)));
    }
    for (auto& [name, alias] : aliases) {
        if (alias == old_name) {
            alias = new_name;
        }
    }
}

std::string resolve_alias(const Aliases& aliases, std::string_view name) {
    const std::string spelling = normal_name(name);
    const auto alias = aliases.find(spelling);
    return alias == aliases.end() ? spelling : alias->second;
}

} // namespace hexarena
