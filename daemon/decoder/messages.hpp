// What passes between a decoder and its parent, on a stream socket: the decoder's standard input and output.
#pragma once

#include <sys/socket.h>

#include <array>
#include <cstring>

#include "core/content/picture_fit.hpp"
#include "core/geometry/box.hpp"
#include "core/scene/error.hpp"

namespace scanfill {

// Of all the frames of a picture together, as they are kept: 128 MiB.
inline constexpr double most_kept_pixels = 1 << 25;
inline constexpr int most_picture_frames = 4096;

// It comes with a descriptor of the file's bytes.
struct DecodeRequest {
    PictureFrame frame;
    Point density;  // pixels of the screen for each unit of the frame
    Size screen;
    double most_file_pixels = 0;
    std::size_t memory_bytes = 0;
    double seconds = 0;
};

// Each frame follows it: an int of milliseconds, and then rows of red, green, blue and alpha, not premultiplied.
struct DecodeReply {
    int frames = 0;  // none for a refusal
    int plays = 0;
    Size own_size;
    Size size;
    ErrorCode code = ErrorCode::failed;
    std::array<char, 255> message{};  // to follow the src
};

// A request and its descriptor, as sendmsg and recvmsg take them.
class RequestEnvelope {
public:
    explicit RequestEnvelope(const DecodeRequest& request = {}, int descriptor = -1) : request_(request) {
        cmsghdr* const rights = CMSG_FIRSTHDR(&header_);
        *rights = {.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        std::memcpy(CMSG_DATA(rights), &descriptor, sizeof(int));
    }
    RequestEnvelope(const RequestEnvelope&) = delete;
    RequestEnvelope& operator=(const RequestEnvelope&) = delete;

    bool send(int socket) const { return sendmsg(socket, &header_, MSG_NOSIGNAL) == sizeof(request_); }
    bool receive(int socket) { return recvmsg(socket, &header_, MSG_WAITALL) == sizeof(request_); }

    const DecodeRequest& request() const { return request_; }
    int descriptor() const {
        int number = -1;
        std::memcpy(&number, &control_[CMSG_LEN(0)], sizeof(int));
        return number;
    }

private:
    DecodeRequest request_;
    iovec part_{&request_, sizeof(request_)};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control_{};
    msghdr header_{
        .msg_iov = &part_, .msg_iovlen = 1, .msg_control = control_.data(), .msg_controllen = control_.size()};
};

}  // namespace scanfill
