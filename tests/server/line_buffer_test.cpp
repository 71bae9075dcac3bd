#include "daemon/server/line_buffer.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"

namespace scanfill {
namespace {

using Lines = std::vector<std::string>;

// Feeds `stream` in pieces, and ends it. An overlong line comes out as "!".
Lines cut(std::string_view stream, std::size_t piece, std::size_t max_line) {
    LineBuffer buffer = LineBuffer::create(max_line).value();
    Lines lines;
    while (!buffer.finished()) {
        const std::span<char> space = buffer.space();
        if (space.empty()) FAIL("no room for more bytes");
        if (stream.empty()) buffer.finish();
        const std::size_t count = stream.copy(space.data(), std::min(piece, space.size()));
        stream.remove_prefix(count);
        buffer.filled(count);
        while (const std::optional<Line> line = buffer.next()) lines.emplace_back(line->overlong ? "!" : line->text);
    }
    return lines;
}

TEST_CASE("lines are the same however the bytes arrive") {
    const std::size_t piece = GENERATE(1, 2, 3, 100);
    CHECK(cut("a\r\n\nbc\nlast", piece, 8) == Lines{"a", "", "bc", "last"});
    CHECK(cut("", piece, 8).empty());
}

TEST_CASE("the limit is on a line without its ending") {
    const std::size_t piece = GENERATE(1, 2, 5, 100);
    CHECK(cut("1234\n1234\r\n12345\n12345\r\n1234\r\r\nok\n1234", piece, 4) ==
          Lines{"1234", "1234", "!", "!", "!", "ok", "1234"});
    CHECK(cut("an overlong last line", piece, 4) == Lines{"!"});
}

TEST_CASE("the buffer grows to the limit and shrinks again") {
    const std::size_t piece = GENERATE(4095, 1 << 20);
    const std::string longest(300'000, 'x');
    const std::string stream = "a\n" + longest + "\r\nb\n" + longest + longest + "\nc\n" + longest;
    CHECK(cut(stream, piece, longest.size()) == Lines{"a", longest, "b", "!", "c", longest});
}

}  // namespace
}  // namespace scanfill
