#pragma once

#include <optional>
#include <string>

#include "lib/os/cancellation.hpp"
#include "lib/os/deadline.hpp"

namespace hexarena {

/// A line from a descriptor, without its end, or nothing if the deadline passed first. Reads no
/// further than the line. Throws `Error` at the end of the input, and `Cancelled`.
std::optional<std::string> read_line(int descriptor, Deadline& deadline,
                                     const Cancellation& cancellation);

} // namespace hexarena
