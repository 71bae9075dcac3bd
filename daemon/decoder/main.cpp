// The child that decodes pictures, one request after another, until its parent hangs up.
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>

#include "daemon/decoder/decode.hpp"
#include "daemon/system/mapping.hpp"
#include "daemon/system/unique_fd.hpp"

namespace scanfill {
namespace {

// The cap counts from here, which leaves out the libraries and a sanitizer's vast mappings.
std::size_t data_bytes_in_use() {
    std::ifstream figures("/proc/self/statm");
    std::size_t pages = 0;
    for (int column = 0; column < 6; ++column) figures >> pages;
    return pages * static_cast<std::size_t>(getpagesize());
}

void set_limit(int resource, rlim_t most) {
    const rlimit limit{most, most};
    setrlimit(resource, &limit);
}

void send_bytes(const void* data, std::size_t size) {
    std::fwrite(data, 1, size, stdout);
}

void send_refusal(const Error& error) {
    DecodeReply reply{.code = error.code};
    error.message.copy(reply.message.data(), reply.message.size());
    send_bytes(&reply, sizeof(reply));
}

void send_thumbnail(const Thumbnail& thumbnail) {
    const int frames = static_cast<int>(thumbnail.delays.size());
    const DecodeReply reply{frames, thumbnail.plays, thumbnail.own_size, thumbnail.size};
    send_bytes(&reply, sizeof(reply));
    const std::size_t row_bytes = std::size_t{4} * reply.size.width;
    const int frame_rows = thumbnail.strip.height() / frames;
    const auto* const pixels = static_cast<const char*>(thumbnail.strip.data());
    for (int frame = 0; frame < frames; ++frame) {
        send_bytes(&thumbnail.delays[frame], sizeof(int));
        const int top = frame * frame_rows + (frame_rows - reply.size.height) / 2;
        send_bytes(pixels + row_bytes * top, row_bytes * reply.size.height);
    }
}

void answer(const DecodeRequest& request, const UniqueFd& file) {
    const OsResult<Mapping> bytes = Mapping::of_file(file.get(), 0, lseek(file.get(), 0, SEEK_END));
    if (!bytes) return send_refusal({ErrorCode::failed, "cannot be decoded: " + bytes.error().message});
    decode_picture({reinterpret_cast<const char*>(bytes->data()), bytes->size()}, request)
        .map(send_thumbnail)
        .or_else(send_refusal);
}

void serve_requests() {
    // If the machine runs short, the picture is to go and the screen to stay.
    std::ofstream("/proc/self/oom_score_adj") << 1000;
    setpriority(PRIO_PROCESS, 0, 5);
    set_limit(RLIMIT_CORE, 0);
    start_vips();
    const std::size_t at_start = data_bytes_in_use();
    for (RequestEnvelope envelope; envelope.receive(STDIN_FILENO);) {
        const DecodeRequest& request = envelope.request();
        set_limit(RLIMIT_DATA, at_start + request.memory_bytes);
        // The parent keeps the time, but it may be gone by then.
        alarm(static_cast<unsigned>(request.seconds) + 2);
        answer(request, UniqueFd(envelope.descriptor()));
        std::fflush(stdout);
        alarm(0);
        malloc_trim(0);
    }
}

}  // namespace
}  // namespace scanfill

int main() {
    scanfill::serve_requests();
    // The libraries' threads are still about.
    _exit(0);
}
