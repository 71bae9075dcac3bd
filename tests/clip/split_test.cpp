#include "core/clip/split.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/clip/crossing.hpp"
#include "core/clip/exact_number.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/geos.hpp"
#include "tests/support/random.hpp"

namespace scanfill::test {
namespace {

Outline outline_from_rings(const std::vector<Ring>& rings) {
    Outline outline;
    for (const Ring& ring : rings) {
        outline.points.insert(outline.points.end(), ring.begin(), ring.end());
        outline.end_contour();
    }
    return outline;
}

Ring square_at(double x, double y, double side) {
    return {{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}};
}

Parts parts_of(const std::vector<Ring>& subject, const std::vector<Ring>& clip, FillRule rule = FillRule::nonzero) {
    Budget budget;
    return split(outline_from_rings(subject), outline_from_rings(clip), rule, budget).value();
}

int winding_round(const Outline& outline, Point point) {
    int winding = 0;
    for (std::size_t index = 0; index < outline.contours.size(); ++index) {
        Point from = outline.contour(index).back();
        for (const Point to : outline.contour(index)) {
            const double side = cross(to - from, point - from);
            if (from.y <= point.y && to.y > point.y && side > 0) ++winding;
            if (from.y > point.y && to.y <= point.y && side < 0) --winding;
            from = to;
        }
    }
    return winding;
}

struct GeosCell {
    Point within;
    double area = 0;
};

// GEOS takes no self-crossing polygon, so it cuts the plane along all the edges, and each cell is judged by a point.
std::vector<GeosCell> geos_cells(const std::vector<Ring>& a, const std::vector<Ring>& b) {
    std::vector<GEOSGeometry*> lines;
    for (const auto* rings : {&a, &b}) {
        for (const Ring& ring : *rings) lines.push_back(GEOSGeom_createLineString(geos_ring(ring)));
    }
    const Geometry all = owned(GEOSGeom_createCollection(GEOS_MULTILINESTRING, lines.data(), lines.size()));
    const Geometry noded = owned(GEOSUnaryUnionPrec(all.get(), 1e-10));
    const GEOSGeometry* const input = noded.get();
    const Geometry polygons = owned(GEOSPolygonize(&input, 1));
    std::vector<GeosCell> cells;
    for (int index = 0; index < GEOSGetNumGeometries(polygons.get()); ++index) {
        const GEOSGeometry* const polygon = GEOSGetGeometryN(polygons.get(), index);
        const Geometry point = owned(GEOSPointOnSurface(polygon));
        GeosCell cell{.area = geos_area(polygon)};
        GEOSGeomGetX(point.get(), &cell.within.x);
        GEOSGeomGetY(point.get(), &cell.within.y);
        cells.push_back(cell);
    }
    return cells;
}

std::vector<Ring> rings_on_grid(Random& random, int side, double pitch) {
    std::vector<Ring> rings(random.integer(1, 3));
    for (Ring& ring : rings) {
        if (random.chance(0.3)) {
            ring = square_at(random.integer(0, side), random.integer(0, side), random.integer(1, side));
        } else {
            ring.resize(random.integer(3, 9));
            for (Point& point : ring) point = {1.0 * random.integer(0, side), 1.0 * random.integer(0, side)};
        }
        for (Point& point : ring) point = point * pitch;
    }
    return rings;
}

bool has_valid_rings(const Outline& outline) {
    for (std::size_t index = 0; index < outline.contours.size(); ++index) {
        if (GEOSisValid(geos_polygon(outline.contour(index)).get()) != 1) return false;
    }
    return true;
}

}  // namespace

TEST_CASE("the parametric form gives t and u") {
    Predicates predicates;
    const Chord a{{100, 100}, {200, 200}};
    const Chord b{{150, 150}, {200, 150}};
    CHECK(predicates.parameter(a, b) == 0.5);
    CHECK(predicates.parameter(b, a) == 0);
    CHECK(predicates.crossing_point(a, b) == Point{150, 150});
    CHECK(predicates.lies_inside(a, b.from));
    CHECK_FALSE(predicates.cross_inside(a, b));
}

TEST_CASE("the side of a line is exact where floating point is not") {
    Predicates predicates;
    for (int x = 0; x < 16; ++x) {
        for (int y = 0; y < 16; ++y) {
            const Point near_diagonal{0.5 + std::ldexp(x, -53), 0.5 + std::ldexp(y, -53)};
            CHECK(predicates.side({near_diagonal, {12, 12}}, {24, 24}) == (y > x) - (y < x));
        }
    }
    CHECK(predicates.side({{0, 0}, {1e-300, 0}}, {0, 5e-324}) == 1);
    const ExactNumber tiny = ExactNumber(1e9) - (ExactNumber(1e9) - ExactNumber(-3e-200));
    CHECK(ratio(tiny * tiny, tiny) == Approx(-3e-200).epsilon(1e-15));
}

TEST_CASE("a square is split by itself and by its neighbours") {
    const Ring square = square_at(0, 0, 10);
    const Parts itself = parts_of({square}, {square});
    CHECK(std::ranges::is_permutation(itself.inside.points, square));
    CHECK(itself.outside == Outline{});
    for (const Ring& neighbour : {square_at(10, 0, 10), square_at(10, 10, 10), square_at(10, 3, 2)}) {
        const Parts parts = parts_of({square}, {neighbour});
        CHECK(parts.inside == Outline{});
        CHECK(std::ranges::is_permutation(parts.outside.points, square));
    }
}

TEST_CASE("a hole is a ring of its own, wound the other way, even where it touches") {
    const Parts parts = parts_of({square_at(0, 0, 10)}, {{{0, 5}, {4, 3}, {4, 7}}});
    CHECK(signed_area(parts.inside) == 8);
    CHECK(parts.outside.contours.size() == 2);
    CHECK(signed_area(parts.outside) == 92);
}

TEST_CASE("shapes with no area have no parts") {
    for (const Ring& ring : {Ring{}, Ring{{1, 1}}, Ring{{1, 1}, {5, 5}}, Ring{{1, 1}, {5, 5}, {3, 3}}}) {
        CHECK(parts_of({ring}, {square_at(0, 0, 4)}).inside == Outline{});
        CHECK(parts_of({ring}, {ring}).outside == Outline{});
        CHECK(signed_area(parts_of({square_at(0, 0, 4)}, {ring}).outside) == 16);
    }
}

TEST_CASE_METHOD(GeosLibrary, "polygons on a small grid are clipped as GEOS clips them") {
    for (unsigned seed = 0; seed < 1500; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        // Tenths are rounded, which turns many a touch into a near miss.
        const double pitch = seed % 3 == 0 ? 0.1 : 1;
        const int side = random.integer(2, 9);
        const auto a_rings = rings_on_grid(random, side, pitch);
        const auto b_rings = rings_on_grid(random, side, pitch);
        const Outline a = outline_from_rings(a_rings);
        const Outline b = outline_from_rings(b_rings);
        const FillRule rule = random.chance(0.5) ? FillRule::nonzero : FillRule::evenodd;
        const std::vector<GeosCell> cells = geos_cells(a_rings, b_rings);

        const auto check = [&](const Outline& result, bool (*keeps)(bool, bool)) {
            double area = 0;
            int misplaced = 0;
            for (const auto& [within, cell_area] : cells) {
                const bool kept =
                    keeps(is_inside(winding_round(a, within), rule), is_inside(winding_round(b, within), rule));
                area += kept ? cell_area : 0;
                misplaced += cell_area > 1e-8 && winding_round(result, within) != (kept ? 1 : 0);
            }
            REQUIRE(signed_area(result) == Approx(area).epsilon(0).margin(1e-8));
            REQUIRE(misplaced == 0);
            if (pitch == 1) REQUIRE(has_valid_rings(result));
        };
        Budget budget;
        const Parts parts = split(a, b, rule, budget).value();
        check(parts.inside, [](bool in_a, bool in_b) { return in_a && in_b; });
        check(parts.outside, [](bool in_a, bool in_b) { return in_a && !in_b; });
        check(combine(SetOperation::unite, a, b, rule, budget).value(),
              [](bool in_a, bool in_b) { return in_a || in_b; });
        check(combine(SetOperation::exclusive_or, a, b, rule, budget).value(),
              [](bool in_a, bool in_b) { return in_a != in_b; });
    }
}

TEST_CASE("the corpus cases have their stated areas") {
    const char* const corpus = std::getenv("SCANFILL_CORPUS");
    if (corpus == nullptr) {
        WARN("skipped: SCANFILL_CORPUS is not set");
        return;
    }
    const auto rings_in = [](const nlohmann::json& lists) {
        std::vector<Ring> rings;
        for (const auto& list : lists) {
            rings.emplace_back();
            for (const auto& pair : list) rings.back().push_back({pair[0].get<double>(), pair[1].get<double>()});
        }
        return rings;
    };
    for (const char* const file : {"clipper2", "martinez", "polygon_clipping"}) {
        const auto cases = nlohmann::json::parse(std::ifstream(std::string(corpus) + "/clip/" + file + ".json"));
        REQUIRE_FALSE(cases.empty());
        for (const auto& each : cases) {
            INFO(each["name"].get<std::string>());
            const FillRule rule = each["rule"] == "evenodd" ? FillRule::evenodd : FillRule::nonzero;
            const Parts parts = parts_of(rings_in(each["subject"]), rings_in(each["clip"]), rule);
            const auto inside = each["intersection_area"].get<double>();
            const auto outside = each["difference_area"].get<double>();
            CHECK(std::abs(signed_area(parts.inside) - inside) <= 1e-6 * (inside + outside));
            CHECK(std::abs(signed_area(parts.outside) - outside) <= 1e-6 * (inside + outside));
        }
    }
}

TEST_CASE("clipping stops at its budget") {
    const Outline a = outline_from_rings({square_at(0, 0, 10)});
    const Outline b = outline_from_rings({square_at(5, 5, 10)});
    Budget two_crossings{.crossings = 2};
    CHECK(split(a, b, FillRule::nonzero, two_crossings).has_value());
    const auto again = split(a, b, FillRule::nonzero, two_crossings);
    CHECK((!again && again.error() == OverBudget::crossings));
    Budget few_steps{.steps = 10};
    const auto hurried = split(a, b, FillRule::nonzero, few_steps);
    CHECK((!hurried && hurried.error() == OverBudget::steps));
}

TEST_CASE("sixteen times the edges take under twice the steps each") {
    const int kind = GENERATE(0, 1, 2);
    const auto steps_for = [&](int count) {
        std::vector<Ring> rings(1);
        for (int index = 0; index < count; ++index) {
            const double x = 2.0 * index;
            const double angle = 6.28 * index / count;
            if (kind == 0) rings.push_back(square_at(x, 0, 1));
            if (kind == 1) rings.push_back({{x, 0}, {x + 1, 0}, {x + 1e6, 1e6}});
            if (kind == 2) rings[0].push_back(Point{std::cos(angle), std::sin(angle)} * (index % 2 == 0 ? 500 : 1000));
        }
        Budget budget;
        REQUIRE(split(outline_from_rings(rings), {}, FillRule::nonzero, budget).has_value());
        return Budget{}.steps - budget.steps;
    };
    CAPTURE(kind);
    CHECK(steps_for(32'000) < 32 * steps_for(2'000));
}

}  // namespace scanfill::test
