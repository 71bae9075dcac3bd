#include "core/scene/attribute.hpp"

namespace scanfill {

std::shared_ptr<const Shape> read_shape(const Attribute& attribute, const Value* given) {
    if (given == nullptr) {
        return attribute.type == ValueType::shape ? nullptr : std::make_shared<const Shape>();
    }
    if (const auto* path = std::get_if<Shared<WrittenPath>>(given)) {
        return {path->data, &path->data->shape};
    }
    return std::get<Shared<Shape>>(*given).data;
}

}  // namespace scanfill
