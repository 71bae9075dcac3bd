daemon_sources += files('event_loop.cpp', 'mapping.cpp')
