#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lib/messages/diagnostic.hpp"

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
    CheckLevel gravity;
};

/// A piece of a record as it was written, and its offset in the record's text.
struct Token {
    std::string_view text;
    std::size_t offset = 0;
};

/// What is wrong with one record. Places are offsets, so that a sound record costs no counting of
/// lines and columns.
class Findings {
public:
    Findings() = default;
    explicit Findings(bool strict) : strict_(strict) {}

    /// Whether such a finding would be kept, and so is worth looking for.
    bool wants(const Check& check) const { return strict_ || check.gravity != CheckLevel::habit; }

    /// Keeps only the first few of each kind, and counts the rest.
    void add(const Check& check, std::size_t offset, std::string_view message, int move = 0);

    void clear() { found_.clear(); }
    bool empty() const { return found_.empty(); }
    bool has(const Check& check) const;

    /// The code of the first error, or empty.
    std::string_view first_error() const;

    /// In the order of `text`, which begins at `start`. The file and the game are left to fill.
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

} // namespace hexarena
