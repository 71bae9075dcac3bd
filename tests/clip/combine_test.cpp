#include <numbers>

#include "core/protocol/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/picture.hpp"

namespace scanfill::test {
namespace {

struct ClippingClient {
    Limits limits;
    Scene scene;
    Session session{scene, limits};

    std::string send(std::string_view line) {
        std::string reply;
        append_reply(reply, std::get<Reply>(session.run(parse_command(line, limits))));
        reply.pop_back();
        return reply;
    }
};

const std::string two_squares = " 10,10,50,10,50,50,10,50 30,30,60,30,60,60,30,60";

double painted_area(const std::string& commands) {
    return render(commands, {100, 100}).area();
}

}  // namespace

TEST_CASE("combine paints what its operation keeps") {
    CHECK(painted_area("combine intersect" + two_squares) == Approx(400));
    CHECK(painted_area("combine subtract" + two_squares) == Approx(1600 - 400));
    CHECK(painted_area("combine union" + two_squares) == Approx(1600 + 900 - 400));
    CHECK(painted_area("combine XOR" + two_squares) == Approx(1600 + 900 - 800));
}

TEST_CASE("combine strokes only the border of its result") {
    const Picture polygon =
        render("polygon 10,10 50,10 50,30 60,30 60,60 30,60 30,50 10,50 stroke=red stroke-width=4", {80, 80});
    CHECK(render("combine union" + two_squares + " stroke=red stroke-width=4", {80, 80}) == polygon);
}

TEST_CASE("combine keeps curves round when it is scaled up") {
    const std::string quarter = "combine intersect 'M-1 0A1 1 0 0 1 1 0A1 1 0 0 1 -1 0z' 0,0,2,0,2,2,0,2";
    CHECK(painted_area(quarter + " origin=0,0 scale=90") == Approx(std::numbers::pi * 90 * 90 / 4).margin(2));
}

TEST_CASE("set changes the operation, the shapes and the rule of a combine") {
    const std::string drawn = "combine union" + two_squares + " id=c\n";
    CHECK(painted_area(drawn + "set c op=intersect") == Approx(400));
    CHECK(painted_area(drawn + "set c b=/") == Approx(1600));
    const std::string nested = drawn + "set c b=/ a=0,0,9,0,9,9,0,9/3,3,6,3,6,6,3,6\n";
    CHECK(painted_area(nested) == Approx(81));
    CHECK(painted_area(nested + "set c rule=evenodd") == Approx(72));
    CHECK(painted_area(drawn + "set c op=intersect a=/ stroke=red") == 0);
}

TEST_CASE_METHOD(ClippingClient, "a combine has the box of its result, and dumps as it was sent") {
    REQUIRE(send("combine intersect" + two_squares + " id=c") == "ok");
    CHECK(send("get c").find(R"("box":[30,30,20,20])") != std::string::npos);
    CHECK(send("dump").find("combine intersect" + two_squares) != std::string::npos);
    CHECK(send("hit 40 40") == R"(ok "c")");
    CHECK(send("hit 20 20") == "ok null");
    REQUIRE(send("set c a=/") == "ok");
    CHECK(send("dump").find("combine intersect / 30,30") != std::string::npos);
}

TEST_CASE_METHOD(ClippingClient, "split replies with lists of rings") {
    const std::string halves = R"(ok {"inside":[[[2,0],[4,0],[2,2]]],"outside":[[[2,2],[0,4],[0,0],[2,0]]]})";
    CHECK(send("split 0,0,4,0,0,4 2,-1,9,-1,9,9,2,9") == halves);
    CHECK(send(R"({"cmd":"split","subject":[[0,0],[4,0],[0,4]],"clip":"M2 -1H9V9H2z"})") == halves);
    CHECK(send("split 0,0,4,0,0,4/0,0,4,0,0,4 / rule=evenodd") == R"(ok {"inside":[],"outside":[]})");
    CHECK(send(R"({"cmd":"split","subject":null,"clip":[]})").starts_with("error"));
    CHECK(send("split 0,0,4,0,0,4").starts_with("error syntax"));
    CHECK(send("split 0,0,4,0,0 1,1,2,2,3,1").starts_with("error value"));
}

TEST_CASE_METHOD(ClippingClient, "shapes that cross too often are refused") {
    std::string level;
    std::string upright;
    for (int tooth = 0; tooth < 1500; ++tooth) {
        const std::string along = std::to_string(tooth);
        const std::string across = tooth % 2 == 0 ? "-1" : "2000";
        level += across + ',' + along + ',';
        upright += along + ',' + across + ',';
    }
    const std::string shapes = level + "-9,0 " + upright + "0,-9";
    CHECK(send("split " + shapes).starts_with("error limit"));
    CHECK(send("combine xor " + shapes + " id=c").starts_with("error limit"));
    CHECK(send("get c").starts_with("error not-found"));
}

}  // namespace scanfill::test
