#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "formats/gtp/command.hpp"
#include "lib/search/sparring/bridge.hpp"
#include "lib/search/sparring/free_game.hpp"
#include "lib/search/sparring/sparring_player.hpp"

namespace hexarena {

struct SparringOptions {
    Strength strength;
    std::uint64_t seed = 1;
    bool swap = false; ///< Whether to play with swap, until the controller states the rules.
};

/// Carries out the GTP commands of hex-engine. It does no input or output itself.
class GtpEngine {
public:
    explicit GtpEngine(const SparringOptions& options);

    /// The same commands, apart from `hexarena-assess` and `hexarena-evaluation`, with the moves of
    /// another player. `bridge` must outlive this object.
    explicit GtpEngine(Bridge& bridge);

    /// Carries out a command and appends the reply to `output`.
    void answer(const gtp::Command& command, std::string& output);

    bool has_quit() const { return has_quit_; }

private:
    using Arguments = std::span<const std::string>;

    /// A handler returns the reply's text, or throws `Error` with it.
    struct Handler {
        std::string_view name;
        std::string_view usage;
        std::size_t fewest_arguments;
        std::size_t most_arguments;
        std::string (*run)(GtpEngine&, Arguments);
    };

    static std::span<const Handler> handlers();
    const Handler* find_handler(std::string_view name) const;
    std::string list_commands() const;
    std::string analysis_menu() const;

    std::string start_game(BoardSize size);
    std::string set_rules(Arguments words);
    std::string set_clocks(const TimePlan& plan);
    std::string play(Colour colour, std::string_view word);
    std::string generate_move(Colour colour, bool plays_it);
    std::string assess(Colour colour);

    FreeGame game_;
    SparringPlayer player_;
    PerColour<TimePlan> clocks_;
    bool has_quit_ = false;
    Bridge* bridge_ = nullptr;
};

/// Parses `MAIN PERIOD MOVES`, as `time_settings` takes them. Throws `Error` with the text of the
/// failure reply.
TimePlan time_settings_arguments(std::span<const std::string> words);

} // namespace hexarena
