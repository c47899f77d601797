#pragma once

// Each file of this folder adds its part to `hexarena._core`, which `hexarena/_core.pyi` describes.
// That module is private: the files in `hexarena/` give it its names, defaults and docstrings.

#include <pybind11/pybind11.h>

namespace hexarena {

namespace py = pybind11;

/// Turns our exceptions into those of `hexarena/errors.py`.
void bind_errors(py::module_& module);

void bind_reading(py::module_& module);
void bind_writing(py::module_& module);
void bind_ratings(py::module_& module);
void bind_boards(py::module_& module);
void bind_play(py::module_& module);
void bind_measure(py::module_& module);

} // namespace hexarena
