#pragma once

#include <cstdint>
#include <termios.h>

#include "lib/base/os/descriptor.hpp"

namespace hexarena {

/// The meaning of a key. Besides the arrows, `h j k l`, `g G`, `n p`, space and backspace are
/// bound.
enum class Key : std::uint8_t { left, right, up, down, home, end, quit, other };

/// Reads single keys from the controlling terminal, without echo and on the alternate screen.
/// Ctrl-C is read as `quit`, so that the terminal's settings are always restored.
class Keyboard {
public:
    /// Throws `Error` if there is no terminal.
    Keyboard();
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;
    ~Keyboard();

    /// Waits for a key. Returns `quit` if the terminal has been closed.
    Key read();

private:
    /// Returns -1 if no byte arrives in time. A negative time waits without limit.
    int next_byte(int milliseconds);
    Key read_escape_sequence();

    Descriptor terminal_;
    termios before_{};
};

} // namespace hexarena
