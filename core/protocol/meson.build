core_sources += files(
  'command.cpp',
  'command_builder.cpp',
  'command_table.cpp',
  'help.cpp',
  'json.cpp',
  'reply.cpp',
  'scene_file.cpp',
  'session.cpp',
  'suggestion.cpp',
  'utf8.cpp',
  'values.cpp',
  'words.cpp',
)
core_dependencies += dependency('nlohmann_json', include_type: 'system')
