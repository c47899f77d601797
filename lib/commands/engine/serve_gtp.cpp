#include "lib/commands/engine/serve_gtp.hpp"

#include <array>
#include <cerrno>
#include <unistd.h>

#include "lib/os/descriptor.hpp"
#include "lib/os/file.hpp"

namespace hexarena {

void serve_gtp(const SparringOptions& options) {
    const std::filesystem::path output_name = "standard output";
    GtpEngine engine(options);
    gtp::CommandReader reader;
    std::array<char, 16384> block{};
    std::string replies;
    for (bool at_end = false; !at_end && !engine.has_quit();) {
        const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
        if (count < 0 && errno == EINTR) {
            continue;
        }
        if (count < 0) {
            throw_system_error("cannot read standard input");
        }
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
