#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <unistd.h>

#include "lib/base/os/descriptor.hpp"
#include "lib/base/os/file.hpp"
#include "lib/search/sparring/gtp_engine.hpp"

namespace hexarena {

/// Answers commands from standard input on standard output, until `quit` or the end of the input.
inline void serve_gtp(GtpEngine& engine) {
    const std::filesystem::path output_name = "standard output";
    gtp::CommandReader reader;
    std::array<char, 16384> block{};
    std::string replies;
    for (bool at_end = false; !at_end && !engine.has_quit();) {
        const std::size_t count = read_some(STDIN_FILENO, block, "cannot read standard input");
        at_end = count == 0;
        // The last line may lack its line break.
        reader.feed(at_end ? "\n" : std::string_view(block.data(), count));
        for (auto command = reader.next(); command && !engine.has_quit(); command = reader.next()) {
            engine.answer(*command, replies);
        }
        // Pipelined commands share one write, and so wake the controller once.
        write_all(STDOUT_FILENO, replies, output_name);
        replies.clear();
    }
}

} // namespace hexarena
