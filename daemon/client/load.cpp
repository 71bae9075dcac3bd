#include "daemon/client/load.hpp"

#include <strings.h>

#include <cstdio>

#include "daemon/client/daemon_line.hpp"
#include "daemon/client/load_script.hpp"
#include "daemon/client/request.hpp"

namespace scanfill {
namespace {

Attempt<> send_script(Connection& connection, Deadline& deadline, LoadScript script, FaultList& faults) {
    connection.outgoing() = std::move(script.commands);
    for (const std::size_t line : script.line_numbers) {
        deadline.restart();
        const Attempt<DaemonLine> reply = next_reply(connection, deadline);
        if (!reply) return tl::make_unexpected(reply.error());
        if (reply->kind == DaemonLine::Kind::error) faults.add(line, reply->text.substr(reply->text.find(' ') + 1));
    }
    return {};
}

// `begin` is answered before more is sent: were it refused, the file's commands would run one by one.
// Leaving without `commit` aborts.
Attempt<> transact(const Invocation& invocation, std::string_view group, LoadScript script, FaultList& faults) {
    Deadline deadline(invocation.timeout);
    Attempt<Connection> connection = Connection::open(invocation, deadline);
    if (!connection) return tl::make_unexpected(connection.error());
    const auto run = [&](std::string_view line) { return ask(*connection, deadline, line).map([](const auto&) {}); };

    Attempt<> done;
    for (const std::string& line : opening_commands(group)) done = done.and_then([&] { return run(line); });
    return done.and_then([&] { return send_script(*connection, deadline, std::move(script), faults); }).and_then([&] {
        deadline.restart();
        return faults.empty() ? run("commit") : Attempt<>();
    });
}

}  // namespace

Attempt<ExitStatus> load_file(const Invocation& invocation) {
    constexpr std::string_view parent_prefix = "parent=";
    const std::span<char*> words = invocation.words;
    const bool names_group =
        words.size() == 3 && strncasecmp(words[2], parent_prefix.data(), parent_prefix.size()) == 0;
    const std::string_view group = names_group ? words[2] + parent_prefix.size() : top_group;
    if ((words.size() != 2 && !names_group) || group.empty()) {
        return fail(ExitStatus::usage, "load takes a file, and perhaps a group: scanfill load FILE [parent=GROUP]");
    }
    FaultList faults(words[1]);
    return read_input_file(words[1])
        .map([&](const std::string& text) { return load_script(text, folder_of(words[1]), group, faults); })
        .and_then([&](LoadScript&& script) {
            return faults.empty() ? transact(invocation, group, std::move(script), faults) : Attempt<>();
        })
        .map([&] {
            std::fputs(faults.text().c_str(), stderr);
            return faults.empty() ? ExitStatus::done : ExitStatus::refused;
        });
}

}  // namespace scanfill
