#include "core/protocol/session_split.hpp"

#include "core/protocol/value_text.hpp"
#include "core/scene/content/combine.hpp"

namespace scanfill {

Reply split_reply(const Command& command, const Limits& limits) {
    const Settings& given = command.settings;
    const Result<Parts> parts =
        split_shapes(*given.get(attr::split_subject), *given.get(attr::split_clip), given.get(attr::rule), limits);
    if (!parts) return tl::unexpected(parts.error());
    std::string json = R"({"inside":)";
    append_json_rings(json, parts->inside);
    json += R"(,"outside":)";
    append_json_rings(json, parts->outside);
    json += '}';
    return json;
}

}  // namespace scanfill
