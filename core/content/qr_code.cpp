#include "core/content/qr_code.hpp"

#include <array>
#include <qrcodegen.hpp>

#include "core/content/box_ring.hpp"

namespace scanfill {
namespace {

constexpr std::size_t most_qr_digits = 7089;

std::vector<qrcodegen::QrSegment> segments_of(const std::string& text) {
    std::vector<qrcodegen::QrSegment> segments = qrcodegen::QrSegment::makeSegments(text.c_str());
    // Unless told, readers guess the encoding, and take some UTF-8 for Shift JIS or Big5.
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte > 0x7f; })) {
        constexpr long utf8_designator = 26;
        segments.insert(segments.begin(), qrcodegen::QrSegment::makeEci(utf8_designator));
    }
    return segments;
}

Outline dark_runs(const qrcodegen::QrCode& code) {
    Outline runs;
    for (int y = 0; y < code.getSize(); ++y) {
        for (int x = 0; x < code.getSize(); ++x) {
            const int start = x;
            while (code.getModule(x, y)) ++x;  // light beyond the edge
            if (x > start) add_ring(runs, {1.0 * start, 1.0 * y, 1.0 * x, y + 1.0});
        }
    }
    return runs;
}

}  // namespace

std::optional<QrCode> encode_qr(std::string_view text, QrLevel level) {
    if (text.size() > most_qr_digits) return std::nullopt;
    try {
        const auto code = qrcodegen::QrCode::encodeSegments(segments_of(std::string(text)),
                                                            static_cast<qrcodegen::QrCode::Ecc>(level));
        return QrCode{code.getSize(), dark_runs(code)};
    } catch (const qrcodegen::data_too_long&) {
        return std::nullopt;
    }
}

std::size_t qr_capacity(QrLevel level) {
    // Version 40's, less one for naming the encoding.
    constexpr std::array<std::size_t, 4> bytes{2952, 2330, 1662, 1272};
    return bytes.at(static_cast<std::size_t>(level));
}

}  // namespace scanfill
