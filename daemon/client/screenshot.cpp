#include "daemon/client/screenshot.hpp"

#include <resolv.h>

#include <vector>

#include "daemon/client/output_file.hpp"
#include "daemon/client/request.hpp"

namespace scanfill {
namespace {

// Base64 needs no escapes, so the member can be cut out without the cost of a JSON library.
Attempt<std::vector<std::uint8_t>> png_member(std::string json) {
    constexpr std::string_view opening = R"("png":")";
    const std::size_t key = json.find(opening);
    const std::size_t first = key + opening.size();
    const std::size_t end = key == std::string::npos ? key : json.find('"', first);
    if (end == std::string::npos) return fail(ExitStatus::refused, "the reply holds no picture");
    json.resize(end);
    std::vector<std::uint8_t> png(end - first);
    const int size = b64_pton(json.c_str() + first, png.data(), png.size());
    if (size <= 0) return fail(ExitStatus::refused, "the picture in the reply is damaged");
    png.resize(size);
    return png;
}

}  // namespace

Attempt<ExitStatus> save_screenshot(const Invocation& invocation) {
    const std::span<char*> words = invocation.words;
    if (words.size() < 2) return fail(ExitStatus::usage, "screenshot needs a file: scanfill screenshot OUT.png");
    return request(invocation, "screenshot", words.subspan(2))
        .and_then(png_member)
        .and_then([&](const std::vector<std::uint8_t>& png) { return write_output_file(words[1], png); })
        .map([] { return ExitStatus::done; });
}

}  // namespace scanfill
