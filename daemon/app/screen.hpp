#pragma once

#include <chrono>
#include <cstdint>
#include <memory>

#include "core/raster/crew.hpp"
#include "core/scene/stage.hpp"
#include "daemon/display/swapchain.hpp"

namespace scanfill {

// A scene as it was at one moment. Serials rise from 1.
struct Snapshot {
    Scene scene;
    std::uint64_t serial = 0;
};

// Totals over all screens since the start.
struct FrameStats {
    using Milliseconds = std::chrono::duration<double, std::milli>;

    std::uint64_t frames = 0;
    std::uint64_t pixels_written = 0;
    // Finding the damage and drawing it, without the wait for the screen.
    Milliseconds last_time{};
    Milliseconds longest_time{};
    Milliseconds total_time{};
};

// Keeps one output in step with the snapshots, on the render thread.
class Screen {
public:
    explicit Screen(std::shared_ptr<Output> output);

    const std::shared_ptr<Output>& output() const { return output_; }

    // Does whatever is due towards showing `latest`.
    void advance(Snapshot& latest, Crew& crew, FrameStats& stats);
    // When to advance next; nothing if only a new snapshot or a display event can bring work.
    std::optional<Swapchain::Time> next_wake(const Snapshot& latest) const;

    // That snapshot or a later one is on show, or the screen is dark.
    bool has_shown(std::uint64_t serial) const { return shown_ >= serial || front() == nullptr; }
    // The buffer on show; null while the screen is dark.
    const Surface* front() const { return chain_.front(); }

private:
    void note_shown();
    void submit(Snapshot& latest, Swapchain::Time now, Crew& crew, FrameStats& stats);

    std::shared_ptr<Output> output_;
    Swapchain chain_;
    Stage stage_;
    Damage no_damage_;
    std::uint64_t staged_ = 0;
    std::uint64_t shown_ = 0;
};

}  // namespace scanfill
