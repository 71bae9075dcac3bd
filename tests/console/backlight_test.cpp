#include "daemon/display/backlight.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include "tests/support/catch.hpp"

namespace scanfill {
namespace {

struct FakeSysfs {
    std::string folder = std::filesystem::temp_directory_path() / "scanfill-backlight-XXXXXX";

    FakeSysfs() { REQUIRE(mkdtemp(folder.data()) != nullptr); }
    ~FakeSysfs() { std::filesystem::remove_all(folder); }

    void add(const std::string& name, const std::string& type, int top) const {
        const std::filesystem::path device = folder + "/" + name;
        std::filesystem::create_directory(device);
        std::ofstream(device / "type") << type << "\n";
        std::ofstream(device / "max_brightness") << top << "\n";
        std::ofstream(device / "brightness") << top << "\n";
        std::ofstream(device / "bl_power") << "0\n";
    }

    int value(const std::string& file) const {
        int number = -1;
        std::ifstream(folder + "/" + file) >> number;
        return number;
    }
};

TEST_CASE_METHOD(FakeSysfs, "brightness is scaled to the backlight's range, and only 0 is dark") {
    add("panel", "raw", 31);
    const Backlight light(folder + "/panel");
    for (const auto& [percent, level] : {std::pair{100, 31}, {50, 16}, {1, 1}, {0, 0}}) {
        REQUIRE(light.set_brightness(percent));
        CHECK(value("panel/brightness") == level);
    }
}

TEST_CASE_METHOD(FakeSysfs, "a backlight may come late, and the firmware's is preferred") {
    const Backlight light(folder);
    CHECK(light.set_brightness(10).error().code == ENODEV);
    add("a", "raw", 100);
    add("b", "firmware", 100);
    REQUIRE(light.set_brightness(10));
    CHECK(value("a/brightness") == 100);
    CHECK(value("b/brightness") == 10);
}

TEST_CASE_METHOD(FakeSysfs, "a backlight that was turned off is on again at the end") {
    add("panel", "raw", 255);
    {
        Backlight light(folder);
        light.set_power(false);
        CHECK(value("panel/bl_power") == 4);
    }
    CHECK(value("panel/bl_power") == 0);
}

TEST_CASE("a headless daemon has a backlight only if it is given one") {
    CHECK(backlight_folder({.backend = Backend::headless}).empty());
    CHECK(backlight_folder({.backend = Backend::headless, .backlight = "/tmp/fake"}) == "/tmp/fake");
    CHECK(backlight_folder({.backlight = "panel"}) == "/sys/class/backlight/panel");
    CHECK(backlight_folder({}) == "/sys/class/backlight");
}

}  // namespace
}  // namespace scanfill
