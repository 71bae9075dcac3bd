#include "tests/text/lettering.hpp"

namespace scanfill::test {
namespace {

// Where each copy of the text starts at this age.
std::vector<double> ticker_starts(const Node& node, double age) {
    std::vector<Mark> marks;
    node.content->look(node, Seconds(age), {}, nullptr).content->add_marks(node, marks);
    std::vector<double> starts(marks.size());
    std::ranges::transform(marks, starts.begin(), [](const Mark& mark) { return mark.region.stamps_at.x; });
    return starts;
}

TEST_CASE("A ticker moves by time, in fractions of a pixel, and comes round again") {
    const Node node = node_from("text 30 0 abcdefghijklmnopqrst w=100 overflow=scroll speed=50" + mono);
    REQUIRE(node.content->changes_by_itself(node));
    CHECK(node.content->look(node, Seconds(3), {}, nullptr).until_age == Seconds(3));
    CHECK(node.content->window(node) == own_box(node));
    CHECK(ticker_starts(node, 0) == std::vector{30.0});
    CHECK(is_near(ticker_starts(node, 0.005).at(0), 29.75));

    const double round = 20 * mono_width + 40;
    CHECK(is_near(ticker_starts(node, 4).at(1), 30 + round - 200));
    CHECK(is_near(ticker_starts(node, round / 50 + 1).at(0), -20));
}

TEST_CASE("Right-to-left text scrolls to the right") {
    const Node node = node_from("text 0 0 'שלום עולם שלום עולם' w=50 overflow=scroll speed=10");
    CHECK(is_near(ticker_starts(node, 1).at(0), 10));
}

TEST_CASE("Text that fits its w stays still") {
    const Node node = node_from("text 0 0 abc w=100 overflow=scroll");
    CHECK(!node.content->changes_by_itself(node));
    CHECK(!node.content->window(node));
}

}  // namespace
}  // namespace scanfill::test
