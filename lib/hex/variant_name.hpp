#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lib/hex/rules.hpp"

namespace hexarena {

/// The words for a variant in records and in GTP, such as `beck free-sides stones=40`. Empty for
/// ordinary Hex.
std::string to_string(const Variant& variant);

/// The inverse of `to_string`, in either case and any order. Gives nothing for an unknown word.
std::optional<Variant> parse_variant(std::string_view text);

} // namespace hexarena
