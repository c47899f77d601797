#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lib/engines/entry/engine_entry.hpp"
#include "lib/game/play/player.hpp"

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

    /// From now on its entries go to `other` instead, or nowhere if that is null.
    void forward_to(Transcript* other) { forward_ = other; }

private:
    void add_entry(std::string_view engine, char direction, std::string_view text);

    std::optional<Transcript*> forward_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::string text_;
    std::function<void(std::string_view)> listener_;
};

/// Quotes an engine's text for a message, shortened and without control characters.
std::string quote_engine(std::string_view text);

/// An engine that writes more than this in answer to one request loses the game.
inline constexpr std::size_t most_reply_megabytes = 4;

/// What a running engine reports about itself. Any part may be empty.
struct EngineIdentity {
    std::string name;
    std::string version;
    std::string dialect;
};

/// An external program as a `Player`, whatever its protocol. It cannot be used after a
/// `PlayerFault`. Destroying it kills the program and all its descendants.
class RunningEngine : public Player {
public:
    /// How long an engine gets to end after it is asked to.
    static constexpr Seconds grace_to_end{1};

    virtual const EngineSpec& spec() const = 0;

    /// Known once `prepare` or `try_out` has returned.
    virtual EngineIdentity identity() const = 0;

    /// Prepares for every board that these rules can lead to, so that an engine that cannot play is
    /// found before any game is scored. Returns a sentence on each limitation that puts it at a
    /// disadvantage. Throws `PlayerFault`.
    virtual std::vector<std::string> try_out(const Rules& rules, const TimeControl& time) = 0;

    /// Sends another set-up, from the first command that differs. It is for between two games, and
    /// only GTP has a set-up. Throws `PlayerFault`.
    virtual void change_setup(const std::vector<std::string>& /*setup*/) {}

    /// The end of what it has written to its standard error.
    virtual std::string error_tail() = 0;

    /// The first line that it wrote outside its protocol and that was ignored, if any.
    virtual std::string stray_text() const = 0;

    /// Leaves what it has written there so far out of later tails.
    virtual void forget_errors() = 0;

    /// Its processor time since the last call that returned any, and its peak memory. Returns
    /// nothing if that call was so recent that measuring would slow the games down.
    virtual std::optional<ResourceUse> take_usage() = 0;

    /// How many processors it kept busy or waited for, over its last answer that took any time.
    virtual double processors_wanted() = 0;

    /// Whether it can play on after a pass. Known once `prepare` or `try_out` has returned.
    virtual bool follows_passes() const = 0;

    /// Asks it to end, without waiting.
    virtual void begin_to_quit() = 0;

    /// Returns whether it ended within `grace`.
    virtual bool await_end(Seconds grace) = 0;

    /// Asks it to end, and returns whether it did within `grace_to_end`.
    bool quit() {
        begin_to_quit();
        return await_end(grace_to_end);
    }
};

} // namespace hexarena
