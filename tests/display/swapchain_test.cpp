#include "daemon/display/swapchain.hpp"

#include <array>
#include <random>

#include "tests/support/catch.hpp"

namespace scanfill {
namespace {

using namespace std::chrono_literals;

constexpr Size fake_size{100, 70};
using Picture = std::array<std::byte, std::size_t{fake_size.width} * fake_size.height>;  // a byte a pixel

void copy_boxes(std::span<const PixelBox> boxes, const std::byte* from, std::byte* to) {
    for (const PixelBox box : boxes) {
        for (int at = box.top * fake_size.width; at < box.bottom * fake_size.width; at += fake_size.width) {
            std::copy(from + at + box.left, from + at + box.right, to + at + box.left);
        }
    }
}

// Like a panel with memory of its own: it takes only the boxes that it is told have changed.
struct FakeOutput : Output {
    explicit FakeOutput(std::size_t buffer_count) {
        for (std::size_t i = 0; i < buffer_count; ++i) surfaces.push_back({.pixels = memory[i].data()});
    }

    const OutputInfo& info() const override { return facts; }
    std::span<const Surface> buffers() const override { return surfaces; }
    bool flipping() const override { return pending; }

    Presented present(std::size_t buffer, std::span<const PixelBox> changed) override {
        pending = answer == Presented::flipping;
        if (pending || answer == Presented::shown) copy_boxes(changed, memory[buffer].data(), panel.data());
        if (answer == Presented::reset) memory[0] = memory[1] = panel = {};
        return answer;
    }

    OutputInfo facts{"fake", fake_size, 50};
    std::array<Picture, 2> memory{};
    std::vector<Surface> surfaces;
    Picture panel{};
    Presented answer = Presented::shown;
    bool pending = false;
};

struct Rig {
    explicit Rig(std::size_t buffer_count = 2) : output(buffer_count) { picture.fill(std::byte{255}); }

    // Paints a box of the picture anew, and submits it once the chain is ready.
    void frame(PixelBox box = {}, Presented answer = Presented::shown) {
        Picture ink;
        ink.fill(static_cast<std::byte>(++strokes));
        copy_boxes({&box, 1}, ink.data(), picture.data());
        Damage changed(fake_size);
        changed.add(box);
        for (chain.update(now); !chain.ready(now); chain.update(now)) now = chain.next_wake(true).value();
        output.answer = answer;
        drawn = 0;
        chain.submit(changed, now, [&](const Damage& damage, const Surface& surface) {
            drawn = damage.pixel_count();
            copy_boxes(damage.boxes(), picture.data(), surface.pixels);
        });
    }

    bool shows_picture() const {
        return output.panel == picture && std::equal(picture.begin(), picture.end(), chain.front()->pixels);
    }

    FakeOutput output;
    Swapchain chain{output};
    Picture picture{};
    Swapchain::Time now{1h};
    int strokes = 0;
    std::int64_t drawn = 0;
};

constexpr PixelBox one_tile{0, 0, 16, 16};

TEST_CASE("every frame shown equals a full redraw, whatever the driver answers") {
    Rig rig(GENERATE(1, 2));
    std::mt19937 random(7);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    constexpr std::array troubles{Presented::busy, Presented::reset, Presented::failed, Presented::flipping};
    for (int step = 0; step < 300; ++step) {
        const int left = below(90);
        const int top = below(60);
        const bool trouble = below(4) == 0;
        rig.frame({left, top, left + 10, top + 10}, trouble ? troubles[below(4)] : Presented::shown);
        if (!trouble) REQUIRE(rig.shows_picture());
    }
}

TEST_CASE("a buffer is drawn with what changed since it was last drawn") {
    Rig rig;
    rig.frame();
    rig.frame(one_tile);
    CHECK(rig.drawn == 100 * 70);
    rig.frame({16, 0, 32, 16});
    CHECK(rig.drawn == 2 * 256);
    rig.frame({16, 0, 32, 16});
    CHECK(rig.drawn == 256);
}

TEST_CASE("no change makes no frame and no wake-up") {
    Rig rig;
    rig.frame();
    rig.frame();
    CHECK(rig.drawn == 0);
    CHECK(rig.chain.settled());
    CHECK_FALSE(rig.chain.next_wake(false));
}

TEST_CASE("frames keep the beat of the refresh rate") {
    Rig rig;
    const Swapchain::Time start = rig.now;
    rig.frame();
    rig.now += 21ms;
    rig.frame(one_tile);
    rig.frame(one_tile);
    CHECK(rig.now - start == 40ms);
    rig.now += 1s;
    rig.frame(one_tile);
    CHECK_FALSE(rig.chain.ready(rig.now + 19ms));
}

TEST_CASE("a flip is waited for, but not for ever") {
    Rig rig;
    rig.frame({}, Presented::flipping);
    rig.chain.update(rig.now + 900ms);
    CHECK_FALSE(rig.chain.settled());
    CHECK_FALSE(rig.chain.ready(rig.now + 900ms));
    SECTION("its event comes") {
        rig.output.pending = false;
        rig.chain.update(rig.now + 901ms);
    }
    SECTION("its event is lost") {
        rig.chain.update(rig.chain.next_wake(false).value());
    }
    CHECK(rig.chain.settled());
    CHECK(rig.shows_picture());
}

TEST_CASE("a refused flip is tried again without drawing again") {
    Rig rig;
    rig.frame({}, Presented::busy);
    CHECK_FALSE(rig.chain.settled());
    CHECK(rig.chain.next_wake(false));
    rig.frame();
    CHECK(rig.drawn == 0);
    CHECK(rig.shows_picture());
}

TEST_CASE("a screen that stays busy counts as dark until it takes a frame") {
    Rig rig;
    const Swapchain::Time start = rig.now;
    while (rig.now - start < Swapchain::patience) rig.frame({}, Presented::busy);
    CHECK(rig.chain.settled());
    CHECK(rig.chain.front() == nullptr);
    rig.frame();
    CHECK(rig.shows_picture());
}

}  // namespace
}  // namespace scanfill
