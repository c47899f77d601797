#include "lib/os/cancellation.hpp"

#include <sys/eventfd.h>

namespace hexarena {

Cancellation::Cancellation() : event_(::eventfd(0, EFD_CLOEXEC)) {
    if (!event_) {
        throw_system_error("cannot make an event descriptor");
    }
}

void Cancellation::trigger() const {
    ::eventfd_write(event_.get(), 1);
}

} // namespace hexarena
