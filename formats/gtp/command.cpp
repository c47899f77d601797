#include "formats/gtp/command.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "lib/base/core/ascii.hpp"

namespace hexarena::gtp {

void CommandReader::feed(std::string_view bytes) {
    buffer_.erase(0, std::exchange(start_, 0));
    for (const char byte : bytes) {
        if (byte == '\n') {
            buffer_ += byte;
            line_length_ = 0;
            in_comment_ = false;
            continue;
        }
        in_comment_ = in_comment_ || byte == '#';
        const bool is_control = static_cast<unsigned char>(byte) < ' ' || byte == '\x7f';
        if (!in_comment_ && line_length_ < longest_line && (!is_control || byte == '\t')) {
            buffer_ += byte;
            ++line_length_;
        }
    }
}

std::optional<Command> CommandReader::next() {
    for (std::size_t end = 0; (end = buffer_.find('\n', start_)) != buffer_.npos;) {
        const auto all_words = split_words(std::string_view(buffer_).substr(start_, end - start_));
        start_ = end + 1;
        std::span words(all_words);
        if (words.empty()) {
            continue;
        }
        Command command;
        if (std::ranges::all_of(words.front(), is_digit)) {
            command.id = words.front();
            words = words.subspan(1);
        }
        if (!words.empty()) {
            command.name = words.front();
            command.arguments.assign(words.begin() + 1, words.end());
        }
        return command;
    }
    return std::nullopt;
}

void append_reply(std::string& output, const Command& command, bool success,
                  std::string_view text) {
    output += success ? '=' : '?';
    output += command.id;
    output += ' ';
    for (const char byte : text) {
        if (byte != '\n' || output.back() != '\n') {
            output += byte;
        }
    }
    output += output.back() == '\n' ? "\n" : "\n\n";
}

} // namespace hexarena::gtp
