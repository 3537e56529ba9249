project(
  'actium',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['buildtype=release', 'c_std=gnu11', 'warning_level=2'],
)

compiler = meson.get_compiler('c')
threads = dependency('threads')
libuv = dependency('libuv', version: '>=1.44', required: get_option('reactor'))

actium_header = files('abi/include/actium.h')
actium_include = include_directories('abi/include')

subdir('core')
subdir('runtimes')
subdir('abi')

actium_libraries = both_libraries(
  'actium',
  core_sources + runtime_sources + abi_sources,
  c_args: library_arguments,
  include_directories: actium_include,
  dependencies: [threads, libuv],
  gnu_symbol_visibility: 'hidden',
  # Hosts unload libraries while threads and signal handlers of ours may still run.
  link_args: ['-Wl,--version-script=' + version_script, '-Wl,-z,nodelete'],
  link_depends: version_script,
  soversion: '1',
  install: true,
)
actium_shared = actium_libraries.get_shared_lib()
actium_dep = declare_dependency(link_with: actium_shared, include_directories: actium_include)
actium_static_dep = declare_dependency(
  link_with: actium_libraries.get_static_lib(),
  include_directories: actium_include,
  dependencies: [threads, libuv],
)
meson.override_dependency('actium', actium_dep, static: false)
meson.override_dependency('actium', actium_static_dep, static: true)
install_headers(actium_header)
subdir('pkgconfig')

if get_option('python')
  subdir('bindings/python')
endif
if get_option('tests')
  subdir('tests')
endif
if get_option('examples')
  subdir('examples')
  subdir('bench/c')
endif
