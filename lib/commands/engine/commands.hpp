#pragma once

#include "lib/search/sparring/gtp_engine.hpp"

namespace hexarena {

/// `hex-engine`: checks the options and calls `serve_gtp`. Returns the exit status. Throws
/// `UsageError` for playouts at a level that has none.
int run_sparring_engine(const SparringOptions& options);

/// Answers commands from standard input on standard output, until `quit` or the end of the input.
void serve_gtp(GtpEngine& engine);
void serve_gtp(const SparringOptions& options);

} // namespace hexarena
