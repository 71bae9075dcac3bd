// GEOS, the independent implementation that clipping is checked and timed against.
#pragma once

#include <geos_c.h>

#include <memory>
#include <stdexcept>

#include "core/geometry/outline.hpp"

namespace scanfill::test {

struct GeometryDeleter {
    void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy(geometry); }
};
using Geometry = std::unique_ptr<GEOSGeometry, GeometryDeleter>;

inline Geometry owned(GEOSGeometry* geometry) {
    if (geometry == nullptr) throw std::runtime_error("GEOS failed");
    return Geometry(geometry);
}

// GEOS works while one of these lives.
struct GeosLibrary {
    GeosLibrary() { initGEOS(nullptr, nullptr); }
    GeosLibrary(const GeosLibrary&) = delete;
    GeosLibrary& operator=(const GeosLibrary&) = delete;
    ~GeosLibrary() { finishGEOS(); }
};

// Closed. The caller owns it.
inline GEOSCoordSequence* geos_ring(std::span<const Point> points) {
    GEOSCoordSequence* const sequence = GEOSCoordSeq_create(points.size() + 1, 2);
    for (std::size_t i = 0; i <= points.size(); ++i) {
        GEOSCoordSeq_setXY(sequence, i, points[i % points.size()].x, points[i % points.size()].y);
    }
    return sequence;
}

inline Geometry geos_polygon(std::span<const Point> points) {
    return owned(GEOSGeom_createPolygon(GEOSGeom_createLinearRing(geos_ring(points)), nullptr, 0));
}

inline double geos_area(const GEOSGeometry* geometry) {
    double area = 0;
    GEOSArea(geometry, &area);
    return area;
}

// By the shoelace formula. Rings that run clockwise on the screen count as positive.
inline double signed_area(const Outline& outline) {
    double twice = 0;
    for (std::size_t index = 0; index < outline.contours.size(); ++index) {
        const std::span<const Point> ring = outline.contour(index);
        for (std::size_t i = 2; i < ring.size(); ++i) twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    }
    return twice / 2;
}

}  // namespace scanfill::test
