#include "lib/game/record/edits.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/date.hpp"

namespace hexarena {
namespace {

constexpr std::array<std::string_view, 6> edit_keys{"event", "date",  "round",
                                                    "name",  "first", "second"};
constexpr std::array<std::string_view, 6> edit_keys_in_sgf{"ev", "dt", "ro", "gn", "pb", "pw"};

} // namespace

void RecordEdit::apply(GameRecord& record) const {
    const std::array fields{&record.event,
                            &record.date,
                            &record.round,
                            &record.name,
                            &record.players[Seat::first],
                            &record.players[Seat::second]};
    *fields.at(enumerator_named<std::size_t>(key, edit_keys).value()) = text;
}

RecordEdit parse_record_edit(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == text.npos) {
        throw UsageError("--set takes KEY=VALUE, not " + in_quotes(text));
    }
    const std::string key = to_lower(trim(text.substr(0, equals)));
    auto index = enumerator_named<std::size_t>(key, edit_keys);
    index = index ? index : enumerator_named<std::size_t>(key, edit_keys_in_sgf);
    if (!index) {
        throw UsageError("--set: " + in_quotes(key) +
                         " is not event, date, round, name, first or second" +
                         suggest_near_miss(key, {edit_keys.begin(), edit_keys.end()}));
    }
    RecordEdit edit{std::string(edit_keys[*index]), to_valid_utf8(trim(text.substr(equals + 1)))};
    std::ranges::replace_if(edit.text, is_space, ' ');
    if (edit.key == "date" && !edit.text.empty() && !is_date_list(edit.text)) {
        throw UsageError("--set: " + in_quotes(edit.text) +
                         " is not a date; write YYYY, YYYY-MM or YYYY-MM-DD");
    }
    return edit;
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
