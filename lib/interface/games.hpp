#pragma once

// Reading and writing games in every format: `GameRecord`, `parse_games`, `Target`, `read_file`,
// `write_file`.

#include "formats/games/registry.hpp"
#include "formats/games/target.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/os/file.hpp"
#include "lib/game/record/game_record.hpp"
