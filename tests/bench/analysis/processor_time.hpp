#pragma once

#include <sys/resource.h>

namespace hexarena::test {

/// The processor time of all the child processes that have ended so far.
inline double childrens_seconds() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

} // namespace hexarena::test
