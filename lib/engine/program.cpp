
#include "lib/engine/program.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "lib/process/program_file.hpp"
#include "lib/process/spawn.hpp"

namespace hexarena {
namespace {

bool is_interpreter(const std::filesystem::path& program) {
    constexpr std::array<std::string_view, 11> interpreters{
        "bash", "dash", "java", "julia", "lua", "node", "perl", "pypy", "python", "ruby", "sh"};
    std::string name = program.filename();
    name.erase(name.find_last_not_of("0123456789.") + 1);
    return std::ranges::count(interpreters, name) > 0;
}

} // namespace

void locate_program(Launch& launch, const std::filesystem::path& folder) {
    std::string& program = launch.arguments.front();
    if (const auto path = find_program(program, folder)) {
        program = *path;
        return;
    }
    std::error_code unreadable;
    if (exists(folder / program, unreadable)) {
        throw UnrunnableProgram(fmt::format("\"{}\" is not an executable file", program));
    }
    throw UnrunnableProgram(fmt::format("the program \"{}\" was not found {}in {}", program,
                                        program.find('/') == program.npos ? "on the PATH or " : "",
                                        folder.string()));
}

std::vector<std::filesystem::path> program_files(const Launch& launch) {
    const std::vector<std::string>& words = launch.arguments;
    std::vector<std::filesystem::path> files{words.front()};
    auto word = words.begin();
    if (files.front().filename() == "env") {
        word = std::find_if(word + 1, words.end(), [](const std::string& argument) {
            return !argument.starts_with('-') && argument.find('=') == argument.npos;
        });
        const auto program =
            word == words.end() ? std::nullopt : find_program(*word, launch.folder);
        if (!program) {
            return files;
        }
        files.push_back(*program);
    }
    if (is_interpreter(files.back())) {
        // Later arguments may be files too, but an engine may well write to those.
        const auto script = std::find_if(word + 1, words.end(), [&](const std::string& argument) {
            std::error_code unreadable;
            return argument == "-c" || argument == "-m" ||
                   is_regular_file(launch.folder / argument, unreadable);
        });
        if (script != words.end() && !script->starts_with('-')) {
            files.push_back(launch.folder / *script);
        }
    }
    return files;
}

} // namespace hexarena
