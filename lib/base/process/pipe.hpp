#pragma once

#include <mutex>
#include <string>
#include <thread>

#include "lib/base/os/deadline.hpp"
#include "lib/base/os/descriptor.hpp"

namespace hexarena {

/// Both ends of a new pipe, which children inherit only when they are handed one.
struct Pipe {
    Pipe();

    Descriptor reader;
    Descriptor writer;
};

/// Drains a pipe at all times, so that its writer never blocks, and keeps the last few kilobytes.
class TailReader {
public:
    static constexpr std::size_t kept = 4096;

    explicit TailReader(Descriptor pipe);
    ~TailReader();

    /// Includes everything that was written before the call.
    std::string tail();

    /// Drops everything that was written before the call.
    void clear();

private:
    void drain();
    bool read_some();

    Descriptor pipe_;
    Cancellation stop_;
    std::mutex mutex_;
    std::string tail_;
    std::jthread thread_;
};

} // namespace hexarena
