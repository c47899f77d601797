#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace hexarena {

/// The commands sent to engines and their output, in order. It is kept in memory, so that writing
/// to disk never uses a player's time.
class Transcript {
public:
    /// Adds "MILLISECONDS ENGINE > TEXT" for a command, with `<` for what the engine wrote.
    void add(std::string_view engine, char direction, std::string_view text);

    /// The text so far. When it exceeds 4 MB, its older half is dropped.
    const std::string& text() const { return text_; }

    /// Empties it, and counts time from now.
    void restart();

    /// Also passes each entry to `listener` as it is added, unless that is empty.
    void copy_to(std::function<void(std::string_view)> listener) {
        listener_ = std::move(listener);
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::string text_;
    std::function<void(std::string_view)> listener_;
};

/// Quotes an engine's text for a message, shortened and without control characters.
std::string quote_engine(std::string_view text);

} // namespace hexarena
