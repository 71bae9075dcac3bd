#include "core/clip/exact_number.hpp"

#include <algorithm>
#include <cmath>

namespace scanfill {
namespace {

// Thousands of products of two digits still add up within 64 bits.
constexpr int digit_bits = 26;
constexpr std::int64_t digit_base = std::int64_t{1} << digit_bits;
// The 53 bits of a double lie across three digits, and a carry may need a fourth.
constexpr int digits_of_double = 4;

}  // namespace

ExactNumber::ExactNumber(int lowest, int end) : digits_(end - lowest), lowest_(lowest) {}

ExactNumber::ExactNumber(double value) {
    if (value == 0) return;
    const int highest = static_cast<int>(std::floor(std::logb(value) / digit_bits));
    lowest_ = highest - 2;
    digits_.resize(digits_of_double);
    double rest = std::ldexp(value, -highest * digit_bits);
    for (int place = 2; place >= 0; --place) {
        digits_[place] = static_cast<std::int64_t>(rest);
        rest = (rest - static_cast<double>(digits_[place])) * digit_base;
    }
    carry();
}

void ExactNumber::carry() {
    std::int64_t carried = 0;
    for (std::int64_t& digit : digits_) {
        digit += carried;
        carried = (digit + digit_base / 2) >> digit_bits;
        digit -= carried * digit_base;
    }
    while (!digits_.empty() && digits_.back() == 0) digits_.pop_back();
}

ExactNumber operator-(const ExactNumber& a, const ExactNumber& b) {
    ExactNumber result(std::min(a.lowest_, b.lowest_), std::max(a.end(), b.end()) + 1);
    auto place = result.digits_.begin() + (a.lowest_ - result.lowest_);
    std::ranges::copy(a.digits_, place);
    place = result.digits_.begin() + (b.lowest_ - result.lowest_);
    for (const std::int64_t digit : b.digits_) *place++ -= digit;
    result.carry();
    return result;
}

ExactNumber operator*(const ExactNumber& a, const ExactNumber& b) {
    ExactNumber result(a.lowest_ + b.lowest_, a.end() + b.end() + 1);
    for (std::size_t i = 0; i < a.digits_.size(); ++i) {
        for (std::size_t j = 0; j < b.digits_.size(); ++j) result.digits_[i + j] += a.digits_[i] * b.digits_[j];
    }
    result.carry();
    return result;
}

int ExactNumber::sign() const {
    if (digits_.empty()) return 0;
    return digits_.back() > 0 ? 1 : -1;
}

// In units of the last digit.
double ExactNumber::leading_digits() const {
    double value = 0;
    for (const std::int64_t digit : digits_) value = value / digit_base + static_cast<double>(digit);
    return value;
}

double ratio(const ExactNumber& a, const ExactNumber& b) {
    return std::ldexp(a.leading_digits() / b.leading_digits(), (a.end() - b.end()) * digit_bits);
}

}  // namespace scanfill
