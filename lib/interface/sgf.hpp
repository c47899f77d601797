#pragma once

// SGF with its variations and comments: `SgfTree`, `read_sgf_games`, `to_sgf_tree`, `to_sgf`,
// `rewrite_sgf`.

#include "formats/games/sgf/reader.hpp"
#include "formats/games/sgf/rewrite.hpp"
#include "formats/games/sgf/writer.hpp"
#include "formats/sgf/escape.hpp"
#include "lib/base/core/error.hpp"
