#include "lib/os/line_input.hpp"

#include <array>
#include <unistd.h>

namespace hexarena {

std::optional<std::string> read_line(int descriptor, Deadline& deadline,
                                     const Cancellation& cancellation) {
    std::array<pollfd, 2> watched{
        {{descriptor, POLLIN, 0}, {cancellation.descriptor(), POLLIN, 0}}};
    std::string line;
    while (deadline.wait(watched)) {
        if (watched[1].revents != 0) {
            throw Cancelled();
        }
        char byte = '\n';
        if (::read(descriptor, &byte, 1) != 1 && line.empty()) {
            throw Error("the input has ended");
        }
        if (byte == '\n') {
            return line;
        }
        line += byte;
    }
    return std::nullopt;
}

} // namespace hexarena
