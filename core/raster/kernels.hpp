#pragma once

#include "core/color/surface.hpp"
#include "core/raster/coverage.hpp"
#include "core/raster/edge_table.hpp"
#include "core/raster/layer.hpp"

namespace scanfill {

// The inner loops, written once in kernels/ and built for each instruction set. All sets give the same bytes.
struct Kernels {
    // Makes the planes of a new layer blank.
    void (*blank)(Layer& layer);
    // The area filler. It spends no time on edges that touch no `open` tile.
    void (*add_edges)(Coverage& coverage, const EdgeTable& edges, int band, const TileSet& open);
    // Adds an upright rectangle that lies on the screen.
    void (*add_box)(Coverage& coverage, const Box& box, int band);
    // Composes the covered pixels behind what the layer has.
    void (*paint)(Coverage& coverage, FillRule rule, Ink ink, Layer& layer);
    // Writes tiles to the surface, once each and over the background, and leaves them blank in the layer.
    void (*store)(Layer& layer, const TileSet& tiles, Ink background, int band, const Surface& surface);
};

// Those of the best instruction set that the CPU has and `cap_simd` allows.
const Kernels& active_kernels();

}  // namespace scanfill
