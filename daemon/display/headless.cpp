#include "daemon/display/headless.hpp"

#include <array>

#include "core/raster/tiles.hpp"
#include "daemon/system/mapping.hpp"

namespace scanfill {
namespace {

class HeadlessOutput final : public Output {
public:
    HeadlessOutput(OutputInfo info, Mapping memory, std::size_t pitch)
        : info_(std::move(info)), memory_(std::move(memory)) {
        buffers_.fill({memory_.data(), info_.size.width, info_.size.height, pitch});
        buffers_[1].pixels += memory_.size() / 2;
    }

    const OutputInfo& info() const override { return info_; }
    std::span<const Surface> buffers() const override { return buffers_; }
    Presented present(std::size_t /*buffer*/, std::span<const PixelBox> /*changed*/) override {
        return Presented::shown;
    }

private:
    OutputInfo info_;
    Mapping memory_;
    std::array<Surface, 2> buffers_;
};

class HeadlessDisplay final : public Display {
public:
    explicit HeadlessDisplay(std::shared_ptr<Output> output) : output_(std::move(output)) {}

    std::string_view backend() const override { return "headless"; }
    std::span<const std::shared_ptr<Output>> outputs() const override { return {&output_, 1}; }

private:
    std::shared_ptr<Output> output_;
};

}  // namespace

OsResult<std::unique_ptr<Display>> open_headless(Size size, double refresh) {
    // Rows start on a cache line, as most drivers have them.
    const std::size_t pitch = sizeof(std::uint32_t) * tile_size * tiles_for(size.width);
    return Mapping::anonymous(2 * pitch * size.height).map([&](Mapping memory) -> std::unique_ptr<Display> {
        return std::make_unique<HeadlessDisplay>(
            std::make_shared<HeadlessOutput>(OutputInfo{"headless", size, refresh}, std::move(memory), pitch));
    });
}

}  // namespace scanfill
