core_sources = []
core_libraries = []
core_dependencies = [fmt, threads]

subdir('geometry')
subdir('clip')
subdir('color')
subdir('raster')
subdir('content')
subdir('scene')
subdir('protocol')

core = declare_dependency(
  link_with: static_library(
    'scanfill-core',
    core_sources,
    link_with: core_libraries,
    dependencies: core_dependencies,
    include_directories: root_include,
  ),
  dependencies: core_dependencies,
  include_directories: root_include,
)
