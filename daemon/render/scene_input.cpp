#include "daemon/render/scene_input.hpp"

#include "core/protocol/reply.hpp"
#include "core/protocol/scene_file.hpp"
#include "daemon/assets/pictures.hpp"
#include "daemon/client/input_file.hpp"

namespace scanfill {

tl::expected<Scene, std::string> read_scene_file(const std::string& path, Size screen) {
    const Attempt<std::string> text = read_input_file(path);
    if (!text) return tl::make_unexpected("scanfill: " + text.error().message + '\n');
    Pictures pictures({.directories = {"/"}, .base = folder_of(path)}, {});
    auto scene = load_scene(*text, {}, screen, pictures.loader());
    if (scene) return std::move(*scene);
    FaultList faults(path);
    for (const LineError& refused : scene.error()) faults.add(refused.line, describe(refused.error));
    return tl::make_unexpected(faults.text());
}

}  // namespace scanfill
