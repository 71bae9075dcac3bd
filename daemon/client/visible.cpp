#include "daemon/client/visible.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "core/geometry/box.hpp"
#include "daemon/client/daemon_line.hpp"
#include "daemon/client/output_file.hpp"
#include "daemon/client/request.hpp"

namespace scanfill {
namespace {

// Turns the reply to `visible` into SVG. The daemon always lays it out alike, which spares the client a JSON library.
class SvgWriter {
public:
    explicit SvgWriter(const std::string& json) : rest_(json) {}

    Attempt<std::string> write() {
        bool is_whole = skip("[");
        while (is_whole && skip(R"({"face":)")) is_whole = copy_face();
        if (!is_whole || rest_ != "]") return fail(ExitStatus::refused, "the reply holds no list of faces");
        if (bounds_.empty()) bounds_ = {0, 0, 1, 1};
        std::array<char, 128> view_box{};
        std::snprintf(view_box.data(), view_box.size(), "%.15g %.15g %.15g %.15g", bounds_.left, bounds_.top,
                      bounds_.width(), bounds_.height());
        // Antialiased one by one, neighbours would have hairlines between them.
        return R"(<svg xmlns="http://www.w3.org/2000/svg" shape-rendering="crispEdges" viewBox=")" +
               std::string(view_box.data()) + "\">\n" + paths_ + "</svg>\n";
    }

private:
    bool skip(std::string_view expected) {
        if (!rest_.starts_with(expected)) return false;
        rest_.remove_prefix(expected.size());
        return true;
    }

    std::string take(std::size_t count) {
        std::string taken(rest_.substr(0, count));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string take_number() { return take(rest_.find_first_not_of("+-.0123456789e")); }

    bool copy_face() {
        paths_ += R"(<path data-face=")";
        if (skip("\"")) {
            copy_text();
        } else {
            paths_ += take_number();
        }
        if (!skip(R"(,"fill":"#)")) return false;
        copy_fill();
        if (!skip(R"(","rings":[)")) return false;
        paths_ += R"(" d=")";
        while (skip("[")) copy_ring();
        paths_ += "\"/>\n";
        return skip("]},") || skip("]}");
    }

    // The rest of a JSON string. What XML cannot hold becomes the replacement character.
    void copy_text() {
        while (!rest_.empty() && !skip("\"")) {
            if (skip("\\u")) {
                const long code = std::strtol(take(4).c_str(), nullptr, 16);
                copy_reference(code == '\t' || code == '\n' || code == '\r' ? code : 0xfffd);
            } else if (skip("\uFFFE") || skip("\uFFFF")) {
                copy_reference(0xfffd);
            } else {
                skip("\\");
                const std::string byte = take(1);
                if (byte.find_first_of("<>&\"") == 0) {
                    copy_reference(byte.front());
                } else {
                    paths_ += byte;
                }
            }
        }
    }

    void copy_reference(long code) { paths_ += "&#" + std::to_string(code) + ';'; }

    // SVG 1.1, which drawing programs read, has no alpha in its colours.
    void copy_fill() {
        const std::string digits = take(rest_.find_first_not_of("0123456789abcdef"));
        paths_ += R"(" fill="#)" + digits.substr(0, 6);
        if (digits.size() <= 6) return;
        const auto alpha = static_cast<double>(std::strtol(digits.c_str() + 6, nullptr, 16));
        paths_ += R"(" fill-opacity=")" + std::to_string(alpha / 255);
    }

    void copy_ring() {
        for (char command = 'M'; skip("[") || skip(",["); command = 'L') {
            const std::string x = take_number();
            skip(",");
            const std::string y = take_number();
            skip("]");
            paths_.append(1, command).append(x).append(" ").append(y);
            bounds_.add(Point{std::strtod(x.c_str(), nullptr), std::strtod(y.c_str(), nullptr)});
        }
        paths_ += 'Z';
        skip("]");
        skip(",");
    }

    std::string_view rest_;
    std::string paths_;
    Box bounds_;
};

}  // namespace

Attempt<ExitStatus> show_visible(const Invocation& invocation) {
    const char* file = invocation.svg_file;
    std::vector<char*> arguments;
    for (std::size_t index = 1; index < invocation.words.size(); ++index) {
        const std::string_view word = invocation.words[index];
        if (word == "--svg") {
            file = ++index < invocation.words.size() ? invocation.words[index] : "";
        } else if (word.starts_with("--svg=")) {
            file = invocation.words[index] + word.find('=') + 1;
        } else {
            arguments.push_back(invocation.words[index]);
        }
    }
    if (file != nullptr && *file == '\0') {
        return fail(ExitStatus::usage, "--svg needs a file: scanfill visible ID --svg OUT.svg");
    }
    const auto deliver = [&](const std::string& json) -> Attempt<> {
        if (file == nullptr) {
            print_json(json);
            return {};
        }
        return SvgWriter(json).write().and_then([&](const std::string& svg) {
            return write_output_file(file, std::vector<std::uint8_t>(svg.begin(), svg.end()));
        });
    };
    return request(invocation, "visible", arguments).and_then(deliver).map([] { return ExitStatus::done; });
}

}  // namespace scanfill
