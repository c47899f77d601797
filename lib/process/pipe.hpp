#pragma once

#include "lib/os/descriptor.hpp"

namespace hexarena {

/// Both ends of a new pipe, which children inherit only when they are handed one.
struct Pipe {
    Pipe();

    Descriptor reader;
    Descriptor writer;
};

} // namespace hexarena
