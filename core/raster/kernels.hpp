#pragma once

#include "core/color/surface.hpp"
#include "core/raster/coverage.hpp"
#include "core/raster/edge_table.hpp"
#include "core/raster/layer.hpp"
#include "core/raster/mask.hpp"
#include "core/raster/shader.hpp"

namespace scanfill {

// Where the colours to paint come from. With any of the pointers, only the alpha of the ink counts, as an opacity.
struct Source {
    Ink ink;
    const Shader* shader = nullptr;
    Layer* layer = nullptr;                  // the tiles that are read from it are left blank
    const std::uint32_t* columns = nullptr;  // premultiplied, 16 pixels for each x of the band; for `paint_tiles`
};

// The inner loops, written once in kernels/ and built for each instruction set. All sets give the same bytes.
struct Kernels {
    // Makes the planes of a new layer blank.
    void (*blank)(Layer& layer);
    // The area filler. It spends no time on edges that touch no `open` tile.
    void (*add_edges)(Coverage& coverage, const EdgeTable& edges, int band, const TileSet& open);
    // Adds an upright rectangle that lies on the screen.
    void (*add_box)(Coverage& coverage, const Box& box, int band);
    void (*add_masks)(Coverage& coverage, std::span<const PlacedMasks::Placed> masks, int band, int screen_width,
                      const TileSet& open);
    // Composes the covered pixels behind what the layer has.
    void (*paint)(Coverage& coverage, FillRule rule, const Source& source, Layer& layer);
    // The same for whole tiles, which must be open. The source is no plain ink, and the coverage stays empty.
    void (*paint_tiles)(Coverage& coverage, const TileSet& tiles, const Source& source, Layer& layer);
    // Makes the wanted tiles blank.
    void (*wipe)(Layer& layer);
    // Writes the wanted tiles to the surface, once each and over the background, and leaves them blank.
    void (*store)(Layer& layer, Ink background, const Surface& surface);
    // Moves one tile into a bitmap's. False if it is all transparent.
    bool (*take_tile)(Layer& layer, int tile, Ink background, Bitmap::Tile& to);
};

// Those of the best instruction set that the CPU has and `cap_simd` allows.
const Kernels& active_kernels();

}  // namespace scanfill
