#include "lib/python/conversions.hpp"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/games/json/json_game.hpp"
#include "formats/table/table.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {
namespace {

using PythonJson = nlohmann::ordered_json;

template <typename Type>
Type owned(PyObject* result) {
    if (result == nullptr) {
        throw py::error_already_set();
    }
    return py::reinterpret_steal<Type>(result);
}

[[noreturn]] void refuse_value(const std::string& place, std::string_view why) {
    throw UsageError(fmt::format("{}{}{}", place, place.empty() ? "" : ": ", why));
}

PythonJson json_of_integer(py::handle value, const std::string& place) {
    try {
        return value < py::int_(0) ? PythonJson(value.cast<std::int64_t>())
                                   : PythonJson(value.cast<std::uint64_t>());
    } catch (const py::cast_error&) {
        refuse_value(place, "the number is too large");
    }
}

PythonJson json_of_value(py::handle value, const std::string& place, int depth);

PythonJson json_of_mapping(py::handle mapping, const std::string& place, int depth) {
    PythonJson object = PythonJson::object();
    for (const auto& [key, item] : py::dict(py::reinterpret_borrow<py::object>(mapping))) {
        if (!py::isinstance<py::str>(key)) {
            refuse_value(place, "the key " + text_from_python(py::repr(key)) + " is not a str");
        }
        const std::string name = text_from_python(key);
        object[name] = json_of_value(item, place.empty() ? name : place + '.' + name, depth + 1);
    }
    return object;
}

PythonJson json_of_value(py::handle value, const std::string& place, int depth) {
    constexpr int deepest = 64;
    if (depth > deepest) {
        refuse_value(place.substr(0, place.find_first_of(".[")), "the value is nested too deeply");
    }
    if (value.is_none()) {
        return nullptr;
    }
    if (py::isinstance<py::bool_>(value)) {
        return value.cast<bool>();
    }
    if (py::isinstance<py::int_>(value)) {
        return json_of_integer(value, place);
    }
    if (py::isinstance<py::float_>(value)) {
        if (!std::isfinite(value.cast<double>())) {
            refuse_value(place, "the number is not finite");
        }
        return value.cast<double>();
    }
    if (py::isinstance<py::str>(value) || py::hasattr(value, "__fspath__")) {
        return text_from_python(value);
    }
    if (py::isinstance<py::list>(value) || py::isinstance<py::tuple>(value)) {
        PythonJson array = PythonJson::array();
        for (const py::handle item : value) {
            array.push_back(
                json_of_value(item, fmt::format("{}[{}]", place, array.size()), depth + 1));
        }
        return array;
    }
    if (py::hasattr(value, "keys")) {
        return json_of_mapping(value, place, depth);
    }
    if (py::hasattr(value, "tolist")) {
        return json_of_value(value.attr("tolist")(), place, depth + 1);
    }
    refuse_value(place, fmt::format("a value of type {} cannot be used here",
                                    Py_TYPE(value.ptr())->tp_name));
}

} // namespace

py::str python_text(std::string_view text) {
    const auto size = static_cast<Py_ssize_t>(text.size());
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is given.
    return owned<py::str>(PyUnicode_DecodeUTF8(text.data(), size, "replace"));
}

py::str python_path(const std::filesystem::path& path) {
    return owned<py::str>(PyUnicode_DecodeFSDefault(path.c_str()));
}

std::string text_from_python(py::handle value) {
    const auto text = owned<py::object>(PyOS_FSPath(value.ptr()));
    if (py::isinstance<py::bytes>(text)) {
        return py::bytes(text);
    }
    return owned<py::bytes>(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape"));
}

py::object to_python(const nlohmann::ordered_json& value) {
    using Type = PythonJson::value_t;
    switch (value.type()) {
    case Type::boolean:
        return py::bool_(value.get<bool>());
    case Type::number_integer:
        return py::int_(value.get<std::int64_t>());
    case Type::number_unsigned:
        return py::int_(value.get<std::uint64_t>());
    case Type::number_float:
        return py::float_(value.get<double>());
    case Type::string:
        return python_text(value.get_ref<const std::string&>());
    case Type::array: {
        py::list list;
        for (const PythonJson& item : value) {
            list.append(to_python(item));
        }
        return list;
    }
    case Type::object: {
        py::dict dict;
        for (const auto& [key, item] : value.items()) {
            dict[python_text(key)] = to_python(item);
        }
        return dict;
    }
    default:
        return py::none();
    }
}

py::object python_table(const Table& table) {
    py::list rows;
    for (const std::vector<Field>& fields : table.rows) {
        py::list row;
        for (const Field& field : fields) {
            row.append(python_text(printable(field.text())));
        }
        rows.append(row);
    }
    py::list has_figures;
    for (std::size_t column = 0; column < table.headings.size(); ++column) {
        has_figures.append(table.has_figures(column));
    }
    return py::module_::import("hexarena.results")
        .attr("Table")(python_text(to_text(table)), to_python(table.headings), has_figures, rows,
                       to_python(table.notes));
}

py::object python_game(const GameRecord& record) {
    return py::module_::import("hexarena.games")
        .attr("game_of")(python_text(to_json_line(record, {.metadata = true})));
}

nlohmann::ordered_json json_from_python(py::handle value, const std::string& place) {
    return json_of_value(value, place, 0);
}

void warn_in_python(std::string_view message) {
    py::module_::import("hexarena.errors").attr("warn")(python_text(printable_lines(message)));
}

} // namespace hexarena
