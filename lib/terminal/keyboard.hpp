#pragma once

#include <cstdint>
#include <termios.h>

#include "lib/os/descriptor.hpp"

namespace hexarena {

/// What a key asks for. Besides the arrows there are `h j k l`, `g G`, `n p`, space and backspace.
enum class Key : std::uint8_t { left, right, up, down, home, end, quit, other };

/// Takes over the controlling terminal: single keys without echo, on the alternate screen. Ctrl-C
/// is read as `quit`, so that the terminal is always put back.
class Keyboard {
public:
    /// Throws `Error` if there is no terminal.
    Keyboard();
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;
    ~Keyboard();

    /// Waits for a key. A terminal that has gone gives `quit`.
    Key read();

private:
    /// -1 if none comes in time. A negative time waits for ever.
    int next_byte(int milliseconds);
    Key read_escape_sequence();

    Descriptor terminal_;
    termios before_{};
};

} // namespace hexarena
