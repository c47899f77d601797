#pragma once

#include <string_view>
#include <utility>

namespace hexarena {

/// Owns a file descriptor and closes it.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }
    void close();

private:
    int number_ = -1;
};

/// Fills any standard stream that is closed, so that no file opened later, a database least of all,
/// can take its number and receive our messages. Using such a stream still fails.
void occupy_closed_streams();

/// Closes every descriptor from `first` on. It neither allocates nor locks, so a child of `fork` or
/// `vfork` may call it.
void close_descriptors_from(int first) noexcept;

/// Throws `Error` with "`action`: " and the system's words for the current `errno`.
[[noreturn]] void throw_system_error(std::string_view action);

} // namespace hexarena
