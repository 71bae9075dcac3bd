daemon_sources += files('clock.cpp', 'event_loop.cpp', 'mapping.cpp')
