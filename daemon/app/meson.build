scanfilld_sources = files(
  'captures.cpp',
  'conversation.cpp',
  'host.cpp',
  'main.cpp',
  'options.cpp',
  'renderer.cpp',
  'reports.cpp',
  'screen.cpp',
)
scanfilld_dependencies = [
  dependency('CLI11', include_type: 'system'),
]
