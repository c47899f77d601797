#include "lib/os/descriptor.hpp"

#include <cerrno>
#include <system_error>
#include <unistd.h>

#include "lib/core/error.hpp"

namespace hexarena {

void Descriptor::close() {
    if (number_ >= 0) {
        ::close(std::exchange(number_, -1));
    }
}

void throw_system_error(std::string_view action) {
    const std::string cause = std::generic_category().message(errno);
    throw Error(std::string(action) + ": " + cause);
}

} // namespace hexarena
