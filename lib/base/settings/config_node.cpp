#include "lib/base/settings/config_node.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/settings/config_document.hpp"
#include "lib/base/settings/placeholders.hpp"

namespace hexarena {
namespace {

const nlohmann::json& value_at(const ConfigNode::Document& document, const std::string& pointer) {
    return document.root.at(nlohmann::json::json_pointer(pointer));
}

std::string suggestion_or_choices(const std::string& word, const std::vector<std::string>& known) {
    const std::string suggestion = suggest_near_miss(word, known);
    return suggestion.empty() ? fmt::format("; the choices are {}", fmt::join(known, ", "))
                              : suggestion;
}

} // namespace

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
