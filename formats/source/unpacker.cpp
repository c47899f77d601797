#include "formats/source/unpacker.hpp"

#include <algorithm>
#include <charconv>
#include <clocale>
#include <new>
#include <unistd.h>

#include <archive.h>
#include <archive_entry.h>
#define ZLIB_CONST
#include <zlib.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/os/file.hpp"

namespace hexarena {

/// Unpacks gzip through zlib, which verifies the checksums. libarchive ignores them.
class GzipReader {
public:
    /// `bytes` must outlive the reader.
    explicit GzipReader(ByteStream& bytes);
    GzipReader(const GzipReader&) = delete;
    GzipReader& operator=(const GzipReader&) = delete;
    ~GzipReader();

    /// As a `ByteStream::Read`. Members that follow each other are one stream.
    std::size_t read(std::span<char> space);

    /// After an `Error`: whether the bytes that were read may be wrong, and not only too few.
    bool is_damaged() const { return is_damaged_; }

private:
    bool begin_member();

    ByteStream& bytes_;
    z_stream stream_{};
    bool is_in_member_ = false;
    bool is_damaged_ = false;
};

GzipReader::GzipReader(ByteStream& bytes) : bytes_(bytes) {
    constexpr int with_gzip_header = 16;
    if (inflateInit2(&stream_, MAX_WBITS + with_gzip_header) != Z_OK) {
        throw std::bad_alloc();
    }
}

GzipReader::~GzipReader() {
    inflateEnd(&stream_);
}

std::size_t GzipReader::read(std::span<char> space) {
    constexpr std::size_t most = std::size_t{1} << 20;
    const auto room = static_cast<uInt>(std::min(space.size(), most));
    stream_.next_out = reinterpret_cast<Bytef*>(space.data());
    stream_.avail_out = room;
    while (stream_.avail_out == room && (is_in_member_ || begin_member())) {
        const std::string_view input = bytes_.peek(1).substr(0, most);
        stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
        stream_.avail_in = static_cast<uInt>(input.size());
        const int status = inflate(&stream_, Z_NO_FLUSH);
        bytes_.skip(input.size() - stream_.avail_in);
        if (status == Z_BUF_ERROR) {
            throw Error("cannot unpack: the data ends too early, before its checksum");
        }
        if (status != Z_OK && status != Z_STREAM_END) {
            is_damaged_ = true;
            const std::string cause = stream_.msg != nullptr ? stream_.msg : zError(status);
            throw Error("cannot unpack: " + (cause.ends_with("check")
                                                 ? "the data does not match its checksum"
                                                 : cause));
        }
        is_in_member_ = status != Z_STREAM_END;
    }
    return room - stream_.avail_out;
}

/// Returns false at the end. Zeros may pad a file, as they do on tape.
bool GzipReader::begin_member() {
    while (bytes_.peek(1).starts_with('\0')) {
        bytes_.skip(1);
    }
    const std::string_view head = bytes_.peek(2);
    if (!head.empty() && !head.starts_with(gzip_signature)) {
        throw Error("cannot unpack: other data follows the end of the gzip");
    }
    is_in_member_ = !head.empty() && inflateReset(&stream_) == Z_OK;
    return is_in_member_;
}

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

/// Tar from before POSIX has no magic word, so only the sum of its header's bytes shows it.
bool is_tar_header(std::string_view head) {
    constexpr std::size_t header_size = 512;
    constexpr std::size_t magic_offset = 257;
    constexpr std::size_t sum_offset = 148;
    constexpr std::size_t sum_size = 8;
    if (head.size() < header_size || head[magic_offset - 1] != 0) {
        return false;
    }
    unsigned sum = 0;
    for (std::size_t at = 0; at < header_size; ++at) {
        const bool is_in_sum = at >= sum_offset && at < sum_offset + sum_size;
        sum += is_in_sum ? ' ' : static_cast<unsigned char>(head[at]);
    }
    const std::string_view digits = trim(head.substr(sum_offset, sum_size));
    unsigned stated = 0;
    std::from_chars(digits.begin(), digits.end(), stated, 8);
    return stated == sum || head.substr(magic_offset).starts_with("ustar");
}

/// `pzstd` begins its files with a skippable frame.
bool is_zstandard(std::string_view head) {
    return head.starts_with("\x28\xb5\x2f\xfd") ||
           (head.size() > 8 && (head[0] & 0xf0) == 0x50 && head.substr(1, 3) == "\x2a\x4d\x18");
}

} // namespace

