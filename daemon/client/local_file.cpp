#include "daemon/client/local_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "core/protocol/base64.hpp"
#include "daemon/client/glance.hpp"
#include "daemon/client/input_file.hpp"

namespace scanfill {

Attempt<std::string> with_local_file(std::string_view line, std::string_view folder) {
    const std::string_view written = written_src(line);
    if (written.empty()) return std::string(line);
    std::string path = unquoted(written);
    if (!path.starts_with('/')) path.insert(0, folder);
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || access(path.c_str(), R_OK) != 0) {
        return std::string(line);
    }
    return read_input_file(path).map([&](const std::string& bytes) {
        std::string result(line.begin(), written.begin());
        result += "\"data:application/octet-stream;base64,";
        append_base64(result, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
        return result.append("\"").append(written.end(), line.end());
    });
}

}  // namespace scanfill
