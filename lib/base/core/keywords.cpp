#include "lib/base/core/keywords.hpp"

#include <numeric>

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

/// The restricted Damerau-Levenshtein distance: the number of insertions, deletions, replacements
/// and exchanges of neighbouring letters.
std::size_t edit_distance(const std::string& a, const std::string& b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> old(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replacement = a[i - 1] == b[j - 1] ? 0 : 1;
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + replacement});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::string suggest_near_miss(std::string_view word, const std::vector<std::string>& candidates) {
    const std::string typed = to_lower(word);
    const std::size_t tolerance = std::max<std::size_t>(1, typed.size() / 3);
    const std::string* best = nullptr;
    std::size_t least = tolerance + 1;
    for (const std::string& candidate : candidates) {
        const std::string known = to_lower(candidate);
        std::size_t distance = edit_distance(typed, known);
        const bool long_enough = std::min(typed.size(), known.size()) >= 4;
        if (long_enough && (typed.find(known) != typed.npos || known.find(typed) != known.npos)) {
            distance = std::min(distance, tolerance);
        }
        if (distance < least) {
            least = distance;
            best = &candidate;
        }
    }
    return best != nullptr ? "; did you mean \"" + *best + "\"?" : "";
}

} // namespace hexarena
