core_sources += files('css_color.cpp', 'css_gradient.cpp', 'css_text.cpp', 'named_colors.cpp', 'png.cpp')
core_dependencies += dependency('spng', include_type: 'system')
core_sources += files('bitmap.cpp')
core_sources += files('histogram.cpp', 'octree.cpp', 'palette.cpp', 'quantize.cpp', 'refine.cpp')
