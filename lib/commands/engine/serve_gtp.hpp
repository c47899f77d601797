#pragma once

#include "lib/sparring/gtp_engine.hpp"

namespace hexarena {

/// Answers commands from standard input on standard output, until `quit` or the end of the input.
void serve_gtp(const SparringOptions& options);

} // namespace hexarena
