#include "lib/base/process/program_file.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <dlfcn.h>
#include <link.h>
#include <memory>
#include <unistd.h>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/os/file.hpp"

namespace hexarena {
namespace {

/// The shared library that holds this code. Empty if the executable does.
std::filesystem::path own_library() {
    Dl_info symbol{};
    void* object = nullptr;
    ::dladdr1(reinterpret_cast<void*>(&own_library), &symbol, &object, RTLD_DL_LINKMAP);
    return object != nullptr ? real_path(static_cast<link_map*>(object)->l_name) : "";
}

} // namespace

std::filesystem::path own_program() {
    constexpr int levels = 5; // PREFIX/lib/python3.N/site-packages/hexarena/LIBRARY
    std::filesystem::path folder = own_library();
    for (int level = 0; level < levels && !folder.empty(); ++level) {
        folder = folder.parent_path();
        if (const auto tool = folder / "bin/hex-tourney"; ::access(tool.c_str(), X_OK) == 0) {
            return tool;
        }
    }
    return std::filesystem::read_symlink("/proc/self/exe");
}

std::optional<std::filesystem::path> find_program(const std::string& name,
                                                  const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> places;
    if (name.find('/') == name.npos) {
        const char* search_path = std::getenv("PATH");
        for (const std::string_view place : split(search_path ? search_path : "/usr/bin", ':')) {
            places.emplace_back(place);
        }
        places.push_back(own_program().parent_path());
    }
    places.push_back(folder);
    for (const std::filesystem::path& place : places) {
        const std::filesystem::path path = place / name;
        std::error_code unreadable;
        if (is_regular_file(path, unreadable) && ::access(path.c_str(), X_OK) == 0) {
            // A link keeps its own name, on which programs such as a virtual Python depend.
            return canonical(absolute(path).parent_path()) / path.filename();
        }
    }
    return std::nullopt;
}

bool is_interpreter(const std::filesystem::path& program) {
    constexpr std::array<std::string_view, 11> interpreters{
        "bash", "dash", "java", "julia", "lua", "node", "perl", "pypy", "python", "ruby", "sh"};
    std::string name = program.filename();
    name.erase(name.find_last_not_of("0123456789.") + 1);
    return std::ranges::count(interpreters, name) > 0;
}

std::string sha256_of_text(std::string_view text) {
    std::array<unsigned char, 32> digest{};
    EVP_Digest(text.data(), text.size(), digest.data(), nullptr, EVP_sha256(), nullptr);
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string sha256_of(const std::vector<std::filesystem::path>& files) {
    const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> state(EVP_MD_CTX_new(),
                                                                   EVP_MD_CTX_free);
    EVP_DigestInit_ex(state.get(), EVP_sha256(), nullptr);
    for (const std::filesystem::path& file : files) {
        read_blocks(file, [&](std::string_view block) {
            EVP_DigestUpdate(state.get(), block.data(), block.size());
        });
    }
    std::array<unsigned char, 32> digest{};
    EVP_DigestFinal_ex(state.get(), digest.data(), nullptr);
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

} // namespace hexarena
