import('pkgconfig').generate(
  actium_libraries,
  name: 'actium',
  description: 'One actor system for C, Python, Rust and PHP',
  uninstalled_variables: {'includedir': meson.project_source_root() / 'abi/include'},
  extra_cflags: '-I${includedir}',
)
