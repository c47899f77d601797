#include "tools/common/terminal.hpp"

#include <cstdlib>
#include <iostream>
#include <sys/ioctl.h>
#include <unistd.h>
#include <utility>

#include <fmt/format.h>

namespace hexarena {

bool is_terminal(Stream stream) {
    return ::isatty(static_cast<int>(stream)) == 1;
}

bool is_interactive(Stream stream) {
    const char* kind = std::getenv("TERM");
    return is_terminal(stream) && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool wants_colour(Stream stream) {
    const char* refusal = std::getenv("NO_COLOR");
    return is_interactive(stream) && (refusal == nullptr || *refusal == '\0');
}

int terminal_width(Stream stream) {
    winsize window{};
    const bool known = ::ioctl(static_cast<int>(stream), TIOCGWINSZ, &window) == 0;
    return known && window.ws_col > 0 ? window.ws_col : 80;
}

int terminal_height(Stream stream) {
    winsize window{};
    const bool known = ::ioctl(static_cast<int>(stream), TIOCGWINSZ, &window) == 0;
    return known && window.ws_row > 0 ? window.ws_row : 24;
}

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

void Panel::show(std::string_view lines, std::string_view above) {
    if (lines == shown_ && above.empty()) {
        return;
    }
    shown_ = lines;
    std::string text = height_ > 0 ? fmt::format("\r\x1b[{}A", height_) : "";
    if (!above.empty()) {
        text.append("\x1b[J").append(above);
    }
    // Wrapping is turned off, so that each line takes one row however long it is. A row is erased
    // only as it is rewritten, so that nothing flickers.
    text += "\x1b[?7l";
    const int room = terminal_height(stream_) - 1;
    for (height_ = 0; !lines.empty() && height_ < room; ++height_) {
        const std::size_t end = lines.find('\n');
        text.append("\x1b[K").append(lines.substr(0, end + 1));
        lines.remove_prefix(end + 1);
    }
    (stream_ == Stream::output ? std::cout : std::cerr) << text + "\x1b[?7h\x1b[J" << std::flush;
}

} // namespace hexarena
