#include "lib/base/os/file.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {

TEST(Fuzz, EverySeedAndPastFindingPassesWholeAndCutShort) {
    for (const auto& [name, target] : fuzz_targets()) {
        for (const auto& seed :
             std::filesystem::directory_iterator(source_dir() / "tests/fuzz/seeds" / name)) {
            const std::string bytes = read_file(seed);
            for (std::size_t length = 0; length <= bytes.size(); ++length) {
                ASSERT_NO_THROW(target(bytes.substr(0, length)))
                    << seed.path() << ", " << length << " bytes";
            }
        }
    }
}

} // namespace hexarena::test
