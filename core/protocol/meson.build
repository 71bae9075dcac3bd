core_sources += files(
  'base64.cpp',
  'command.cpp',
  'command_builder.cpp',
  'command_table.cpp',
  'describe.cpp',
  'help.cpp',
  'json.cpp',
  'json_command.cpp',
  'pixels_uri.cpp',
  'reply.cpp',
  'scene_file.cpp',
  'session.cpp',
  'session_canvas.cpp',
  'session_editor.cpp',
  'session_lookup.cpp',
  'session_push.cpp',
  'session_query.cpp',
  'session_replacement.cpp',
  'session_transaction.cpp',
  'suggestion.cpp',
  'utf8.cpp',
  'value_text.cpp',
  'values.cpp',
  'words.cpp',
)
core_dependencies += dependency('nlohmann_json', include_type: 'system')
core_dependencies += meson.get_compiler('cpp').find_library('resolv')  # for base64
core_sources += files('session_content.cpp')
