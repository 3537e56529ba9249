import('pkgconfig').generate(
  actium_libraries,
  name: 'actium',
  description: 'One actor system for C, Python, Rust and PHP',
)

# Meson's cmake module would need CMake to be installed.
cmake_folder = get_option('prefix') / get_option('libdir') / 'cmake/actium'
foreach name : ['actium-config.cmake', 'actium-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: {
      'VERSION': meson.project_version(),
      'CMAKE_FOLDER': cmake_folder,
      'INCLUDE_FOLDER': get_option('prefix') / get_option('includedir'),
      'POINTER_SIZE': compiler.sizeof('void *'),
      'STATIC_LIBRARIES': libuv.found() ? '-pthread;uv' : '-pthread',
    },
    install_dir: cmake_folder,
    install_tag: 'devel',
  )
endforeach
