#pragma once

// The findings about the syntax and the charset of a file. The codes are stable, and
// docs/records.md explains each.

#include "lib/messages/findings.hpp"

namespace hexarena::checks {

inline constexpr Check syntax{"syntax", CheckLevel::fault};
inline constexpr Check truncated{"truncated", CheckLevel::fault};
inline constexpr Check too_large{"too-large", CheckLevel::fault};
inline constexpr Check repaired_syntax{"repaired-syntax", CheckLevel::repair};
inline constexpr Check unescaped_bracket{"unescaped-bracket", CheckLevel::repair};
inline constexpr Check bad_charset{"bad-charset", CheckLevel::repair};
inline constexpr Check old_identifier{"old-identifier", CheckLevel::habit};
inline constexpr Check undeclared_charset{"undeclared-charset", CheckLevel::habit};
inline constexpr Check unescaped_name{"unescaped-name", CheckLevel::habit};

} // namespace hexarena::checks
