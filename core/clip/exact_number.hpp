#pragma once

#include <cstdint>
#include <vector>

namespace scanfill {

// Sums and products of finite doubles, with no rounding, overflow or underflow. It allocates, so it is for the few
// questions that floating point leaves open.
class ExactNumber {
public:
    explicit ExactNumber(double value);

    friend ExactNumber operator-(const ExactNumber& a, const ExactNumber& b);
    friend ExactNumber operator*(const ExactNumber& a, const ExactNumber& b);
    // The quotient, to within a few units in the last place. `b` is not zero.
    friend double ratio(const ExactNumber& a, const ExactNumber& b);

    int sign() const;

private:
    ExactNumber(int lowest, int end);
    int end() const { return lowest_ + static_cast<int>(digits_.size()); }
    void carry();
    double leading_digits() const;

    // Least first. Each is at most half the base either way, so the last, which is never 0, gives the sign.
    std::vector<std::int64_t> digits_;
    int lowest_ = 0;  // the power of the base that the first digit counts
};

}  // namespace scanfill
