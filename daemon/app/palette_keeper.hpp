#pragma once

#include "core/scene/stage_palette.hpp"
#include "daemon/display/display.hpp"

namespace scanfill {

// Keeps the palette of an 8-bit screen fit for its picture. A review costs a full frame and more, so reviews take at
// most a tenth of the time; in between, changes are drawn in the palette in use.
class PaletteKeeper {
public:
    // For any other screen it does nothing.
    explicit PaletteKeeper(const Output& output);

    // Takes whether the picture has changed since the last call. True if the palette is a new one.
    bool update(const Stage& stage, bool changed, Display::Time now, Crew& crew);
    // Nothing if the palette has been reviewed for the present picture.
    std::optional<Display::Time> next_review() const { return unreviewed_ ? std::optional(due_) : std::nullopt; }
    // Null before the first update.
    const std::shared_ptr<const ScreenPalette>& palette() const { return palette_; }

private:
    bool chooses_ = false;
    bool unreviewed_ = false;
    Display::Time due_;
    std::shared_ptr<const ScreenPalette> palette_;
};

}  // namespace scanfill
