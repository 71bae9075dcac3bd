// What commands do to canvases. A canvas's bitmap, if it has one, is its size rounded up to whole pixels.
#pragma once

#include "core/protocol/command.hpp"
#include "core/protocol/reply.hpp"
#include "core/scene/scene.hpp"

namespace scanfill {

// Refuses a canvas of too many pixels, and passes any other node.
Reply check_canvas_size(const Node& node);

// Crops or extends a canvas's pixels to its size. If it has none, it takes those of `earlier`, which may be null.
// Other kinds of node stay as they are.
void fit_canvas(Node& node, const Node* earlier);

void paint_canvas(Scene& scene, Slot canvas, const Node& shape);
// `settings` are those of a `flood` command.
Reply flood_canvas(Scene& scene, Slot canvas, const Settings& settings);
void blank_canvas(Scene& scene, Slot canvas);

// Whether a command that names the canvas could take longer than a client's turn.
bool is_heavy_on_canvas(const Node& canvas, const Command& command);

}  // namespace scanfill
