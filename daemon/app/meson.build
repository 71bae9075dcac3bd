scanfilld_sources = files(
  'captures.cpp',
  'conversation.cpp',
  'display_status.cpp',
  'host.cpp',
  'main.cpp',
  'options.cpp',
  'renderer.cpp',
  'reports.cpp',
  'screen.cpp',
  'screen_keeper.cpp',
)
scanfilld_dependencies = [
  dependency('CLI11', include_type: 'system'),
]
