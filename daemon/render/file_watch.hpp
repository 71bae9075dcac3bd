#pragma once

#include <string>
#include <vector>

#include "daemon/client/failure.hpp"
#include "daemon/system/unique_fd.hpp"

namespace scanfill {

// Tells when a file has been saved. It watches the folder, because many editors put a new file in the old one's place.
// For a link it watches the target's folder too.
class FileWatch {
public:
    explicit FileWatch(std::string path);

    // Saves count from the first call on. Call it before each wait, as a link may have come to point elsewhere.
    // Fails if the folder is not there.
    Attempt<> arm();
    // Blocks until a writer has closed the file, or another file has taken its name.
    Attempt<> wait_for_save();

private:
    struct Entry {
        int folder = -1;  // inotify's number for it
        std::string name;
    };

    std::string path_;
    UniqueFd events_;
    std::vector<Entry> entries_;
};

}  // namespace scanfill
