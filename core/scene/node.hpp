#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/scene/attributes.hpp"
#include "core/scene/time/attributes.hpp"

namespace scanfill {

// The attributes that were given, each at most once. Their order does not count.
class Settings {
public:
    struct Setting {
        const Attribute* attribute = nullptr;
        Value value;
    };

    // Null if the attribute was not given.
    const Value* find(const Attribute& attribute) const {
        for (const Setting& setting : settings_) {
            if (setting.attribute == &attribute) {
                return &setting.value;
            }
        }
        return nullptr;
    }

    // The value given, else the attribute's default.
    template <typename T>
    T get(const Key<T>& key) const {
        return read_value(key, find(key));
    }

    bool has(const Attribute& attribute) const { return find(attribute) != nullptr; }
    auto begin() const { return settings_.begin(); }
    auto end() const { return settings_.end(); }
    std::size_t size() const { return settings_.size(); }

    // The value must be of the attribute's type.
    void set(const Attribute& attribute, Value value);
    // Does nothing if the attribute was not given.
    void erase(const Attribute& attribute);
    void reserve(std::size_t count) { settings_.reserve(count); }

    // Whether everything in `other` is here too, with an equal value.
    bool includes(const Settings& other) const;
    Settings overlaid_with(const Settings& changes) const;

    friend bool operator==(const Settings& a, const Settings& b) { return a.size() == b.size() && a.includes(b); }

private:
    std::vector<Setting> settings_;
};

enum class NodeKind : std::uint8_t {
    group,
    pages,
    polygon,
    rect,
    circle,
    ellipse,
    path,
    arc,
    line,
    polyline,
    combine,
    canvas,
    text,
    clock,
    qr,
    chart,
    image,
    face,
    mesh,
};

// Whether a node of the kind holds others.
constexpr bool is_group(NodeKind kind) {
    return kind == NodeKind::group || kind == NodeKind::pages;
}

struct Animations;
class Content;

// One thing in the scene. A scene holds it as a NodePointer and never changes it, so any thread may read it.
struct Node {
    NodeKind kind = NodeKind::group;
    std::string id;     // empty if it has none
    Settings settings;  // all but the id
    // What the settings yield, for the kinds that have a ContentMaker.
    std::shared_ptr<const Content> content;
    std::shared_ptr<const Animations> animations;  // null if it has none

    template <typename T>
    T get(const Key<T>& key) const {
        return settings.get(key);
    }

    bool has(const Attribute& attribute) const { return settings.has(attribute); }

    friend bool operator==(const Node&, const Node&) = default;
};

using NodePointer = std::shared_ptr<const Node>;

// A shape's paints. Their defaults depend on each other and on its kind, which `get` does not know.
Paint fill_of(const Node& node);
Paint stroke_of(const Node& node);
// The same holds for `touch`.
bool takes_touch(const Node& node);

}  // namespace scanfill
