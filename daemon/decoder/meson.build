decoder_sources = files('../system/mapping.cpp', 'decode.cpp', 'main.cpp')
decoder_dependencies = [fmt, dependency('vips-cpp', version: '>=8.14', include_type: 'system')]
