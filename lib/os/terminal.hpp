#pragma once

namespace hexarena {

enum class Stream { input = 0, output = 1, error = 2 };

bool is_terminal(Stream stream);

/// Whether the stream is a terminal that can redraw a line, so that progress may be shown.
bool is_interactive(Stream stream);

/// Whether the stream is interactive and `NO_COLOR` is unset or empty.
bool wants_colour(Stream stream);

/// The width in columns, or 80 when unknown.
int terminal_width(Stream stream);

} // namespace hexarena
