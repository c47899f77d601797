#include "lib/event/intake/source_files.hpp"

#include <algorithm>
#include <fstream>
#include <optional>

#include "formats/text/stream.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_code_files = 2000;
constexpr std::size_t most_code_mebibytes = 64;

std::string read_start(const fs::path& file, std::size_t most) {
    std::string bytes(std::min<std::uintmax_t>(most, file_size(file)), '\0');
    bytes.resize(std::ifstream(file).read(bytes.data(), std::ssize(bytes)).gcount());
    return bytes;
}

std::optional<Language> language_by_extension(const fs::path& file) {
    using enum Language;
    static const std::map<std::string, Language> languages{
        {".py", python}, {".js", javascript}, {".mjs", javascript}, {".cjs", javascript},
        {".sh", shell},  {".c", c},           {".cc", c},           {".cpp", c},
        {".cxx", c},     {".h", c},           {".hh", c},           {".hpp", c},
        {".java", java}, {".jar", jar}};
    const auto found = languages.find(file.extension());
    return found == languages.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Language> language_of(const fs::path& file) {
    if (!is_one_of(file.extension().native(), {"", ".out", ".bin"})) {
        return language_by_extension(file);
    }
    const std::string head = read_start(file, 100);
    const std::string line = head.substr(0, head.find('\n'));
    if (line.starts_with("#!")) {
        return line.find("python") != line.npos ? Language::python
               : line.find("node") != line.npos ? Language::javascript
                                                : Language::shell;
    }
    return head.starts_with("\177ELF") ? std::optional(Language::compiled) : std::nullopt;
}

/// Whether a folder holds what tools and package managers have put there.
bool is_installed(const fs::path& folder) {
    return is_one_of(folder.filename().native(), {"node_modules", "site-packages", "CMakeFiles"}) ||
           exists(folder / "pyvenv.cfg");
}

void read_lines(const std::string& text, SourceFile& file) {
    const bool is_script = file.language == Language::python || file.language == Language::shell;
    file.starts_programs =
        file.language == Language::shell ||
        (file.language == Language::python && text.find("subprocess") != text.npos);
    for (const std::string_view line : split(text, '\n')) {
        if (trim(line).starts_with(is_script ? "#" : "//")) {
            continue;
        }
        file.text.append(line).push_back('\n');
        const std::vector<std::string_view> words = identifiers_in(line);
        const auto is_import = [](std::string_view word) {
            return is_one_of(word, {"from", "import", "include", "require"});
        };
        if (file.starts_programs || file.language == Language::java ||
            std::ranges::any_of(words, is_import)) {
            for (const std::string_view word : words) {
                file.mentions.emplace(word);
            }
        }
    }
}

SourceFile read_source(const fs::path& root, const fs::path& path, Language language) {
    SourceFile file{path, language};
    if (language == Language::compiled) {
        file.compact = read_start(root / path, std::size_t{8} << 20);
    } else if (language != Language::jar) {
        read_lines(read_text_start(root / path), file);
        file.compact = file.text;
        std::erase_if(file.compact, [](char c) { return c == ' ' || c == '\t'; });
    }
    return file;
}

/// The last word of its stem, which is what a mention of `my-board.h` holds.
std::string key_of_stem(const fs::path& path) {
    const std::string stem = path.stem();
    const std::vector<std::string_view> words = identifiers_in(stem);
    return words.empty() ? "" : std::string(words.back());
}

} // namespace

bool SourceFile::has_main() const {
    switch (language) {
    case Language::python:
        return has("__main__") || path.stem() == "__main__";
    case Language::c:
        return !is_header() &&
               (has("\nintmain(") || has("voidmain(") || has("\nsignedmain(") || has("automain(") ||
                has("\nmain(") || has(";intmain(") || has("}intmain(") || has("_tmain(") ||
                compact.starts_with("intmain("));
    case Language::javascript:
        return has("require.main");
    case Language::java:
        return has("voidmain(");
    default:
        return true;
    }
}

