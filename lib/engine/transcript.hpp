#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace hexarena {

/// What was said to and by engines, in order, kept in memory so that no disk work is on a clock.
class Transcript {
public:
    /// Adds "MILLISECONDS ENGINE > TEXT" for a command, with `<` for what the engine wrote.
    void add(std::string_view engine, char direction, std::string_view text);

    /// Beyond some megabytes, the start is cut.
    const std::string& text() const { return text_; }

    /// Empties it, and counts time from now.
    void restart();

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::string text_;
};

} // namespace hexarena
