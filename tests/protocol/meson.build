unit_tests += {'protocol': files('command_test.cpp', 'describe_test.cpp', 'host_verbs_test.cpp', 'samples.cpp', 'session_test.cpp', 'values_test.cpp', 'wire_test.cpp')}

reference_page = executable('reference-page', 'reference_page.cpp', dependencies: core)
reference_files = [files('reference.md.in'), meson.project_source_root() / 'docs/reference.md']
test('reference', reference_page, args: ['check', reference_files])
run_target('reference', command: [reference_page, 'write', reference_files])