Packing packing_of(ByteStream& bytes) {
    const std::string_view head = bytes.peek(512);
    if (head.starts_with("PK\3\4") || head.starts_with("PK\5\6") ||
        head.starts_with("7z\xbc\xaf\x27\x1c") || head.starts_with("Rar!\x1a\x07")) {
        return Packing::zip;
    }
    if (is_tar_header(head)) {
        return Packing::tar;
    }
    const bool bzip2 =
        head.starts_with("BZh") && head.size() > 10 && head.substr(4).starts_with("1AY&SY");
    const bool compressed = bzip2 || head.starts_with(gzip_signature) ||
                            head.starts_with("\3757zXZ\0"sv) || is_zstandard(head);
    return compressed ? Packing::compressed : Packing::none;
}

Unpacker::Unpacker(ByteStream& bytes, Packing packing, int file)
    : archive_(archive_read_new(), archive_read_free), bytes_(&bytes) {
    if (packing == Packing::compressed && bytes.peek(2).starts_with(gzip_signature)) {
        gzip_ = std::make_unique<GzipReader>(bytes);
        return;
    }
    archive* reader = archive_.get();
    if (packing == Packing::tar) {
        archive_read_support_format_tar(reader);
    } else if (packing == Packing::compressed) {
        archive_read_support_filter_bzip2(reader);
        archive_read_support_filter_xz(reader);
        archive_read_support_filter_zstd(reader);
        archive_read_support_format_raw(reader);
        archive_read_support_format_empty(reader);
    }
    const int status = packing == Packing::zip
                           ? open_zip(file)
                           : archive_read_open(reader, &bytes, nullptr, feed_archive, nullptr);
    if (status != ARCHIVE_OK) {
        fail();
    }
}

int Unpacker::open_zip(int file) {
    if (file < 0) {
        zip_copy_ = open_temporary_file();
        file = zip_copy_.get();
        for (std::string_view next = bytes_->peek(1); !next.empty(); next = bytes_->peek(1)) {
            write_all(file, next, "a temporary file");
            bytes_->skip(next.size());
        }
    }
    lseek(file, 0, SEEK_SET);
    archive_read_support_format_zip(archive_.get());
    archive_read_support_format_7zip(archive_.get());
    archive_read_support_format_rar(archive_.get());
    archive_read_support_format_rar5(archive_.get());
    constexpr std::size_t block_size = std::size_t{1} << 16;
    return archive_read_open_fd(archive_.get(), file, block_size);
}

Unpacker::~Unpacker() = default;

std::optional<ArchiveMember> Unpacker::next_member() {
    if (gzip_) {
        return std::exchange(has_ended_, true) ? std::nullopt : std::optional(ArchiveMember{});
    }
    while (!has_ended_) {
        archive_entry* entry = nullptr;
        const int status = read_header_in_utf8(archive_.get(), &entry);
        if (status == ARCHIVE_EOF) {
            break;
        }
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            fail();
        }
        const auto name = [](const char* text) {
            return to_valid_utf8(text != nullptr ? text : "(no name)");
        };
        const std::string path = name(archive_entry_pathname(entry));
        if (archive_entry_filetype(entry) == AE_IFLNK) {
            return ArchiveMember{path, name(archive_entry_symlink(entry))};
        }
        if (archive_entry_hardlink(entry) != nullptr && archive_entry_size(entry) == 0) {
            return ArchiveMember{path, name(archive_entry_hardlink(entry))};
        }
        if (archive_entry_filetype(entry) == AE_IFREG) {
            return ArchiveMember{path};
        }
    }
    return std::nullopt;
}

std::size_t Unpacker::read(std::span<char> space) {
    if (gzip_) {
        return gzip_->read(space);
    }
    const la_ssize_t count = archive_read_data(archive_.get(), space.data(), space.size());
    if (count < 0) {
        has_ended_ = count == ARCHIVE_FATAL;
        fail();
    }
    return count;
}

bool Unpacker::is_damaged() const {
    if (gzip_) {
        return gzip_->is_damaged();
    }
    const char* cause = archive_error_string(archive_.get());
    const std::string words = to_lower(cause != nullptr ? cause : "");
    const bool is_cut = words.empty() || words.find("truncated") != words.npos ||
                        words.find("no progress is possible") != words.npos;
    return !is_cut && bytes_->failure().empty();
}

void Unpacker::fail() {
    const char* cause = archive_error_string(archive_.get());
    const std::string words =
        cause != nullptr ? std::string(trim(cause)) : "the data ends too early";
    throw Error("cannot unpack: " +
                (words.find("CRC") != words.npos ? "the data does not match its checksum" : words));
}

} // namespace hexarena
