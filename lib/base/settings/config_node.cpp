#include "lib/base/settings/config_node.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/diagnostic.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/settings/placeholders.hpp"

namespace hexarena {

/// A parsed JSON file, with the positions that nlohmann/json does not keep.
struct ConfigNode::Document {
    /// Parses `source`, the content of the file `name`. Throws `PlacedUsageError`.
    Document(std::string source, std::string name);

    /// Throws a `PlacedUsageError` for the position at this byte offset.
    [[noreturn]] void fail(std::size_t offset, const std::string& message,
                           const std::string& code) const;

    std::string text;
    std::string file;
    nlohmann::json root;
    std::map<std::string, std::size_t> offsets; ///< Of each key and list item, by JSON pointer.
    std::map<std::string, std::size_t> ends;    ///< Of each object and list.
};

namespace {

using JsonEvent = nlohmann::json::parse_event_t;

/// Follows the parser's events, and notes how far it had read at each key and list item.
class PlaceTracker {
public:
    PlaceTracker(ConfigNode::Document& document, std::istream& stream)
        : document_(document), stream_(stream) {}

    bool operator()(int depth, JsonEvent event, const nlohmann::json& parsed) {
        constexpr int max_depth = 32;
        const auto read =
            static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        if (depth > max_depth) {
            document_.fail(read - 1, "brackets are nested too deeply", "syntax");
        }
        if (event == JsonEvent::key) {
            note_key(parsed.get<std::string>(), document_.text.rfind('"', read - 2));
        } else if (event == JsonEvent::object_end || event == JsonEvent::array_end) {
            document_.ends[open_.back().pointer.to_string()] = read;
            open_.pop_back();
        } else {
            if (!open_.empty() && open_.back().is_list) {
                current_ = open_.back().pointer / open_.back().items++;
                document_.offsets[current_.to_string()] =
                    parsed.is_string() ? document_.text.rfind('"', read - 2) : read - 1;
            }
            if (event != JsonEvent::value) {
                open_.push_back({current_, event == JsonEvent::array_start});
            }
        }
        return true;
    }

private:
    struct Container {
        nlohmann::json::json_pointer pointer;
        bool is_list = false;
        std::size_t items = 0;
    };

    void note_key(const std::string& key, std::size_t offset) {
        current_ = open_.back().pointer / key;
        if (!document_.offsets.emplace(current_.to_string(), offset).second) {
            document_.fail(offset, in_quotes(key) + " is given twice", "repeated-key");
        }
    }

    ConfigNode::Document& document_;
    std::istream& stream_;
    std::vector<Container> open_;
    nlohmann::json::json_pointer current_;
};

const nlohmann::json& value_at(const ConfigNode::Document& document, const std::string& pointer) {
    return document.root.at(nlohmann::json::json_pointer(pointer));
}

std::string suggestion_or_choices(const std::string& word, const std::vector<std::string>& known) {
    const std::string suggestion = suggest_near_miss(word, known);
    return suggestion.empty() ? fmt::format("; the choices are {}", fmt::join(known, ", "))
                              : suggestion;
}

} // namespace

ConfigNode::Document::Document(std::string source, std::string name)
    : text(std::move(source)), file(std::move(name)) {
    std::istringstream stream(text);
    try {
        root = nlohmann::json::parse(stream, PlaceTracker(*this, stream), true, true);
    } catch (const nlohmann::json::parse_error& error) {
        const std::size_t offset = std::min(error.byte - 1, text.size());
        const std::size_t before = text.find_last_not_of(" \t\n", offset - 1);
        if (offset > 0 && before != text.npos && text[before] == ',' &&
            (text[offset] == '}' || text[offset] == ']')) {
            fail(before, "JSON allows no comma before a closing bracket", "syntax");
        }
        const std::string_view words = error.what();
        fail(offset, "not valid JSON: " + std::string(words.substr(words.find(" - ") + 3)),
             "syntax");
    } catch (const nlohmann::json::out_of_range&) {
        fail(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in), "a number is too large",
             "syntax");
    }
}

void ConfigNode::Document::fail(std::size_t offset, const std::string& message,
                                const std::string& code) const {
    const TextPosition position = advanced({}, std::string_view(text).substr(0, offset));
    throw PlacedUsageError(to_string(
        Diagnostic{.code = code, .message = message, .file = file, .position = position}));
}

ConfigNode::ConfigNode(std::shared_ptr<const Document> document, std::string pointer,
                       std::string label)
    : document_(std::move(document)), pointer_(std::move(pointer)), label_(std::move(label)) {}

ConfigNode ConfigNode::parse(const std::string& text, const std::string& file) {
    return {std::make_shared<Document>(text, file), "", ""};
}

bool ConfigNode::is_text() const {
    return value_at(*document_, pointer_).is_string();
}

bool ConfigNode::is_number() const {
    return value_at(*document_, pointer_).is_number();
}

bool ConfigNode::is_list() const {
    return value_at(*document_, pointer_).is_array();
}

void ConfigNode::allow_only(const std::vector<std::string>& keys) const {
    for (const std::string& key : this->keys()) {
        if (std::ranges::count(keys, key) == 0) {
            child(key).fail("is an unknown key" + suggestion_or_choices(key, keys), "unknown-key");
        }
    }
}

