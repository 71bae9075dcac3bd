#pragma once

#include <span>

#include "core/scene/moment.hpp"
#include "core/scene/scene.hpp"

namespace scanfill {

// Which child a `pages` node shows, and how far it is in giving way to the next.
class Pager {
public:
    // `pages` are the children that are not hidden, by arrival. Returns when it next changes, which in motion is now.
    std::optional<Seconds> advance(const Scene& scene, Slot group, std::span<const Slot> pages, Seconds now);
    // Makes the next `advance` go to the child that `show` names, even if that name is not new.
    void obey_show() { wanted_ = no_slot; }

    // These add to attributes that stand in for the node's own.
    void dress_group(const Scene& scene, Slot group, Settings& changes) const;
    void dress_page(const Scene& scene, Slot page, Settings& changes) const;

private:
    void turn_to(Slot page, Seconds when);
    void cycle(const Scene& scene, std::span<const Slot> pages, Seconds now);

    Slot wanted_ = no_slot;
    Slot current_ = no_slot;
    Slot leaving_ = no_slot;
    Seconds since_{};  // the current page's time counts from here
    Seconds stay_{};   // 0 for ever
    Seconds turned_{};
    Transition transition_ = Transition::none;
    double progress_ = 1;
    bool is_measured_ = false;
    Box frame_;            // round all the pages
    bool covers_ = false;  // the current page is opaque wherever the leaving one paints
};

}  // namespace scanfill
