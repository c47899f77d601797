#pragma once

#include <ostream>
#include <streambuf>
#include <string>
#include <string_view>

namespace hexarena {

/// Stands behind `std::cout` while it lives. A write that fails throws `Error` with the cause, so
/// that no command works on for a closed pipe or a full disk. On a terminal, control characters are
/// spelt out whatever the format, since formats such as SGF and CSV have no escape for them.
class StandardOutput final : public std::streambuf {
public:
    StandardOutput();
    StandardOutput(const StandardOutput&) = delete;
    StandardOutput& operator=(const StandardOutput&) = delete;
    ~StandardOutput() override;

    /// Writes text as it is, even to a terminal.
    void write_verbatim(std::string_view text);

    /// Writes what is pending, and throws if any write has failed.
    void finish();

private:
    std::streamsize xsputn(const char* text, std::streamsize count) override;
    int_type overflow(int_type character) override;
    int sync() override;

    bool is_terminal_;
    std::string pending_;
    std::string failure_;
    std::streambuf* previous_;
    /// What `std::cerr` flushes to keep its lines in order. Unlike `std::cout`, it never throws.
    std::ostream quiet_{this};
};

/// Writes text whose control sequences, such as colours, are our own and must take effect. Any
/// user's text in it has been made `printable`.
void write_drawing(std::ostream& out, std::string_view text);

} // namespace hexarena
