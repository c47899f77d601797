#pragma once

#include "lib/core/error.hpp"
#include "lib/os/descriptor.hpp"

namespace hexarena {

/// Thrown by a wait whose `Cancellation` was triggered.
class Cancelled : public Error {
public:
    Cancelled() : Error("cancelled") {}
};

/// Lets one thread end the present and future waits of others.
class Cancellation {
public:
    Cancellation();

    void trigger() const;

    /// Readable once triggered.
    int descriptor() const { return event_.get(); }

private:
    Descriptor event_;
};

} // namespace hexarena
