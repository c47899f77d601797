#pragma once

// Named values, and the marks such as `{path}` that stand for them in settings.

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hexarena {

/// Named values in words, such as {"board", "11x11"}, in the order in which to show them.
using Facts = std::vector<std::pair<std::string, std::string>>;

/// The value of a fact, or an empty text if there is none.
std::string fact_named(std::string_view key, const Facts& facts);

using Replacements = std::map<std::string, std::string>;

/// Each value by its mark, which is its name in braces.
Replacements marks_for(const Facts& values);

/// Each name with its value, as in `c=0.71`.
std::vector<std::string> assignments(const Facts& values);

/// Replaces every key by its text. It works in one pass, so that a folder called `{stem}` stays as
/// it is.
std::string replaced(std::string_view text, const Replacements& replacements);

/// Throws `UsageError` unless a user may give this name to a placeholder.
void validate_placeholder_name(const std::string& name);

} // namespace hexarena
