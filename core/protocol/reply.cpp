#include "core/protocol/reply.hpp"

#include <fmt/format.h>

#include "core/protocol/utf8.hpp"

namespace scanfill {
namespace {

// Line readers end a line at these too, or a terminal acts on them.
std::size_t control_length(std::string_view text) {
    const auto byte = [text](std::size_t index) { return static_cast<unsigned char>(text[index]); };
    if (byte(0) < ' ' || byte(0) == 0x7f) {
        return 1;
    }
    if (byte(0) == 0xc2 && byte(1) < 0xa0) {
        return 2;
    }
    return text.starts_with("\u2028") || text.starts_with("\u2029") ? 3 : 0;
}

// Control characters, and bytes that are not UTF-8, come out as \xNN.
void append_printable(std::string& output, std::string_view text) {
    std::size_t valid = 0;
    std::size_t to_escape = 0;
    for (; !text.empty(); text.remove_prefix(1)) {
        valid = valid > 1 ? valid - 1 : valid_utf8_length(text);
        if (to_escape == 0) {
            to_escape = valid == 0 ? 1 : control_length(text);
        }
        if (to_escape == 0) {
            output += text.front();
        } else {
            output += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
            --to_escape;
        }
    }
}

}  // namespace

void append_reply(std::string& output, const Reply& reply) {
    if (!reply) {
        output += "error ";
        output += describe(reply.error());
    } else if (reply->empty()) {
        output += "ok";
    } else {
        output += "ok ";
        output += *reply;
    }
    output += '\n';
}

std::string describe(const Error& error) {
    std::string text(name_of(error.code));
    text += ' ';
    append_printable(text, error.message);
    return text;
}

}  // namespace scanfill
