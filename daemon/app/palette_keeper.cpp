#include "daemon/app/palette_keeper.hpp"

namespace scanfill {

PaletteKeeper::PaletteKeeper(const Output& output) {
    if (output.info().format != PixelFormat::c8) return;
    const std::vector<Color> fixed = output.fixed_palette();
    chooses_ = fixed.empty();
    if (!chooses_) palette_ = std::make_shared<const ScreenPalette>(Palette(fixed));
}

bool PaletteKeeper::update(const Stage& stage, bool changed, Display::Time now, Crew& crew) {
    unreviewed_ = chooses_ && (unreviewed_ || changed);
    if (!unreviewed_ || now < due_) return false;
    const auto before = std::exchange(palette_, palette_for(stage, crew, palette_));
    due_ = now + 10 * (std::chrono::steady_clock::now() - now);
    unreviewed_ = false;
    return palette_ != before;
}

}  // namespace scanfill
