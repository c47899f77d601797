#include "lib/engines/program.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <system_error>

#include <fmt/format.h>

#include "lib/base/process/program_file.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

/// The system would say only that a file is missing.
bool has_windows_script_line(const std::filesystem::path& program) {
    std::array<char, 256> start{};
    std::ifstream(program).getline(start.data(), start.size());
    const std::string_view line = start.data();
    return line.starts_with("#!") && line.ends_with('\r');
}

bool is_command_file(const std::filesystem::path& word) {
    return word.filename() == "cmd.txt";
}

} // namespace

bool is_agent_file(const std::string& word) {
    return word.ends_with(".py") || is_command_file(word);
}

bool runs_command_file(const EngineSpec& spec) {
    const std::vector<std::string>& words = spec.launch.arguments;
    const std::filesystem::path program = words.front();
    return spec.protocol.starts_with("manchester-") && is_command_file(words.back()) &&
           (words.size() == 1 || program.filename().native().starts_with("python"));
}

void locate_program(Launch& launch, const std::filesystem::path& folder) {
    std::string& program = launch.arguments.front();
    const std::filesystem::path own = launch.folder.empty() ? folder : launch.folder;
    std::error_code unreadable;
    const std::filesystem::path& place = exists(own / program, unreadable) ? own : folder;
    if (const auto path = find_program(program, place)) {
        if (has_windows_script_line(*path)) {
            throw UnrunnableProgram(fmt::format(
                "\"{}\" has Windows line endings, with which a script cannot start", program));
        }
        program = *path;
        return;
    }
    if (exists(place / program, unreadable)) {
        throw UnrunnableProgram(fmt::format("\"{}\" is not an executable file", program));
    }
    throw UnrunnableProgram(fmt::format("the program \"{}\" was not found {}in {}", program,
                                        program.find('/') == program.npos ? "on the PATH or " : "",
                                        own.string()));
}

void locate_engine(EngineSpec& spec, const std::filesystem::path& folder) {
    std::vector<std::string>& command = spec.launch.arguments;
    if ((protocol_of(spec).abilities.is_python || runs_command_file(spec)) &&
        is_agent_file(command.front())) {
        command.insert(command.begin(), "python3");
    }
    locate_program(spec.launch, folder);
}

EngineSpec engine_from_command(const std::vector<std::string>& command, EngineSpec spec) {
    const std::filesystem::path here = std::filesystem::current_path();
    const bool is_one_line = command.size() == 1 && !std::filesystem::exists(command.front()) &&
                             !find_program(command.front(), here);
    spec.launch.arguments = is_one_line ? split_command(command.front()) : command;
    try {
        require_known_protocol(spec);
        locate_engine(spec, here);
    } catch (const UnrunnableProgram& error) {
        throw UsageError(error.what());
    }
    return spec;
}

EngineSpec with_python_seeded(EngineSpec spec) {
    // It defines no name but `__file__`, so that the script finds what it would have found.
    constexpr const char* seed_and_run =
        "import sys; del sys.path[0], sys.argv[0]; import os, random; random.seed({seed}); "
        "__file__ = os.path.abspath(sys.argv[0]); "
        "sys.path.insert(0, os.path.dirname(os.path.realpath(__file__))); del os, random, sys; "
        "exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))";
    std::vector<std::string>& words = spec.launch.arguments;
    if (!protocol_of(spec).abilities.is_python && words.size() > 1 && words[1].ends_with(".py") &&
        std::filesystem::path(words[0]).filename().native().starts_with("python")) {
        words.insert(words.begin() + 1, {"-c", seed_and_run});
    }
    return spec;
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

std::vector<std::filesystem::path> identity_files(const Entrant& entrant) {
    std::vector<std::filesystem::path> files = program_files(entrant.engine.launch);
    files.insert(files.end(), entrant.files.begin(), entrant.files.end());
    return files;
}

} // namespace hexarena
