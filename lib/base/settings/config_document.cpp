#include "lib/base/settings/config_document.hpp"

#include <algorithm>
#include <sstream>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/text/position.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/diagnostic.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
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

} // namespace hexarena
