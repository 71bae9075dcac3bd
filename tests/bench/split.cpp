// Times splitting two outlines of 100,000 points, beside the intersection and the difference of GEOS.
#include "core/clip/split.hpp"

#include <fmt/core.h>

#include <chrono>
#include <numbers>
#include <random>

#include "tests/support/geos.hpp"

namespace scanfill::test {
namespace {

constexpr int outline_points = 100'000;

struct Coast {
    const char* name;
    int waves;
    double wave_height;
    double roughness;
};

Outline island(const Coast& coast, Point centre, unsigned seed) {
    std::mt19937 engine(seed);
    std::uniform_real_distribution<double> noise(-1, 1);
    Outline outline;
    for (int index = 0; index < outline_points; ++index) {
        const double angle = 2 * std::numbers::pi * index / outline_points;
        const double radius =
            400 + coast.wave_height * std::sin(coast.waves * angle + seed) + coast.roughness * noise(engine);
        outline.points.push_back(centre + Point{std::cos(angle), std::sin(angle)} * radius);
    }
    outline.end_contour();
    return outline;
}

double best_milliseconds(const auto& work) {
    using Clock = std::chrono::steady_clock;
    auto best = Clock::duration::max();
    for (int round = 0; round < 3; ++round) {
        const auto start = Clock::now();
        work();
        best = std::min(best, Clock::now() - start);
    }
    return std::chrono::duration<double, std::milli>(best).count();
}

// Whether the two agree on the areas.
bool compare_on(const Coast& coast) {
    const Outline subject = island(coast, {500, 500}, 1);
    const Outline clip = island(coast, {530, 510}, 2);
    const Geometry geos_subject = geos_polygon(subject.points);
    const Geometry geos_clip = geos_polygon(clip.points);
    Parts parts;
    Geometry inside;
    Geometry outside;
    const double ours = best_milliseconds([&] {
        Budget budget;
        parts = split(subject, clip, FillRule::nonzero, budget).value();
    });
    const double intersection =
        best_milliseconds([&] { inside = owned(GEOSIntersection(geos_subject.get(), geos_clip.get())); });
    const double difference =
        best_milliseconds([&] { outside = owned(GEOSDifference(geos_subject.get(), geos_clip.get())); });
    fmt::print("| {} | {} | {:.1f} | {:.1f} | {:.1f} |\n", coast.name,
               parts.inside.contours.size() + parts.outside.contours.size(), ours, intersection, difference);
    const double error = std::max(std::abs(signed_area(parts.inside) - geos_area(inside.get())),
                                  std::abs(signed_area(parts.outside) - geos_area(outside.get())));
    return error <= 1e-6 * signed_area(subject);
}

}  // namespace
}  // namespace scanfill::test

int main() {
    using namespace scanfill::test;
    const GeosLibrary geos;
    fmt::print(
        "| split, ms | rings | scanfill, both parts | GEOS {} intersection | difference |\n|---|---|---|---|---|\n",
        GEOS_VERSION);
    for (const Coast& coast : {Coast{"circles", 0, 0, 0}, Coast{"waves", 500, 30, 0}, Coast{"rough", 7, 40, 2}}) {
        if (compare_on(coast)) continue;
        fmt::print(stderr, "The areas disagree, so the times do not compare.\n");
        return 1;
    }
}
