#include "formats/sgf/tree.hpp"

namespace hexarena {

void SgfTree::clear() {
    links_.clear();
    links_.emplace_back();
    used_ids_ = 0;
    entries_.clear();
    if (!kept_.empty()) {
        kept_.clear();
    }
}

void SgfTree::add(Node node, std::string_view id, std::string_view raw) {
    add_borrowed(node, keep(id), keep(raw));
}

void SgfTree::set(Node node, std::string_view id, std::string_view raw) {
    for (std::int32_t index = links_[node].first_entry; index != none;
         index = entries_[index].next) {
        if (entries_[index].value.id.is(id)) {
            entries_[index].value.raw = keep(raw);
            return;
        }
    }
    add(node, id, raw);
}

} // namespace hexarena
