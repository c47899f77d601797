// Includes the released headers of one target, and names what they declared.

namespace hexarena {
namespace gtp {}
namespace sql {}
} // namespace hexarena

namespace all {
using namespace hexarena;
using namespace hexarena::gtp;
using namespace hexarena::sql;
} // namespace all

#include RELEASED_NAMES

int main() {}
