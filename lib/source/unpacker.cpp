#include "lib/source/unpacker.hpp"

#include <clocale>

#include <archive.h>
#include <archive_entry.h>

#include "formats/text/charset.hpp"
#include "lib/core/error.hpp"

namespace hexarena {
namespace {

using namespace std::string_view_literals;

la_ssize_t feed_archive(archive*, void* stream, const void** block) {
    auto& bytes = *static_cast<ByteStream*>(stream);
    const std::string_view next = bytes.peek(1);
    bytes.skip(next.size());
    *block = next.data();
    return std::ssize(next);
}

/// libarchive converts names to the thread's locale, and drops those that the "C" locale cannot
/// represent.
int read_header_in_utf8(archive* reader, archive_entry** entry) {
    static const auto utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const auto before = uselocale(utf8);
    const int status = archive_read_next_header(reader, entry);
    uselocale(before);
    return status;
}

} // namespace

Packing packing_of(ByteStream& bytes) {
    constexpr std::size_t tar_magic_offset = 257;
    const std::string_view head = bytes.peek(512);
    if (head.starts_with("PK\3\4") || head.starts_with("PK\5\6") ||
        (head.size() >= 512 && head[tar_magic_offset - 1] == 0 &&
         head.substr(tar_magic_offset).starts_with("ustar"))) {
        return Packing::archive;
    }
    const bool bzip2 =
        head.starts_with("BZh") && head.size() > 10 && head.substr(4).starts_with("1AY&SY");
    const bool compressed = bzip2 || head.starts_with("\x1f\x8b") ||
                            head.starts_with("\3757zXZ\0"sv) ||
                            head.starts_with("\x28\xb5\x2f\xfd");
    return compressed ? Packing::compressed : Packing::none;
}

Unpacker::Unpacker(ByteStream& bytes, Packing packing)
    : archive_(archive_read_new(), archive_read_free) {
    archive* reader = archive_.get();
    if (packing == Packing::archive) {
        archive_read_support_format_tar(reader);
        archive_read_support_format_zip_streamable(reader);
    } else {
        archive_read_support_filter_gzip(reader);
        archive_read_support_filter_bzip2(reader);
        archive_read_support_filter_xz(reader);
        archive_read_support_filter_zstd(reader);
        archive_read_support_format_raw(reader);
        archive_read_support_format_empty(reader);
    }
    if (archive_read_open(reader, &bytes, nullptr, feed_archive, nullptr) != ARCHIVE_OK) {
        fail();
    }
}

std::optional<std::string> Unpacker::next_member() {
    while (!has_failed_) {
        archive_entry* entry = nullptr;
        const int status = read_header_in_utf8(archive_.get(), &entry);
        if (status == ARCHIVE_EOF) {
            break;
        }
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            fail();
        }
        if (archive_entry_filetype(entry) == AE_IFREG) {
            const char* path = archive_entry_pathname(entry);
            return decode_undeclared(path != nullptr ? path : "(no name)");
        }
    }
    return std::nullopt;
}

std::size_t Unpacker::read(std::span<char> space) {
    const la_ssize_t count = archive_read_data(archive_.get(), space.data(), space.size());
    if (count < 0) {
        has_failed_ = count == ARCHIVE_FATAL;
        fail();
    }
    return count;
}

void Unpacker::fail() {
    const char* cause = archive_error_string(archive_.get());
    throw Error(std::string("cannot unpack: ") +
                (cause != nullptr ? cause : "the data ends too early"));
}

} // namespace hexarena
