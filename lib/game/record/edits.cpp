#include "lib/game/record/edits.hpp"

#include <algorithm>
#include <array>
#include <vector>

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

} // namespace hexarena
