#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scanfill {

// The properties of one connector, CRTC or plane, with the values that they had when they were read.
class DrmProperties {
public:
    DrmProperties() = default;
    // There are none if the object or the card is gone.
    DrmProperties(int fd, std::uint32_t object);

    std::uint32_t object() const { return object_; }
    // 0 if the object has no such property.
    std::uint32_t id(std::string_view name) const;
    std::optional<std::uint64_t> value(std::string_view name) const;

private:
    struct Entry {
        std::string name;
        std::uint32_t id;
        std::uint64_t value;
    };

    std::uint32_t object_ = 0;
    std::vector<Entry> entries_;
};

}  // namespace scanfill
