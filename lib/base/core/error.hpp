#pragma once

#include <stdexcept>

namespace hexarena {

/// A failure that ends a command with exit status 1. The message names the place and the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Bad usage or configuration, which ends a command with exit status 2.
class UsageError : public Error {
public:
    using Error::Error;
};

/// A `UsageError` whose message is a whole diagnostic, which starts with its file and line.
class PlacedUsageError : public UsageError {
public:
    using UsageError::UsageError;
};

/// The reader of a pipe has gone, as `head` does. It ends a command as SIGPIPE would, with exit
/// status 141 and no message.
class ClosedPipe : public Error {
public:
    using Error::Error;
};

/// Ends a command with exit status 1 and no further message, because diagnostics have already given
/// the cause.
class AlreadyReported : public Error {
public:
    AlreadyReported() : Error("the sources could not be read") {}
};

} // namespace hexarena