std::vector<std::string> ConfigNode::keys() const {
    const nlohmann::json& value = value_at(*document_, pointer_);
    expect(value.is_object(), "an object in braces");
    std::vector<std::string> names;
    names.reserve(value.size());
    for (const auto& entry : value.items()) {
        names.push_back(entry.key());
    }
    return names;
}

std::optional<ConfigNode> ConfigNode::find(const std::string& key) const {
    const nlohmann::json& value = value_at(*document_, pointer_);
    expect(value.is_object(), "an object in braces");
    return value.contains(key) && !value[key].is_null() ? std::optional(child(key)) : std::nullopt;
}

ConfigNode ConfigNode::require(const std::string& key) const {
    if (auto node = find(key)) {
        return std::move(*node);
    }
    fail("lacks the key " + in_quotes(key), "missing-key");
}

std::vector<ConfigNode> ConfigNode::items() const {
    expect(is_list(), "a list in square brackets");
    const std::size_t count = value_at(*document_, pointer_).size();
    std::vector<ConfigNode> nodes;
    nodes.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        nodes.push_back(part(fmt::format("{}/{}", pointer_, i), fmt::format("{}[{}]", label_, i)));
    }
    return nodes;
}

std::string ConfigNode::text() const {
    expect(is_text(), "text in double quotes");
    std::string value = value_at(*document_, pointer_);
    expect(value.find('\0') == value.npos, "text without a null character");
    return replacements_.empty() ? value : replaced(value, replacements_);
}

std::string ConfigNode::as_written() const {
    const nlohmann::json& value = value_at(*document_, pointer_);
    expect(is_text() || is_number() || value.is_boolean(), "a number, a text, true or false");
    return is_text() ? text() : value.dump();
}

std::size_t ConfigNode::begin_offset() const {
    return document_->offsets.at(pointer_);
}

std::size_t ConfigNode::end_offset() const {
    return document_->ends.at(pointer_);
}

bool ConfigNode::mentions(std::string_view mark) const {
    const nlohmann::json& value = value_at(*document_, pointer_);
    std::vector<const nlohmann::json*> left{&value};
    while (!left.empty()) {
        const nlohmann::json& next = *left.back();
        left.pop_back();
        if (next.is_string() && next.get_ref<const std::string&>().find(mark) != mark.npos) {
            return true;
        }
        if (next.is_structured()) {
            std::ranges::transform(next, std::back_inserter(left), [](auto& one) { return &one; });
        }
    }
    return false;
}

ConfigNode ConfigNode::with_replacements(Replacements replacements) const {
    ConfigNode node = *this;
    node.replacements_ = std::move(replacements);
    return node;
}

std::vector<std::string> ConfigNode::texts() const {
    std::vector<std::string> values;
    for (const ConfigNode& item : items()) {
        values.push_back(item.text());
    }
    return values;
}

bool ConfigNode::flag() const {
    expect(value_at(*document_, pointer_).is_boolean(), "true or false");
    return value_at(*document_, pointer_);
}

double ConfigNode::number() const {
    expect(is_number(), "a number");
    return value_at(*document_, pointer_);
}

int ConfigNode::whole(int least, int most) const {
    expect(is_number() && number() == std::floor(number()) && number() >= least && number() <= most,
           fmt::format("a whole number from {} to {}", least, most));
    return static_cast<int>(number());
}

std::uint64_t ConfigNode::natural() const {
    expect(value_at(*document_, pointer_).is_number_unsigned(), "a whole number, 0 or more");
    return value_at(*document_, pointer_);
}

Seconds ConfigNode::seconds(bool allow_zero) const {
    expect(is_number() && (allow_zero ? number() >= 0 : number() > 0) && number() < forever.count(),
           allow_zero ? "a number of seconds, 0 or more" : "a number of seconds above 0");
    return Seconds(number());
}

void ConfigNode::fail(const std::string& problem, const std::string& code) const {
    const auto place = document_->offsets.find(pointer_);
    document_->fail(place == document_->offsets.end() ? 0 : place->second,
                    (label_.empty() ? "the file" : in_quotes(label_)) + ' ' + problem, code);
}

ConfigNode ConfigNode::part(std::string pointer, std::string label) const {
    return ConfigNode(document_, std::move(pointer), std::move(label))
        .with_replacements(replacements_);
}

ConfigNode ConfigNode::child(const std::string& key) const {
    return part((nlohmann::json::json_pointer(pointer_) / key).to_string(),
                label_.empty() ? key : label_ + '.' + key);
}

std::size_t ConfigNode::index_in(const std::vector<std::string>& words) const {
    expect(is_text(), fmt::format("one of \"{}\"", fmt::join(words, "\", \"")));
    const auto found = std::ranges::find(words, text());
    if (found == words.end()) {
        fail("cannot be " + in_quotes(text()) + suggestion_or_choices(text(), words));
    }
    return found - words.begin();
}

void ConfigNode::expect(bool holds, std::string_view kind) const {
    if (!holds) {
        const nlohmann::json& value = value_at(*document_, pointer_);
        const std::string found = value.is_string()   ? in_quotes(value.get<std::string>())
                                  : value.is_object() ? "an object"
                                  : value.is_array()  ? "a list"
                                                      : value.dump();
        fail(fmt::format("must be {}, not {}", kind, found));
    }
}

} // namespace hexarena
