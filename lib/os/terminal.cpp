#include "lib/os/terminal.hpp"

#include <cstdlib>
#include <string_view>
#include <sys/ioctl.h>
#include <unistd.h>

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

} // namespace hexarena
