#pragma once

#include <string>
#include <string_view>

#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// A new text for one part of a game's information.
struct RecordEdit {
    std::string key; ///< `event`, `date`, `round`, `name`, `first` or `second`.
    std::string text;

    void apply(GameRecord& record) const;
};

/// Parses `KEY=VALUE`, where an empty value removes the part. SGF's names, such as `EV`, are keys
/// too. Throws `UsageError` for another key and for a date that does not exist.
RecordEdit parse_record_edit(std::string_view text);

} // namespace hexarena
