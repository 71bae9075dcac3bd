#include "daemon/display/drm_properties.hpp"

#include <xf86drmMode.h>

#include <algorithm>

#include "daemon/system/c_owner.hpp"

namespace scanfill {

DrmProperties::DrmProperties(int fd, std::uint32_t object) : object_(object) {
    const COwner<drmModeObjectProperties, drmModeFreeObjectProperties> all(
        drmModeObjectGetProperties(fd, object, DRM_MODE_OBJECT_ANY));
    for (std::uint32_t index = 0; all && index < all->count_props; ++index) {
        const COwner<drmModePropertyRes, drmModeFreeProperty> property(drmModeGetProperty(fd, all->props[index]));
        if (property) entries_.push_back({property->name, property->prop_id, all->prop_values[index]});
    }
}

std::uint32_t DrmProperties::id(std::string_view name) const {
    const auto found = std::ranges::find(entries_, name, &Entry::name);
    return found == entries_.end() ? 0 : found->id;
}

std::optional<std::uint64_t> DrmProperties::value(std::string_view name) const {
    const auto found = std::ranges::find(entries_, name, &Entry::name);
    return found == entries_.end() ? std::nullopt : std::optional(found->value);
}

}  // namespace scanfill
