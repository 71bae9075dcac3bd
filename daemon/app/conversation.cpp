#include "daemon/app/conversation.hpp"

#include "core/scene/attributes.hpp"
#include "daemon/app/captures.hpp"
#include "daemon/app/reports.hpp"

namespace scanfill {

void Conversation::handle(const Line& line) {
    if (is_skipped(line.text)) return;
    if (line.overlong) {
        run(tl::unexpected(line_too_long(host_.limits())));
    } else if (is_slow_to_parse(line.text)) {
        parse_on_worker(line.text);
    } else {
        run(parse_command(line.text, host_.limits()));
    }
}

void Conversation::parse_on_worker(std::string_view line) {
    connection_.pause();
    host_.workers().run([this, line] {
        auto parsed = std::make_shared<Result<Command>>(parse_command(line, host_.limits()));
        connection_.resume([this, parsed = std::move(parsed)] { run(std::move(*parsed)); });
    });
}

void Conversation::run(Result<Command> parsed) {
    host_.count_command();
    follow(session_.run(std::move(parsed)));
}

void Conversation::follow(Outcome outcome) {
    if (const Reply* const answer = std::get_if<Reply>(&outcome)) {
        reply(*answer);
    } else if (JobPointer* const job = std::get_if<JobPointer>(&outcome)) {
        run_on_worker(std::move(*job));
    } else {
        run_for_host(std::get<Command>(outcome));
    }
}

// The job is passed along and never copied, so that a worker is the last to hold its scenes.
void Conversation::run_on_worker(JobPointer job) {
    connection_.pause();
    host_.workers().run([this, job = std::move(job)]() mutable {
        job->work();
        connection_.resume([this, job = std::move(job)]() mutable {
            follow(job->finish());
            host_.discard(std::move(job));
        });
    });
}

void Conversation::run_for_host(const Command& command) {
    switch (command.action()) {
        case Action::sync: pause_until_shown([this](const Shown&) { resume_with({}); }); break;
        case Action::pixel: {
            const Point at{command.settings.get(attr::x), command.settings.get(attr::y)};
            pause_until_shown([this, at](const Shown& shown) { resume_with(pixel_reply(shown, at)); });
            break;
        }
        case Action::screenshot: screenshot(); break;
        case Action::info: info(); break;
        case Action::stats:
            reply(stats_report(host_.renderer().frame_stats(), host_.command_count(), host_.scene().node_count()));
            break;
        default: reply(refuse(ErrorCode::failed, "the daemon cannot run " + excerpt(command.verb->name)));
    }
}

void Conversation::screenshot() {
    pause_until_shown([this](const Shown& shown) {
        host_.workers().run([this, copy = capture(shown)] { resume_with(copy.and_then(screenshot_reply)); });
    });
}

void Conversation::info() {
    if (const DisplayStatus status = host_.renderer().display_status(); !status.backend.empty()) {
        reply(info_report(status));
        return;
    }
    // Asked while the display is still being opened.
    pause_until_shown([this](const Shown&) { connection_.resume([this] { info(); }); });
}

void Conversation::resume_with(Reply answer) {
    connection_.resume([this, answer = std::move(answer)] { reply(answer); });
}

void Conversation::pause_until_shown(Renderer::Visitor visit) {
    connection_.pause();
    host_.when_shown(std::move(visit));
}

}  // namespace scanfill
