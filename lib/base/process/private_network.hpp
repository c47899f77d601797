#pragma once

#include <string>

#include "lib/base/core/error.hpp"
#include "lib/base/os/descriptor.hpp"

namespace hexarena {

/// This machine does not let us make a network namespace.
class NoPrivateNetwork : public Error {
public:
    using Error::Error;
};

/// Listens on a TCP port of 127.0.0.1. On failure the descriptor is empty, and `errno` says why. A
/// child of `fork` may call it.
Descriptor listen_on_loopback(int port) noexcept;

/// A network namespace with nothing but a loopback, in which any number of programs can each have
/// the same port. It is prepared in advance, so that a fork of a threaded program may enter it.
class PrivateNetwork {
public:
    explicit PrivateNetwork(int port);

    /// Moves this process, which must have one thread, into the network, and listens there. It
    /// fails as `listen_on_loopback` does.
    Descriptor enter() const noexcept;

private:
    int port_;
    std::string user_map_;
    std::string group_map_;
};

} // namespace hexarena
