#include "daemon/input/settings.hpp"

#include <algorithm>

namespace scanfill {

Calibration chain(const Calibration& first, const Calibration& then) {
    Calibration product{0, 0, then[2], 0, 0, then[5]};
    for (std::size_t cell = 0; cell < product.size(); ++cell) {
        const std::size_t column = cell % 3;
        const std::size_t row_start = cell - column;
        product[cell] += then[row_start] * first[column] + then[row_start + 1] * first[3 + column];
    }
    return product;
}

InputDeviceSettings InputSettings::for_device(std::string_view name) const {
    for (const std::string_view wanted : {name, std::string_view()}) {
        const auto found = std::ranges::find(devices, wanted, &InputDeviceSettings::name);
        if (found != devices.end()) return *found;
    }
    return {};
}

}  // namespace scanfill
