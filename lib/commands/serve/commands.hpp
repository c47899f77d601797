#pragma once

// The commands of hex-tourney that need the web server. They are a module of their own, so that a
// program that uses the others need not link cpp-httplib.

#include <filesystem>
#include <string>

#include "lib/commands/tourney/commands.hpp"

namespace hexarena {

struct ServeOptions {
    std::string address = "127.0.0.1";
    int port = 8080; ///< 0 takes a free one.
    bool show_commands = false;
};

/// `hex-tourney serve`: prints its URL, and serves until it is interrupted.
int serve_tournament(const std::filesystem::path& database, const ServeOptions& options);

/// `hex-tourney run --serve`: serves while `run_from_flags` plays.
int run_and_serve(const RunFlags& flags, RunOptions run, const ServeOptions& options);

} // namespace hexarena
