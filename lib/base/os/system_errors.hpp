#pragma once

// Failures that a caller may want to tell apart, as Python's `OSError` does.

#include <string>

#include "lib/base/core/error.hpp"

namespace hexarena {

/// A system call failed.
class SystemError : public Error {
public:
    SystemError(const std::string& message, int number) : Error(message), number_(number) {}

    /// Its `errno`.
    int number() const { return number_; }

private:
    int number_;
};

/// A file that the user named does not exist.
class MissingFile : public UsageError {
public:
    using UsageError::UsageError;
};

} // namespace hexarena
