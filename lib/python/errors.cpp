#include <cerrno>
#include <filesystem>

#include "formats/text/unicode.hpp"
#include "lib/base/os/system_errors.hpp"
#include "lib/python/bindings.hpp"
#include "lib/python/conversions.hpp"

namespace hexarena {
namespace {

void raise_as(const char* class_name, const std::exception& cause, int error_number = 0) {
    const py::object type = py::module_::import("hexarena.errors").attr(class_name);
    // A traceback ends up on a terminal, and the message may quote a file's text.
    const py::object error = type(python_text(printable_lines(cause.what())));
    if (error_number != 0) {
        error.attr("errno") = error_number;
    }
    PyErr_SetObject(type.ptr(), error.ptr());
}

void raise_file_error(const std::exception& cause, int error_number) {
    raise_as(error_number == ENOENT ? "MissingFileError" : "FileError", cause, error_number);
}

void translate_exception(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const MissingFile& error) {
        raise_file_error(error, ENOENT);
    } catch (const SystemError& error) {
        raise_file_error(error, error.number());
    } catch (const std::filesystem::filesystem_error& error) {
        raise_file_error(error, error.code().value());
    } catch (const UsageError& error) {
        raise_as("UsageError", error);
    } catch (const Error& error) {
        raise_as("Error", error);
    }
}

} // namespace

void bind_errors(py::module_& /*module*/) {
    py::register_local_exception_translator(translate_exception);
}

} // namespace hexarena
