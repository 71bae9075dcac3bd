#include "core/scene/content.hpp"

#include <algorithm>
#include <array>

namespace scanfill {
namespace {

constexpr std::array<ContentMaker, 0> content_makers{};

}  // namespace

const ContentMaker* content_maker(NodeKind kind) {
    const auto* const found = std::ranges::find(content_makers, kind, &ContentMaker::kind);
    return found != content_makers.end() ? found : nullptr;
}

Result<void> furnish(Node& node, const ContentPointer& offered, const Surroundings& surroundings) {
    const ContentMaker* const maker = content_maker(node.kind);
    if (maker == nullptr) return {};
    Result<ContentPointer> content =
        offered && offered->suits(node) ? offered : maker->make(node, offered, surroundings);
    return content.map([&](ContentPointer& made) { node.content = std::move(made); });
}

}  // namespace scanfill
