// libFuzzer's entry. HEXARENA_FUZZ_TARGET names the parser; tests/fuzz/run.sh sets it.

#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* name = std::getenv("HEXARENA_FUZZ_TARGET");
    static const auto target = hexarena::test::fuzz_targets().at(name != nullptr ? name : "sgf");
    target({reinterpret_cast<const char*>(data), size});
    return 0;
}
