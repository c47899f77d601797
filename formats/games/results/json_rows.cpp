// Results as JSON objects, whose keys are a table's headings. The objects may be lines, or lie in a
// list at any depth of a document.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/games/parsed_game.hpp"
#include "formats/games/registry.hpp"
#include "formats/games/results/columns.hpp"
#include "formats/games/results/table_rows.hpp"
#include "formats/text/position.hpp"
#include "formats/text/stream.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr std::size_t json_sample_size = std::size_t{1} << 15;

/// The members of an object that are neither lists nor objects.
struct FlatObject {
    std::int64_t line = 0;
    std::size_t depth = 0; ///< How many objects are around it.
    std::vector<std::string> keys;
    std::vector<std::string> values;
};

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
        if (used_ == window_.size()) {
            text_.skip(std::exchange(used_, 0));
            window_ = text_.peek(1);
        }
        return window_.empty();
    }

    /// These two need a byte, as `is_at_end` has just shown.
    char front() const { return window_[used_]; }
    void advance() {
        const char c = window_[used_++];
        line_ += c == '\r' || (c == '\n' && last_ != '\r') ? 1 : 0;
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

/// After a fault, it goes on with the next line that begins an object.
void read_flat_objects(TextStream& text, const std::function<void(const FlatObject&)>& take,
                       const DiagnosticSink& reject) {
    JsonBytes bytes(text);
    while (!bytes.is_at_end()) {
        if (is_space(bytes.front()) || bytes.front() == ',') {
            bytes.advance();
            continue;
        }
        bytes.mark_row();
        bytes.set_in_lone_object(false);
        ObjectFlattener flattener(bytes, take);
        const bool begins_well = bytes.front() == '{' || bytes.front() == '[';
        if (begins_well &&
            nlohmann::json::sax_parse(JsonBytes::Iterator{&bytes}, JsonBytes::Iterator{},
                                      &flattener, nlohmann::json::input_format_t::json, false)) {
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

enum class MovesKey : std::uint8_t { absent, numbers, moves };

/// What the key `moves` holds in a text.
MovesKey moves_key_in(std::string_view head) {
    constexpr std::string_view key = "\"moves\"";
    const std::string lower = to_lower(head);
    MovesKey found = MovesKey::absent;
    for (std::size_t at = lower.find(key); at != lower.npos; at = lower.find(key, at + 1)) {
        const std::size_t value = lower.find_first_not_of(": \t\r\n", at + key.size());
        if (value != lower.npos && (lower[value] == '[' || lower[value] == '"')) {
            return MovesKey::moves;
        }
        found = value != lower.npos && is_digit(lower[value]) ? MovesKey::numbers : found;
    }
    return found;
}

/// The object of a file's beginning that is most like a row of results.
struct SampleRow {
    ResultColumns columns;
    std::int64_t line = 1;
    std::size_t depth = 0;
};

/// Returns nothing unless the text is JSON with objects that have no moves.
std::optional<SampleRow> find_sample_row(std::string_view head, const TableChoices& choices) {
    const std::string_view start = trim(head);
    const bool is_list = start.starts_with('[') && trim(start.substr(1)).starts_with('{');
    if ((!is_list && !start.starts_with('{')) || moves_key_in(head) == MovesKey::moves) {
        return std::nullopt;
    }
    ByteStream bytes(head);
    TextStream text(bytes);
    std::optional<SampleRow> best;
    std::vector<std::string> keys;
    const auto take = [&](const FlatObject& object) {
        if (object.keys == keys || (best && best->columns.sign == ResultColumns::Sign::all)) {
            return;
        }
        keys = object.keys;
        ResultColumns columns = locate_columns(keys, choices);
        if (!best || columns.sign > best->columns.sign) {
            best = {std::move(columns), object.line, object.depth};
        }
    };
    read_flat_objects(text, take, [](const Diagnostic&) {});
    return best;
}

/// The rows are the objects at `depth`. In a document, others may lie beside them.
void read_json_rows(TextStream& text, std::size_t depth, const ResultsOptions& options,
                    const ResultSink& sink) {
    TableRowReader rows(options, sink, true);
    std::optional<std::vector<std::string>> keys;
    ResultColumns columns;
    const auto take = [&](const FlatObject& object) {
        if (object.depth != depth) {
            return;
        }
        if (keys != object.keys) {
            keys = object.keys;
            columns = locate_columns(object.keys, options.table);
        }
        if (columns.fault.empty()) {
            rows.read(columns, object.values, object.line);
        } else if (columns.sign != ResultColumns::Sign::none) {
            sink.reject({.code = "bad-row",
                         .message = "this object lacks a key that the other results have",
                         .position = {object.line, 1}});
        } else if (depth == 0) {
            sink.report({Severity::warning,
                         "not-a-result",
                         "this object has neither players nor a winner, so it is skipped",
                         "",
                         {object.line, 1}});
        }
    };
    read_flat_objects(text, take, sink.reject);
    rows.finish();
}

bool read_json_results(TextStream& text, const ResultsOptions& options, const ResultSink& sink) {
    const std::string_view head = text.peek(json_sample_size).substr(0, json_sample_size);
    const std::optional<SampleRow> sample = find_sample_row(head, options.table);
    if (!sample || (moves_key_in(head) != MovesKey::numbers && holds_games(text))) {
        return false;
    }
    if (sample->columns.fault.empty()) {
        read_json_rows(text, sample->depth, options, sink);
        return true;
    }
    if (!options.is_named) {
        return false;
    }
    sink.report({.code = "unclear-columns",
                 .message = sample->columns.fault,
                 .position = {sample->line, 1}});
    return true;
}

Likeness likeness_to_json_results(const TextSample& sample) {
    const std::string_view head = sample.head.substr(0, json_sample_size);
    const std::optional<SampleRow> row = sample.has_json ? find_sample_row(head, {}) : std::nullopt;
    if (!row || row->columns.sign != ResultColumns::Sign::all) {
        return Likeness::none;
    }
    return moves_key_in(head) == MovesKey::numbers ? Likeness::without_moves : Likeness::by_heading;
}

} // namespace

constinit const GameFormat json_results_format{
    .name = "json-results",
    .recognise = likeness_to_json_results,
    .read_results = read_json_results,
};

} // namespace hexarena
