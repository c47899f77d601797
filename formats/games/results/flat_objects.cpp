#include "formats/games/results/flat_objects.hpp"

#include <iterator>
#include <optional>
#include <string_view>
#include <utility>

#include <nlohmann/json.hpp>

#include "formats/text/position.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

/// Hands out the bytes of a stream one by one, and counts its lines.
class JsonBytes {
public:
    struct Iterator {
        using iterator_category = std::input_iterator_tag;
        using value_type = char;
        using difference_type = std::ptrdiff_t;
        using pointer = const char*;
        using reference = char;

        JsonBytes* bytes = nullptr; ///< Null for the end.

        char operator*() const { return bytes->front(); }
        Iterator& operator++() {
            bytes->advance();
            return *this;
        }
        bool operator==(const Iterator& other) const { return is_end() == other.is_end(); }
        bool is_end() const {
            return bytes == nullptr || bytes->is_too_long() || bytes->is_at_end() ||
                   bytes->is_cut_short();
        }
    };

    explicit JsonBytes(TextStream& text) : text_(text) {}

    bool is_at_end() {
        constexpr std::size_t lookahead = 16;
        if (window_.size() - used_ < lookahead) {
            text_.skip(std::exchange(used_, 0));
            window_ = text_.peek(lookahead);
        }
        // Python writes these for missing numbers. As empty lists they are valid, and no values.
        for (const auto& [word, list] :
             {std::pair{"NaN", "[ ]"}, {"Infinity", "[      ]"}, {"-Infinity", "[       ]"}}) {
            if (!is_in_string_ && substitute_.empty() && window_.substr(used_).starts_with(word)) {
                substitute_ = list;
            }
        }
        return window_.empty();
    }

    /// These two need a byte, as `is_at_end` has just shown.
    char front() const { return substitute_.empty() ? window_[used_] : substitute_.front(); }
    void advance() {
        const char c = window_[used_++];
        substitute_.remove_prefix(substitute_.empty() ? 0 : 1);
        line_ += c == '\r' || (c == '\n' && last_ != '\r') ? 1 : 0;
        is_in_string_ = !is_line_break(c) && is_in_string_ != (c == '"' && !is_escaped_);
        is_escaped_ = c == '\\' && !is_escaped_;
        last_ = c;
        ++length_;
    }

    std::int64_t line() const { return line_; }
    bool is_at_start_of_line() const { return is_line_break(last_); }

    /// Outside any list, a line that begins an object shows that the open one was truncated.
    void set_in_lone_object(bool is_in) { is_in_lone_object_ = is_in; }
    bool is_cut_short() const {
        return is_in_lone_object_ && is_at_start_of_line() && front() == '{';
    }

    /// The limit on length counts from here.
    void mark_row() { length_ = 0; }
    bool is_too_long() const { return length_ > TextStream::longest_line; }

private:
    TextStream& text_;
    std::string_view window_;
    std::size_t used_ = 0;
    std::size_t length_ = 0;
    std::int64_t line_ = 1;
    char last_ = '\n';
    std::string_view substitute_; ///< Stands for as many of the next bytes.
    bool is_in_string_ = false;
    bool is_escaped_ = false;
    bool is_in_lone_object_ = false;
};

/// Passes on each object as it ends, so that memory does not grow with a list.
class ObjectFlattener final : public nlohmann::json::json_sax_t {
public:
    ObjectFlattener(JsonBytes& bytes, const std::function<void(const FlatObject&)>& take)
        : bytes_(bytes), take_(take) {}

    bool null() override { return add(""); }
    bool boolean(bool value) override { return add(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return add(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(std::to_string(value)); }
    bool number_float(number_float_t value, const string_t&) override {
        return add(nlohmann::json(value).dump());
    }
    bool string(string_t& value) override { return add(std::string(trim(value))); }
    bool binary(binary_t&) override { return false; }

    bool key(string_t& name) override {
        key_ = name;
        return true;
    }

    bool start_object(std::size_t) override {
        open_.push_back({bytes_.line(), open_.size()});
        return start_array(0);
    }

    bool end_object() override {
        take_(open_.back());
        open_.pop_back();
        bytes_.mark_row();
        return end_array();
    }

    bool start_array(std::size_t) override {
        constexpr int deepest = 64;
        key_.reset();
        ++depth_;
        bytes_.set_in_lone_object(depth_ == 1 && !open_.empty());
        return depth_ <= deepest;
    }

    bool end_array() override {
        --depth_;
        bytes_.set_in_lone_object(depth_ == 1 && !open_.empty());
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception&) override {
        return false;
    }

private:
    bool add(std::string value) {
        if (key_) {
            open_.back().keys.push_back(*std::exchange(key_, std::nullopt));
            open_.back().values.push_back(std::move(value));
        }
        return true;
    }

    JsonBytes& bytes_;
    const std::function<void(const FlatObject&)>& take_;
    std::vector<FlatObject> open_;
    std::optional<std::string> key_;
    int depth_ = 0;
};

} // namespace

void read_flat_objects(TextStream& text, const std::function<void(const FlatObject&)>& take,
                       const DiagnosticSink& reject) {
    JsonBytes bytes(text);
    while (!bytes.is_at_end()) {
        if (is_space(bytes.front()) || bytes.front() == ',') {
            bytes.advance();
            continue;
        }
        if (is_json_remark(bytes.front())) {
            while (!bytes.is_at_end() && !is_line_break(bytes.front())) {
                bytes.advance();
            }
            continue;
        }
        bytes.mark_row();
        bytes.set_in_lone_object(false);
        ObjectFlattener flattener(bytes, take);
        const bool begins_well = bytes.front() == '{' || bytes.front() == '[';
        if (begins_well && nlohmann::json::sax_parse(
                               JsonBytes::Iterator{&bytes}, JsonBytes::Iterator{}, &flattener,
                               nlohmann::json::input_format_t::json, false, true)) {
            continue;
        }
        Diagnostic error{
            .code = bytes.is_too_long() ? "too-large" : "bad-row",
            .message = bytes.is_too_long() ? "the row is longer than 1 MiB"
                                           : "this is not valid JSON in UTF-8",
            .position = {bytes.line() - (begins_well && bytes.is_at_start_of_line() ? 1 : 0), 1}};
        while (!bytes.is_at_end() && (bytes.front() != '{' || !bytes.is_at_start_of_line())) {
            bytes.advance();
        }
        error.message += bytes.is_at_end()
                             ? ", and nothing after it is read"
                             : ", and reading goes on at line " + std::to_string(bytes.line());
        reject(error);
    }
}

} // namespace hexarena
