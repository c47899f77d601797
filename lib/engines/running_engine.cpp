#include "lib/engines/running_engine.hpp"

#include "formats/text/unicode.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {

void Transcript::add(std::string_view engine, char direction, std::string_view text) {
    if (Transcript* target = forward_.value_or(this)) {
        target->add_entry(engine, direction, text);
    }
}

void Transcript::add_entry(std::string_view engine, char direction, std::string_view text) {
    constexpr std::size_t longest_entry = 4096;
    constexpr std::size_t longest_text = std::size_t{4} << 20;
    const auto elapsed = std::chrono::steady_clock::now() - start_;
    const std::size_t start_of_entry = text_.size();
    text_ += std::to_string(elapsed / std::chrono::milliseconds(1));
    text_.append(1, ' ').append(engine).append({' ', direction, ' '});
    text_.append(text.substr(0, longest_entry))
        .append(text.size() > longest_entry ? "...\n" : "\n");
    if (listener_) {
        listener_(std::string_view(text_).substr(start_of_entry));
    }
    if (text_.size() > longest_text) {
        text_.replace(0, text_.find('\n', longest_text / 2), "...");
    }
}

void Transcript::restart() {
    start_ = std::chrono::steady_clock::now();
    text_.clear();
}

std::string quote_engine(std::string_view text) {
    constexpr std::size_t longest = 80;
    return printable(in_quotes(text, longest));
}

} // namespace hexarena
