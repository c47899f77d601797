#pragma once

// Private to `ConfigNode`: a parsed JSON file, with the positions that nlohmann/json does not keep.

#include <cstddef>
#include <map>
#include <string>

#include <nlohmann/json.hpp>

#include "lib/base/settings/config_node.hpp"

namespace hexarena {

struct ConfigNode::Document {
    /// Parses `source`, the content of the file `name`. Throws `PlacedUsageError`.
    Document(std::string source, std::string name);

    /// Throws a `PlacedUsageError` for the position at this byte offset.
    [[noreturn]] void fail(std::size_t offset, const std::string& message,
                           const std::string& code) const;

    std::string text;
    std::string file;
    nlohmann::json root;
    std::map<std::string, std::size_t> offsets; ///< Of each key and list item, by JSON pointer.
};

} // namespace hexarena
