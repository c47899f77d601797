#include "lib/os/status_line.hpp"

#include <iostream>
#include <string>
#include <utility>

#include "lib/os/terminal.hpp"

namespace hexarena {

StatusLine::StatusLine() : is_wanted_(is_interactive(Stream::error)) {}

bool StatusLine::is_due() const {
    constexpr std::chrono::milliseconds interval{200};
    return is_wanted_ && std::chrono::steady_clock::now() - last_shown_ >= interval;
}

void StatusLine::show(std::string_view text) {
    if (is_wanted_) {
        std::cerr << '\r' + std::string(text.substr(0, terminal_width(Stream::error) - 1)) +
                         "\x1b[K";
        is_shown_ = true;
        last_shown_ = std::chrono::steady_clock::now();
    }
}

void StatusLine::clear() {
    if (std::exchange(is_shown_, false)) {
        std::cerr << "\r\x1b[K";
    }
}

} // namespace hexarena
