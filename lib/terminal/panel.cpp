#include "lib/terminal/panel.hpp"

#include <iostream>

#include <fmt/format.h>

namespace hexarena {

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
