#pragma once

// JSON of any length as a stream of its objects.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "formats/text/stream.hpp"
#include "lib/base/messages/diagnostic.hpp"

namespace hexarena {

/// The members of an object that are neither lists nor objects.
struct FlatObject {
    std::int64_t line = 0;
    std::size_t depth = 0; ///< How many objects are around it.
    std::vector<std::string> keys;
    std::vector<std::string> values;
};

/// Whether a line outside any value that begins so is a comment, or the fence of Markdown.
constexpr bool is_json_remark(char start) {
    return start == '/' || start == '#' || start == '`';
}

/// Passes on each object when it ends, and so an inner one first. After a fault, it goes on with
/// the next line that begins an object.
void read_flat_objects(TextStream& text, const std::function<void(const FlatObject&)>& take,
                       const DiagnosticSink& reject);

} // namespace hexarena
