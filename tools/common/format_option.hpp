#pragma once

#include <CLI/CLI.hpp>

#include "formats/table/output_format.hpp"

namespace hexarena {

/// Adds `--format text|json`. `format` must outlive the parsing, and keeps its value by default.
void add_format_option(CLI::App& command, OutputFormat& format);

/// The same with `csv` and `markdown`, for a command whose result is a table.
void add_table_format_option(CLI::App& command, OutputFormat& format);

} // namespace hexarena
