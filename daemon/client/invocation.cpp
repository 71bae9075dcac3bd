#include "daemon/client/invocation.hpp"

#include <getopt.h>
#include <strings.h>

#include <array>
#include <cstdlib>

#include "core/protocol/time_unit.hpp"

namespace scanfill {

const char* const usage_text = R"(usage: scanfill [FLAGS] VERB [ARGS...]        send one command; each word is one value
       scanfill [FLAGS] -                     send the lines of standard input
       scanfill [FLAGS] load FILE [parent=ID] replace the scene, or a group's children, all or nothing
       scanfill [FLAGS] dump                  print the scene as a file for load
       scanfill [FLAGS] screenshot OUT.png    save what is on the screen; colors=N makes an indexed PNG
       scanfill [FLAGS] visible ID --svg FILE save what shows of a mesh or depth group as SVG
       scanfill [FLAGS] events [TYPE...]      print events as JSON, one on each line; idle=TIME adds idle and wake
       scanfill [FLAGS] wait [TYPE...]        print the next event, and exit
       scanfill render FILE -o OUT.png        draw a scene file with no daemon; see render --help

Flags, before the verb:
  --socket PATH    else $SCANFILL_SOCKET, /run/scanfill/socket or $XDG_RUNTIME_DIR/scanfill/socket
  --timeout TIME   give up on the daemon after so long, such as 500ms or 5s (no limit)
  --wait           wait for the daemon to come up
  --help, --version

Exit status: 0 done, 1 refused, 2 wrong usage, 3 no daemon, 4 timed out.

  scanfill circle 400 300 120 fill=tomato id=lamp
  scanfill set lamp fill=limegreen
  scanfill help            lists the verbs
  scanfill help circle     describes one
)";

namespace {

tl::unexpected<Failure> wrong_usage(const std::string& cause) {
    return fail(ExitStatus::usage, cause + "; see scanfill --help");
}

Attempt<std::chrono::milliseconds> read_timeout(const std::string& text) {
    char* suffix = nullptr;
    const double count = std::strtod(text.c_str(), &suffix);  // std::from_chars would load libm
    if (const std::optional<double> seconds = seconds_in_unit(suffix); seconds && count > 0 && count <= 1e9) {
        return std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(count * *seconds));
    }
    return wrong_usage("--timeout takes a time above zero, such as 500ms or 5s, not \"" + text + '"');
}

}  // namespace

Attempt<Invocation> read_invocation(int argc, char** argv) {
    static constexpr std::array<option, 7> flags{{
        {"socket", required_argument, nullptr, 's'},
        {"timeout", required_argument, nullptr, 't'},
        {"wait", no_argument, nullptr, 'w'},
        {"svg", required_argument, nullptr, 'g'},
        {"help", no_argument, nullptr, 'h'},
        {"version", no_argument, nullptr, 'v'},
        {},
    }};
    Invocation invocation;
    for (;;) {
        const char* word = argv[optind];
        // "+" stops at the verb, and ":" leaves the messages to us.
        switch (getopt_long(argc, argv, "+:h", flags.data(), nullptr)) {
            case 's':
                invocation.socket = optarg;
                if (invocation.socket.empty()) return wrong_usage("--socket needs a path");
                break;
            case 't': {
                const auto timeout = read_timeout(optarg);
                if (!timeout) return tl::make_unexpected(timeout.error());
                invocation.timeout = *timeout;
                break;
            }
            case 'w': invocation.wait_for_daemon = true; break;
            case 'g': invocation.svg_file = optarg; break;
            case 'h': return Invocation{.action = Invocation::Action::help};
            case 'v': return Invocation{.action = Invocation::Action::version};
            case ':': return wrong_usage(std::string(word) + " needs a value");
            case -1:
                if (optind >= argc || *argv[optind] == '\0') return wrong_usage("no command given");
                if (invocation.svg_file != nullptr && strcasecmp(argv[optind], "visible") != 0) {
                    return wrong_usage("--svg goes only with visible");
                }
                invocation.words = {argv + optind, argv + argc};
                return invocation;
            default: return wrong_usage("no flag " + std::string(word));
        }
    }
}

}  // namespace scanfill
