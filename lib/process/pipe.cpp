#include "lib/process/pipe.hpp"

#include <array>
#include <fcntl.h>
#include <unistd.h>

namespace hexarena {

Pipe::Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw_system_error("cannot make a pipe");
    }
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
}

} // namespace hexarena
