#pragma once

// SGF with its variations and comments: `SgfTree`, `read_sgf_games`, `to_sgf_tree`, `to_sgf`,
// `rewrite_sgf`.

#include "formats/games/sgf/reader.hpp"
#include "formats/games/sgf/writer.hpp"
#include "formats/sgf/tree.hpp"
#include "lib/base/core/error.hpp"