bool is_code_file(const fs::path& file) {
    return language_by_extension(file).has_value();
}

std::string read_text_start(const fs::path& file) {
    ByteStream bytes(read_start(file, TextStream::longest_line));
    TextStream stream(bytes);
    std::string text;
    while (const auto line = stream.next_line()) {
        text.append(line->text).push_back('\n');
    }
    return text;
}

std::vector<std::string_view> identifiers_in(std::string_view text) {
    const auto belongs = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    std::vector<std::string_view> words;
    for (const auto* start = std::ranges::find_if(text, belongs); start != text.end();) {
        const auto* end = std::find_if_not(start, text.end(), belongs);
        words.emplace_back(start, end);
        start = std::find_if(end, text.end(), belongs);
    }
    return words;
}

SourceFiles::SourceFiles(const fs::path& submission) {
    if (!is_directory(submission)) {
        root_ = submission.parent_path();
        all_files_.resize(is_regular_file(submission) ? 1 : 0, submission.filename());
    } else {
        root_ = submission;
        for (fs::recursive_directory_iterator entry(root_), end; entry != end; ++entry) {
            if (entry->path().filename().native().starts_with('.') || entry->is_symlink() ||
                (entry->is_directory() && is_installed(entry->path()))) {
                entry.disable_recursion_pending();
            } else if (entry->is_regular_file()) {
                all_files_.push_back(entry->path().lexically_relative(root_));
            }
        }
        std::ranges::sort(all_files_);
    }
    std::size_t bytes = 0;
    for (const fs::path& path : all_files_) {
        if (const auto language = language_of(root_ / path)) {
            by_stem_.emplace(key_of_stem(path), code_.size());
            bytes += code_.emplace_back(read_source(root_, path, *language)).compact.size();
        }
        if (code_.size() > most_code_files || bytes > most_code_mebibytes << 20) {
            throw Error("it holds more than " + counted(most_code_files, "file") + " or " +
                        std::to_string(most_code_mebibytes) + " MiB of code");
        }
    }
    for (const SourceFile& file : code_) {
        std::vector<const SourceFile*>& used = uses_.emplace_back();
        for (const std::string& stem : file.mentions) {
            std::ranges::copy(resolve(file, stem), std::back_inserter(used));
        }
    }
}

/// Of the files with that stem, those that are nearest to their user. A header and its source may
/// lie apart, so each extension has its own nearest.
std::vector<const SourceFile*> SourceFiles::resolve(const SourceFile& user,
                                                    const std::string& stem) const {
    const auto nearness = [&](const SourceFile* file) {
        const auto parting = std::ranges::mismatch(file->path, user.path).in1;
        return std::pair(std::distance(file->path.begin(), parting),
                         -std::distance(parting, file->path.end()));
    };
    std::map<fs::path, const SourceFile*> by_name;
    for (auto [found, end] = by_stem_.equal_range(stem); found != end; ++found) {
        const SourceFile* file = &code_[found->second];
        if (file->language == user.language || user.starts_programs) {
            const SourceFile*& nearest = by_name[file->path.filename()];
            nearest = nearest == nullptr || nearness(file) > nearness(nearest) ? file : nearest;
        }
    }
    std::vector<const SourceFile*> files(by_name.size());
    std::ranges::transform(by_name, files.begin(), [](const auto& one) { return one.second; });
    return files;
}

std::vector<const SourceFile*> SourceFiles::used_by(const SourceFile& file) const {
    std::vector<const SourceFile*> files{&file};
    std::vector<bool> is_listed(code_.size());
    is_listed[&file - code_.data()] = true;
    for (std::size_t next = 0; next < files.size(); ++next) {
        for (const SourceFile* used : uses_[files[next] - code_.data()]) {
            if (!is_listed[used - code_.data()]) {
                is_listed[used - code_.data()] = true;
                files.push_back(used);
            }
        }
    }
    return files;
}

} // namespace hexarena
