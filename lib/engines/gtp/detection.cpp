#include "lib/engines/gtp/detection.hpp"

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/engines/running_engine.hpp"

namespace hexarena {
namespace {

bool succeeded(const std::optional<gtp::Reply>& reply) {
    return reply && reply->kind == gtp::Reply::Kind::success;
}

std::string text_of(const std::optional<gtp::Reply>& reply) {
    return succeeded(reply) ? reply->text : "";
}

gtp::Reply ask_for_name(GtpClient& client, Deadline& deadline) {
    try {
        return client.ask("name", deadline);
    } catch (const PlayerFault& fault) {
        throw PlayerFault(fault.reason(), fault.what(), FaultKind::no_greeting);
    }
}

} // namespace

std::pair<EngineGreeting, Dialect> greet_and_detect(GtpClient& client, const EngineSpec& spec) {
    Deadline deadline(spec.start_timeout);
    const gtp::Reply name = ask_for_name(client, deadline);
    EngineGreeting greeting{.name = text_of(name).substr(0, name.text.find('\n'))};
    const auto ask = [&](const std::string& command) {
        return spec.dialect.pipeline == false ? client.ask(command, deadline)
                                              : client.ask_if_known(command, name, deadline);
    };
    greeting.version = text_of(ask("version"));
    // HexGui never asks for the list, so an engine that is written for it may not survive that.
    const auto listed = spec.dialect.base == "hexgui" ? std::nullopt : ask("list_commands");
    const std::string commands = text_of(listed);
    for (const std::string_view command : split_words(commands)) {
        greeting.commands.emplace(command);
    }

    DialectOverride overrides = spec.dialect;
    const bool may_lack_clear_board =
        !succeeded(listed) ||
        (greeting.knows("hexgui-analyze_commands") && !greeting.knows("clear_board"));
    if (!overrides.base && choose_dialect(greeting, overrides).name == "gtp" &&
        may_lack_clear_board && (!listed || !succeeded(ask("clear_board")))) {
        overrides.base = "hexgui";
    }
    return {greeting, choose_dialect(greeting, overrides)};
}

bool names_cells_as_actions(GtpClient& client, const EngineGreeting& greeting,
                            const Dialect& dialect, Seconds limit) {
    Deadline deadline(limit);
    return dialect.name == "openspiel" && greeting.knows("legal_actions") &&
           text_of(client.ask("legal_actions", deadline)).ends_with(')');
}

bool needs_black_first(GtpClient& client, const EngineGreeting& greeting, Seconds limit) {
    if (!greeting.knows("showboard")) {
        return false;
    }
    Deadline deadline(limit);
    const auto picture_after = [&](const std::string& command) -> std::optional<std::string> {
        const bool accepted = succeeded(client.ask(command, deadline));
        const std::string picture = text_of(client.ask("showboard", deadline));
        client.require(std::array<std::string, 1>{"clear_board"}, false, deadline);
        return accepted ? std::optional(picture) : std::nullopt;
    };
    const auto empty = picture_after("clear_board");
    const auto black = picture_after("play b a1");
    const auto white = picture_after("play w a1");
    return black && (!white || (white == black && black != empty));
}

std::optional<std::string> obstacle_to_minizero(GtpClient& client, const EngineGreeting& greeting,
                                                BoardSize size, Seconds limit) {
    Deadline deadline(limit);
    const std::string record =
        greeting.knows("game_string") ? text_of(client.ask("game_string", deadline)) : "";
    const auto value_of = [&](std::string_view mark) {
        const std::size_t at = record.find(mark);
        const std::string rest = at == record.npos ? "" : record.substr(at + mark.size());
        return rest.substr(0, rest.find(']'));
    };
    if (const std::string game = value_of("GM["); !game.empty() && !game.starts_with("hex")) {
        return fmt::format("was built for the game {}, and not for Hex", quote_engine(game));
    }
    // The size in the game's name follows `boardsize`, and only this one is that of its board.
    if (const auto side = parse_number<int>(value_of("SZ[")); side && side != size.rows) {
        return fmt::format("cannot play on {0}: it was started for {1}x{1}, and needs "
                           "env_board_size={2} and a network for that board",
                           to_string(size), *side, size.rows);
    }
    return std::nullopt;
}

bool takes_swap_by_cell(GtpClient& client, Seconds limit) {
    Deadline deadline(limit);
    const bool takes_it = succeeded(client.ask("play b A1", deadline)) &&
                          succeeded(client.ask("play w A1", deadline));
    client.require(std::array<std::string, 1>{"clear_board"}, false, deadline);
    return takes_it;
}

} // namespace hexarena
