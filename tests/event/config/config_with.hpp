#pragma once

#include <string>

#include "lib/event/config/config_file.hpp"

namespace hexarena {

inline TournamentConfig config_with(const std::string& settings,
                                    const std::string& engine_keys = "") {
    return parse_config("{" + settings + (settings.empty() ? "" : ",") +
                            "\n\"engines\": [{\"name\": \"a\", \"command\": [\"x\"]},\n" +
                            R"({"name": "b", "command": "y 'z z'")" + engine_keys + "}]}",
                        "t.json");
}

} // namespace hexarena
