#pragma once

// Files, folders, archives and tournament databases as one stream of games: `SourceOptions`,
// `SourceReader`.

#include "formats/source/source_reader.hpp"
