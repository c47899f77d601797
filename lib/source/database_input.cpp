#include "lib/source/source_reader.hpp"

namespace hexarena {

void SourceReader::read_database(const Input& input, const GameVisitor&) {
    pass_over(input, "tournament databases cannot be read yet");
}

} // namespace hexarena
