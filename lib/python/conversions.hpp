#pragma once

// Values between Python and C++. Every function here needs the GIL.

#include <filesystem>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "lib/python/bindings.hpp"

namespace hexarena {

struct GameRecord;
struct Table;

/// Invalid UTF-8, for which pybind11's own conversion would throw, becomes U+FFFD.
py::str python_text(std::string_view text);

/// The `str` by which Python opens this file, whatever bytes its name has.
py::str python_path(const std::filesystem::path& path);

/// The bytes of a `str`, `bytes` or path. Raises `TypeError` for anything else.
std::string text_from_python(py::handle value);

py::object to_python(const nlohmann::ordered_json& value);

/// A `hexarena.results.Table`, which draws itself as text and in a notebook.
py::object python_table(const Table& table);

/// A `hexarena.Game`.
py::object python_game(const GameRecord& record);

/// Takes `None`, truth values, numbers, texts and paths, mappings whose keys are texts, lists and
/// tuples, and NumPy's scalars and arrays. Throws `UsageError` for anything else, for a number that
/// is not finite or exceeds 64 bits, and for more than 64 levels. The message names the key, within
/// `place` if that is given.
nlohmann::ordered_json json_from_python(py::handle value, const std::string& place = "");

/// Issues a `hexarena.Warning`, on behalf of the first caller outside the package. Throws if the
/// user has turned warnings into exceptions.
void warn_in_python(std::string_view message);

} // namespace hexarena
