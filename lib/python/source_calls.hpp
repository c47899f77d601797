#pragma once

// What the functions that take sources share. Their keywords are the options of the tools, so each
// is declared once, and their diagnostics become remarks, which `hexarena/_calls.py` warns of.

#include <cstdint>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "formats/source/source_reader.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/python/bindings.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"

namespace hexarena {

/// The temporary files that hold games and rows given in memory, each with the number of those that
/// come before it.
using HeldFiles = std::map<std::string, std::int64_t>;

/// A command without options, for the Python function of this name.
ToolCommand command_for(const char* function);

/// Sets the targets of the command's options. Each keyword has a truth value, or a list with a text
/// for each time that its option is given. Raises `TypeError` for a keyword that is no option, and
/// throws `UsageError` for a bad value.
void take_keywords(const ToolCommand& command, const py::dict& keywords);

/// Takes the keywords of a `hexarena._calls.Call`, and gives `options` its sources.
HeldFiles take_call(const ToolCommand& command, py::handle call, SourceOptions& options);

/// What a tool would print on standard error while it reads. It needs no GIL.
class Remarks {
public:
    /// Makes `options` bring their notices here, and throw `Cancelled` on a request to stop.
    Remarks(SourceOptions& options, HeldFiles held, StopRequest stop_request);
    Remarks(const Remarks&) = delete;
    Remarks& operator=(const Remarks&) = delete;

    /// It throws `UsageError` for an error in a held file, since that is a bad argument.
    DiagnosticSink sink();

    /// An empty remark is dropped.
    void add(const std::string& remark);

    /// The remarks since the last call, one a line.
    std::string take();

    /// The same at the end, with the counts of those that were too many.
    std::string finish();

    /// Throws `UsageError` with the remarks, if the sources gave errors and no game at all.
    void require_games(std::int64_t games, const SourceSummary& summary);

private:
    HeldFiles held_;
    std::ostringstream text_;
    DiagnosticPrinter printer_;
};

} // namespace hexarena
