#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace hexarena {

enum class Stream { input = 0, output = 1, error = 2 };

bool is_terminal(Stream stream);

/// Whether the stream is a terminal that can redraw a line, so that progress may be shown.
bool is_interactive(Stream stream);

/// Whether the stream is interactive and `NO_COLOR` is unset or empty.
bool wants_colour(Stream stream);

/// The width in columns, or 80 when unknown.
int terminal_width(Stream stream);

/// The height in lines, or 24 when unknown.
int terminal_height(Stream stream);

/// One line of progress on standard error, redrawn in place and erased at the end. It shows nothing
/// unless standard error is a terminal.
class StatusLine {
public:
    StatusLine();
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;
    ~StatusLine() { clear(); }

    /// Whether it is time to call `show`: 0.2 seconds after the last call, or after construction.
    bool is_due() const;

    /// Replaces the line. `text` must be ASCII, and is cut to the terminal's width.
    void show(std::string_view text);

    /// Erases the line, so that other output can be written.
    void clear();

private:
    bool is_wanted_;
    bool is_shown_ = false;
    std::chrono::steady_clock::time_point last_shown_ = std::chrono::steady_clock::now();
};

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
