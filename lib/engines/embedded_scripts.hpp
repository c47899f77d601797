#pragma once

// The Python and JavaScript files below this folder. They are compiled in, so that they need no
// installed path and are at hand on a cluster's nodes and in a sandbox.

#include <map>
#include <string_view>

namespace hexarena {

/// Each file's text, by its path from this folder.
const std::map<std::string_view, std::string_view>& embedded_scripts();

inline std::string_view embedded_script(std::string_view path) {
    return embedded_scripts().at(path);
}

} // namespace hexarena
