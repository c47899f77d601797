#include "lib/python/source_calls.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/python/conversions.hpp"

namespace hexarena {
namespace {

/// The long options of the command, by their keywords.
std::map<std::string, const CLI::Option*> keywords_of(const ToolCommand& command) {
    std::map<std::string, const CLI::Option*> keywords;
    for (const CLI::Option* option : std::as_const(*command.app()).get_options()) {
        for (std::string name : option->get_lnames()) {
            std::ranges::replace(name, '-', '_');
            keywords[name] = option;
        }
    }
    keywords.erase("help");
    return keywords;
}

const CLI::Option& option_for(const ToolCommand& command, const py::handle& key) {
    const std::string keyword = text_from_python(key);
    const auto keywords = keywords_of(command);
    if (const auto found = keywords.find(keyword); found != keywords.end()) {
        return *found->second;
    }
    std::vector<std::string> names;
    names.reserve(keywords.size());
    for (const auto& [name, option] : keywords) {
        names.push_back(name);
    }
    const std::string hint = suggest_near_miss(keyword, names);
    throw py::type_error(
        fmt::format("{}() got an unexpected keyword argument '{}'{}", command.app()->get_name(),
                    printable(keyword),
                    hint.empty() ? fmt::format("; it takes {}", fmt::join(names, ", ")) : hint));
}

} // namespace

ToolCommand command_for(const char* function) {
    return {function, 0, "", ""};
}

void take_keywords(const ToolCommand& command, const py::dict& keywords) {
    std::vector<std::string> words;
    for (const auto& [keyword, value] : keywords) {
        const CLI::Option& option = option_for(command, keyword);
        const std::string name = "--" + option.get_lnames().front();
        const bool is_flag = option.get_expected_min() == 0;
        if (is_flag != py::isinstance<py::bool_>(value)) {
            throw UsageError(
                name + (is_flag ? " takes True or False"
                                : " takes " + option.get_type_name() + ", not True or False"));
        }
        if (!is_flag) {
            for (const py::handle text : value) {
                words.insert(words.end(), {name, text_from_python(text)});
            }
        } else if (value.cast<bool>()) {
            words.push_back(name);
        }
    }
    std::ranges::reverse(words); // CLI11 takes them from the back.
    try {
        command.app()->parse(words);
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
}

HeldFiles take_call(const ToolCommand& command, py::handle call, SourceOptions& options) {
    command.find("SOURCE")->required(false);
    take_keywords(command, call.attr("keywords"));
    for (const py::handle source : call.attr("sources")) {
        options.sources.push_back(text_from_python(source));
    }
    HeldFiles held;
    for (const auto& [file, count] : py::dict(call.attr("held"))) {
        held[text_from_python(file)] = count.cast<std::int64_t>();
    }
    return held;
}

Remarks::Remarks(SourceOptions& options, HeldFiles held, StopRequest stop_request)
    : held_(std::move(held)), printer_(text_, {.fold = !options.all_findings}) {
    options.notify = [this](const std::string& notice) { add(notice); };
    options.checkpoint = [stop = std::move(stop_request)] {
        if (stop() != Interrupts::Request::none) {
            throw Cancelled();
        }
    };
}

DiagnosticSink Remarks::sink() {
    return [this](Diagnostic diagnostic) {
        if (const auto held = held_.find(diagnostic.file); held != held_.end()) {
            if (diagnostic.code == "no-records") {
                throw UsageError("a row needs the keys first, second and winner, and a game its "
                                 "moves within the first 1 MiB");
            }
            // A table's first line is its header.
            const bool is_row = diagnostic.game == 0;
            const std::int64_t number = is_row ? diagnostic.position.line - 1 : diagnostic.game;
            diagnostic.file.clear();
            diagnostic.position = {};
            if (!is_row) {
                diagnostic.game += held->second;
            } else if (number > 0) {
                diagnostic.message.insert(0, fmt::format("row {}: ", held->second + number));
            }
            if (diagnostic.severity == Severity::error && diagnostic.code != "cannot-hold") {
                throw UsageError(to_string(diagnostic).substr(std::size("error:")));
            }
        }
        printer_.print(diagnostic);
    };
}

void Remarks::add(const std::string& remark) {
    if (!remark.empty()) {
        text_ << printable(remark) << '\n';
    }
}

std::string Remarks::take() {
    std::string text = text_.str();
    text_.str("");
    return text;
}

std::string Remarks::finish() {
    printer_.finish();
    return take();
}

void Remarks::require_games(std::int64_t games, const SourceSummary& summary) {
    if (games == 0 && summary.unselected == 0 && summary.errors > 0) {
        throw UsageError(std::string(trim(finish())));
    }
}

} // namespace hexarena
