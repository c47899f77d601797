#include "lib/analysis/engine_options.hpp"

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/spawn.hpp"
#include "lib/engines/program.hpp"

namespace hexarena {

EngineSpec engine_spec(const EngineOptions& options) {
    EngineSpec spec{.launch = {split_command(options.command)},
                    .setup = options.setup,
                    .dialect = {.base = options.dialect}};
    spec.name = std::filesystem::path(spec.launch.arguments.front()).filename();
    try {
        locate_program(spec.launch, std::filesystem::current_path());
    } catch (const UnrunnableProgram& error) {
        throw UsageError(fmt::format("--engine: {}", error.what()));
    }
    return spec;
}

std::string describe_engine_failure(const EngineSpec& spec, std::string_view what,
                                    std::string_view error_tail) {
    return printable(fmt::format("{} {}", spec.name, what)) + describe_error_tail(error_tail);
}

} // namespace hexarena
