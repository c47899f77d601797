#include "lib/engines/entry/gtp_dialect.hpp"

#include <algorithm>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"

namespace hexarena {
namespace {

struct KnownDialect {
    Dialect dialect;
    std::vector<std::string_view> engine_names;
    std::string_view identifying_command;

    bool fits(const EngineGreeting& greeting) const {
        return greeting.knows(identifying_command) ||
               std::ranges::any_of(engine_names, [&](std::string_view name) {
                   return equals_ignoring_case(name, greeting.name);
               });
    }
};

/// Detection takes the first dialect that fits an engine, or the last one if none does.
std::vector<KnownDialect> known_dialects() {
    return {
        {{.name = "benzene",
          .swap = SwapHabit::sides,
          .clock = ClockStyle::benzene,
          .swap_switch = "param_game allow_swap"},
         {"MoHex", "Wolve"},
         "param_game"},
        {{.name = "katago",
          .grid = CellGrid::doubled,
          .clock = ClockStyle::kata,
          .pass_resigns = true,
          .passes_when_winning = true},
         {"KataGo"},
         ""},
        {{.name = "katahex", .clock = ClockStyle::kata, .pass_resigns = true},
         {"KataHex"},
         "kata-genmove_analyze"},
        {{.name = "hexarena", .swap = SwapHabit::pieces, .clock = ClockStyle::hexarena},
         {},
         "hexarena-rules"},
        {{.name = "morat",
          .swap = SwapHabit::exchange,
          .clock = ClockStyle::morat,
          .white_first = true},
         {"morat-hex"},
         ""},
        {{.name = "openspiel", .swap = SwapHabit::exchange}, {"open_spiel"}, ""},
        {{.name = "minizero",
          .grid = CellGrid::turned,
          .swap = SwapHabit::pieces,
          .swaps_by_cell = true},
         {"minizero"},
         ""},
        // No greeting fits this one. It is recognised by how the engine treats `clear_board`.
        {{.name = "hexgui", .boardsize_clears = true}, {}, ""},
        {{.name = "gtp"}, {}, ""},
    };
}

} // namespace

std::vector<std::string> dialect_names() {
    std::vector<std::string> names;
    for (const KnownDialect& known : known_dialects()) {
        names.push_back(known.dialect.name);
    }
    return names;
}

std::vector<std::string> cell_grid_names() {
    return {"hex", "doubled", "turned"};
}

std::vector<std::string> swap_habit_names() {
    return {"replay", "pieces", "sides", "exchange"};
}

std::vector<std::string> clock_style_names() {
    return {"none", "gtp", "benzene", "kata", "hexarena", "morat"};
}

std::string to_string(const DialectOverride& overrides) {
    std::string text = overrides.base.value_or("");
    const auto add = [&](const char* key, const auto& value,
                         const std::vector<std::string>& names) {
        if (value) {
            text.append(" ").append(key).append("=").append(
                names.at(static_cast<std::size_t>(*value)));
        }
    };
    add("grid", overrides.grid, cell_grid_names());
    add("swap", overrides.swap, swap_habit_names());
    add("clock", overrides.clock, clock_style_names());
    add("pipeline", overrides.pipeline, {"false", "true"});
    return std::string(trim(text));
}

Dialect choose_dialect(const EngineGreeting& greeting, const DialectOverride& overrides) {
    const std::vector<KnownDialect> table = known_dialects();
    const auto found = std::ranges::find_if(table, [&](const KnownDialect& known) {
        return overrides.base ? known.dialect.name == *overrides.base : known.fits(greeting);
    });
    if (found == table.end() && overrides.base) {
        throw UsageError("there is no dialect \"" + *overrides.base + '"' +
                         suggest_near_miss(*overrides.base, dialect_names()));
    }
    Dialect dialect = found == table.end() ? table.back().dialect : found->dialect;
    dialect.grid = overrides.grid.value_or(dialect.grid);
    dialect.swap = overrides.swap.value_or(dialect.swap);
    dialect.clock = overrides.clock.value_or(dialect.clock);
    dialect.pipeline = overrides.pipeline.value_or(dialect.pipeline);
    return dialect;
}

} // namespace hexarena
