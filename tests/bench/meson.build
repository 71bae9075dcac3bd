peer_sources = files('cairo_painter.cpp', 'drawing.cpp', 'peer.cpp', 'sign_painter.cpp')
peer_dependencies = [offscreen, dependency('pangocairo', include_type: 'system')]
peer_flags = []

# Debian has no Blend2D, so it takes part only where someone has installed it (0.21 is known to work).
blend2d = dependency('blend2d', modules: 'blend2d::blend2d', required: false, include_type: 'system')
if blend2d.found()
  peer_sources += files('blend2d_painter.cpp')
  peer_dependencies += blend2d
  peer_flags += '-DHAVE_BLEND2D'
endif

executable('bench-peer', peer_sources, dependencies: peer_dependencies, cpp_args: peer_flags)
executable('bench-flood', 'flood.cpp', dependencies: core)
executable('bench-split', 'split.cpp', dependencies: [core, geos])

imagequant = dependency('imagequant', required: false, include_type: 'system')
executable(
  'bench-palette',
  'palette.cpp',
  dependencies: [core, imagequant],
  cpp_args: imagequant.found() ? ['-DHAVE_IMAGEQUANT'] : [],
)
osmesa = dependency('osmesa', required: false, include_type: 'system')
executable('bench-mesh', 'mesh.cpp', dependencies: [offscreen, osmesa], cpp_args: osmesa.found() ? ['-DHAVE_OSMESA'] : [])
