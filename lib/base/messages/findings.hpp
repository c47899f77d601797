#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/messages/diagnostic.hpp"

namespace hexarena {

/// How serious a kind of finding is, which decides its `Severity`.
enum class CheckLevel : std::uint8_t {
    habit,  ///< A producer's known departure from the specification: an error only when strict.
    oddity, ///< Allowed by the specification, and still worth a warning.
    repair, ///< A fault whose meaning is clear: a warning, or an error when strict.
    fault,  ///< Always an error.
};

/// A kind of finding.
struct Check {
    std::string_view code;
    CheckLevel level;
};

/// A piece of a record as it was written, and its offset in the record's text.
struct Token {
    std::string_view text;
    std::size_t offset = 0;
};

/// The errors and warnings of one record. Their places are kept as offsets, so that lines and
/// columns need not be counted for a valid record.
class Findings {
public:
    Findings() = default;
    explicit Findings(bool strict) : strict_(strict) {}

    /// Whether such a finding would be kept, and so is worth looking for.
    bool wants(const Check& check) const { return strict_ || check.level != CheckLevel::habit; }

    /// Adds a finding. Only the first few of each kind are kept, and the rest are counted.
    void add(const Check& check, std::size_t offset, std::string_view message, int move = 0);

    /// Removes the findings of a kind, except those at the offsets that `stays` accepts.
    void remove(const Check& check, const std::function<bool(std::size_t)>& stays = {});

    void clear() { found_.clear(); }
    bool empty() const { return found_.empty(); }
    bool has(const Check& check) const;

    /// The code of the first error, or empty.
    std::string_view first_error() const;

    /// The findings in the order of `text`, which begins at `start`. The caller fills in the file
    /// and the game.
    std::vector<Diagnostic> diagnostics(std::string_view text, TextPosition start) const;

private:
    struct Finding {
        Check check;
        std::size_t offset;
        std::string message;
        int move;
        std::int64_t repeats;
    };

    Severity severity_of(const Check& check) const;

    bool strict_ = false;
    std::vector<Finding> found_;
};

// The findings about the syntax and the charset of a file. The codes are stable, and
// docs/records.md explains each.
namespace checks {

inline constexpr Check syntax{"syntax", CheckLevel::fault};
inline constexpr Check truncated{"truncated", CheckLevel::fault};
inline constexpr Check too_large{"too-large", CheckLevel::fault};
inline constexpr Check repaired_syntax{"repaired-syntax", CheckLevel::repair};
inline constexpr Check unescaped_bracket{"unescaped-bracket", CheckLevel::repair};
inline constexpr Check bad_charset{"bad-charset", CheckLevel::repair};
inline constexpr Check old_identifier{"old-identifier", CheckLevel::habit};
inline constexpr Check undeclared_charset{"undeclared-charset", CheckLevel::habit};
inline constexpr Check unescaped_name{"unescaped-name", CheckLevel::habit};

} // namespace checks

} // namespace hexarena
