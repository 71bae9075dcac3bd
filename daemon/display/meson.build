daemon_sources += files(
  'drm_card.cpp',
  'drm_choice.cpp',
  'drm_display.cpp',
  'drm_output.cpp',
  'headless.cpp',
  'settings.cpp',
  'swapchain.cpp',
)
