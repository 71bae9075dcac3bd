daemon_sources += files(
  'connection.cpp',
  'line_buffer.cpp',
  'listener.cpp',
  'reply_queue.cpp',
  'server.cpp',
  'workers.cpp',
)
