#pragma once

// Private to lib/config: a parsed JSON file, with the places that nlohmann/json does not keep.

#include <map>

#include <nlohmann/json.hpp>

#include "lib/config/config_node.hpp"

namespace hexarena {

struct ConfigNode::Document {
    Document(std::string source, std::string name);

    [[noreturn]] void fail(std::size_t offset, const std::string& message,
                           const std::string& code) const;

    std::string text;
    std::string file;
    nlohmann::json root;
    std::map<std::string, std::size_t> offsets; ///< Of each key and list item, by JSON pointer.
};

} // namespace hexarena
