test(
  'pictures',
  executable('test-pictures', 'animation_test.cpp', dependencies: [core, assets, test_support]),
  env: {'SCANFILL_DECODER': decoder.full_path()},
  depends: decoder,
)
