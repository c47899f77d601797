#include "formats/source/source_summary.hpp"

#include <string_view>

#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {

void SourceSummary::fail_for_lack_of_games() const {
    if (unselected == 0 && errors > 0) {
        throw AlreadyReported();
    }
    throw Error(unselected > 0 ? "no game is selected" : "the sources hold no game");
}

std::string SourceSummary::left_out() const {
    std::string text;
    const auto add = [&](std::int64_t count, std::string_view noun, std::string_view rest) {
        if (count > 0) {
            text.append(text.empty() ? "" : ", ").append(counted(count, noun)).append(rest);
        }
    };
    add(invalid, "invalid game", "");
    add(other_games, "record", " of other games");
    add(positions, "set-up position", "");
    add(unselected, "game", " not selected");
    add(repeated, "repeated record", "");
    add(skipped_files, "file", " without records");
    return text;
}

} // namespace hexarena
