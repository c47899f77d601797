#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hexarena {

/// Whether `text` is a real date as YYYY, YYYY-MM or YYYY-MM-DD.
bool is_iso_date(std::string_view text);

/// Whether `text` is a value of SGF's `DT`: such dates with commas between them, where a later one
/// may leave out the year, or the year and month, of the one before.
bool is_date_list(std::string_view text);

/// The first day, month or year that a record's date names, in ISO form. Also understands
/// `2009/5/12`, `2009.05.??` and a time after the day. Nothing unless the year comes first.
std::optional<std::string> first_date(std::string_view text);

} // namespace hexarena
