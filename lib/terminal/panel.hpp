#pragma once

#include <string>
#include <string_view>

#include "lib/terminal/terminal.hpp"

namespace hexarena {

/// Several lines at the bottom of an interactive terminal, redrawn in place and erased at the end.
class Panel {
public:
    explicit Panel(Stream stream) : stream_(stream) {}
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel() { show(""); }

    /// Replaces the panel with `lines`, which are cut to the terminal's size. `above` is written
    /// before it, to stay. Both must be printable, and each line must end in a line break.
    void show(std::string_view lines, std::string_view above = "");

private:
    Stream stream_;
    std::string shown_;
    int height_ = 0;
};

} // namespace hexarena
