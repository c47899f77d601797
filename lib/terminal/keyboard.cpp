#include "lib/terminal/keyboard.hpp"

#include <array>
#include <fcntl.h>
#include <poll.h>
#include <string_view>
#include <tuple>
#include <unistd.h>

namespace hexarena {
namespace {

using KeyBindings = std::array<std::string_view, 7>;

Key key_among(const KeyBindings& bindings, int byte) {
    for (std::size_t key = 0; key < bindings.size(); ++key) {
        if (bindings[key].find(static_cast<char>(byte)) != std::string_view::npos) {
            return static_cast<Key>(key);
        }
    }
    return Key::other;
}

void tell_terminal(const Descriptor& terminal, std::string_view control) {
    std::ignore = ::write(terminal.get(), control.data(), control.size());
}

} // namespace

Keyboard::Keyboard() : terminal_(::open("/dev/tty", O_RDWR | O_CLOEXEC)) {
    if (!terminal_ || ::tcgetattr(terminal_.get(), &before_) != 0) {
        throw_system_error("cannot read the keyboard");
    }
    termios raw = before_;
    raw.c_lflag &= ~(ICANON | ECHO | ISIG);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    ::tcsetattr(terminal_.get(), TCSANOW, &raw);
    tell_terminal(terminal_, "\x1b[?1049h");
}

Keyboard::~Keyboard() {
    tell_terminal(terminal_, "\x1b[?1049l");
    ::tcsetattr(terminal_.get(), TCSANOW, &before_);
}

Key Keyboard::read() {
    const int byte = next_byte(-1);
    if (byte == '\x1b') {
        return read_escape_sequence();
    }
    return byte < 0 ? Key::quit
                    : key_among({"hp\b\x7f", "ln \n", "k", "j", "g", "G", "qQ\3\4"}, byte);
}

int Keyboard::next_byte(int milliseconds) {
    pollfd wait{.fd = terminal_.get(), .events = POLLIN};
    unsigned char byte = 0;
    return ::poll(&wait, 1, milliseconds) > 0 && ::read(terminal_.get(), &byte, 1) == 1 ? byte : -1;
}

Key Keyboard::read_escape_sequence() {
    constexpr int patience = 50;
    if (next_byte(patience) < 0) {
        return Key::quit;
    }
    // Either a final letter, as in ESC [ C, or a number and a tilde, as in ESC [ 4 ~.
    const int first = next_byte(patience);
    int last = first;
    while (last >= '0' && last <= '?') {
        last = next_byte(patience);
    }
    return key_among({"D", "C", "A5", "B6", "H17", "F48", ""}, last == '~' ? first : last);
}

} // namespace hexarena
