#include "core/protocol/scene_file.hpp"

#include <algorithm>

#include "core/protocol/session.hpp"

namespace scanfill {

tl::expected<Scene, std::vector<LineError>> load_scene(std::string_view text, const Limits& limits) {
    Scene scene;
    Session session(scene, limits);
    std::vector<LineError> errors;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (is_skipped(line)) {
            continue;
        }
        Outcome outcome = session.run(parse_command(line, limits));
        if (auto* reply = std::get_if<Reply>(&outcome); reply != nullptr && !*reply) {
            errors.push_back({number, std::move(reply->error())});
        }
    }
    if (!errors.empty()) {
        return tl::make_unexpected(std::move(errors));
    }
    return scene;
}

}  // namespace scanfill
