#include "lib/base/core/version.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/python/bindings.hpp"
#include "lib/python/conversions.hpp"

/// The linker sends here each request to destroy a static object of this extension at exit, and
/// none is destroyed. A daemon thread, a reader or an abandoned fit may still be using them then.
extern "C" int __wrap___cxa_atexit(void (* /*destructor*/)(void*), void* /*object*/,
                                   void* /*library*/) {
    return 0;
}

PYBIND11_MODULE(_core, module) {
    using namespace hexarena;
    module.attr("version") = python_text(version());
    module.def("tools_folder", [] { return python_path(own_program().parent_path()); });
    bind_errors(module);
    bind_reading(module);
    bind_writing(module);
    bind_ratings(module);
    bind_boards(module);
    bind_play(module);
    bind_measure(module);
}
