#include "formats/arrays/npz.hpp"

#include <bit>
#include <memory>
#include <numeric>

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/error.hpp"

namespace hexarena {
namespace {

/// The head of a file in version 1.0 of NumPy's format, padded to a multiple of 64 bytes.
std::string npy_header(const NamedArray& array) {
    constexpr std::string_view signature{"\x93NUMPY\x01\x00", 8};
    std::string text = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},), }}",
                                   array.type(), fmt::join(array.shape, ", "));
    text.append(63 - (signature.size() + 2 + text.size()) % 64, ' ').push_back('\n');
    return std::string(signature) + static_cast<char>(text.size() % 256) +
           static_cast<char>(text.size() / 256) + text;
}

class ZipWriter {
public:
    explicit ZipWriter(const ByteSink& sink) : sink_(sink) {
        check(archive_write_set_format_zip(zip_.get()));
        // Boards shrink to a twentieth even at the fastest level. Old releases lack the option.
        archive_write_set_format_option(zip_.get(), "zip", "compression-level", "1");
        check(archive_write_set_bytes_in_last_block(zip_.get(), 1));
        check(archive_write_open(zip_.get(), &pending_, nullptr, keep_bytes, nullptr));
    }

    void begin_member(const std::string& name, std::int64_t size) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                             archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), size);
        check(archive_write_header(zip_.get(), entry.get()));
    }

    void write(std::string_view bytes) {
        check(archive_write_data(zip_.get(), bytes.data(), bytes.size()));
    }

    void close() { check(archive_write_close(zip_.get())); }

private:
    /// The sink is called later, since its exceptions must not pass through libarchive.
    static la_ssize_t keep_bytes(archive*, void* pending, const void* bytes, std::size_t count) {
        static_cast<std::string*>(pending)->append(static_cast<const char*>(bytes), count);
        return static_cast<la_ssize_t>(count);
    }

    void check(la_ssize_t status) {
        if (status < 0) {
            const char* cause = archive_error_string(zip_.get());
            throw Error(fmt::format("cannot make the npz: {}", cause ? cause : "out of memory"));
        }
        if (!pending_.empty()) {
            sink_(pending_);
            pending_.clear();
        }
    }

    const ByteSink& sink_;
    std::string pending_;
    std::unique_ptr<archive, int (*)(archive*)> zip_{archive_write_new(), archive_write_free};
};

} // namespace

std::string NamedArray::type() const {
    const char order = std::endian::native == std::endian::little ? '<' : '>';
    return fmt::format("{}i{}", item_size == 1 ? '|' : order, item_size);
}

std::int64_t NamedArray::offset_of(std::size_t part) const {
    return std::accumulate(shape.begin() + 1, shape.end(), starts.at(part) * item_size,
                           std::multiplies());
}

void write_npz(std::span<const NamedArray> arrays, const ByteSink& sink) {
    ZipWriter zip(sink);
    std::vector<char> space;
    for (const NamedArray& array : arrays) {
        const std::string header = npy_header(array);
        zip.begin_member(array.name + ".npy", std::ssize(header) + array.offset_of(array.parts()));
        zip.write(header);
        for (std::size_t part = 0; part < array.parts(); ++part) {
            space.resize(array.offset_of(part + 1) - array.offset_of(part));
            array.fill(part, space.data());
            zip.write({space.data(), space.size()});
        }
    }
    zip.close();
}

bool is_npz_of(std::string_view head, std::string_view first_name) {
    constexpr std::size_t place_of_name = 30;
    return head.starts_with("PK\3\4") && head.size() > place_of_name &&
           head.substr(place_of_name).starts_with(std::string(first_name) + ".npy");
}

} // namespace hexarena
