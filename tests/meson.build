check = dependency('check', version: '>=0.15')
jansson = dependency('jansson')

test_arguments = [
  '-D_GNU_SOURCE',
  '-DWITH_REACTOR=@0@'.format(libuv.found().to_int()),
  '-DWITH_SANITIZER=@0@'.format((get_option('b_sanitize') != 'none').to_int()),
]

conformance_driver = executable(
  'conformance-driver',
  'conformance/c/actor_operations.c',
  'conformance/c/driver.c',
  'conformance/c/future_operations.c',
  'conformance/c/performance.c',
  'conformance/c/player.c',
  'conformance/c/runtime_operations.c',
  'conformance/c/script.c',
  'conformance/c/stage.c',
  c_args: test_arguments,
  dependencies: [actium_dep, check, jansson],
)
foreach runtime : ['step', 'fiber', 'explorer'] + (libuv.found() ? ['reactor'] : [])
  test(
    'conformance on ' + runtime,
    conformance_driver,
    args: [runtime, meson.current_source_dir() / 'conformance/scenarios'],
    env: {'CK_DEFAULT_TIMEOUT': '30'},
    suite: 'conformance',
    timeout: 600,
  )
endforeach

test(
  'conformance of explorations',
  conformance_driver,
  args: ['explorer', meson.current_source_dir() / 'conformance/explorations'],
  env: {'CK_DEFAULT_TIMEOUT': '30'},
  suite: 'conformance',
  timeout: 600,
)

harness = declare_dependency(
  compile_args: test_arguments,
  include_directories: 'harness',
  dependencies: [check, threads],
  link_with: static_library(
    'harness',
    'harness/fixture.c',
    'harness/host.c',
    'harness/ledger.c',
    'harness/process.c',
    'harness/random.c',
    'harness/suite.c',
    'harness/thread.c',
    'harness/wire.c',
    c_args: test_arguments,
    dependencies: [actium_dep.partial_dependency(includes: true), check],
  ),
)

classics = static_library(
  'classics',
  'explorer/classics/classic.c',
  'explorer/classics/faults.c',
  'explorer/classics/protocols.c',
  'explorer/classics/races.c',
  dependencies: actium_dep.partial_dependency(includes: true),
)
executable('explorer-table', 'explorer/classics/table.c', link_with: classics, dependencies: actium_dep)

nouns_by_folder = {
  'core': [
    'descriptor', 'fork', 'future', 'load', 'loop', 'message', 'monitor', 'object', 'options',
    'order', 'port', 'probe', 'report', 'runtime', 'signal', 'stack', 'status', 'suspension',
    'thread', 'ticket', 'timer', 'tree',
  ],
  'explorer': ['explorer', 'search'],
  'io': ['client', 'delivery', 'embed', 'file', 'job', 'output', 'socket'],
}
programs = {}
foreach folder, nouns : nouns_by_folder
  foreach noun : nouns
    programs += {
      noun: executable(
        noun,
        folder / noun + '.c',
        link_with: noun == 'search' ? classics : [],
        dependencies: [actium_dep, harness, jansson],
      ),
    }
  endforeach
endforeach

# It links the static library, so that it can make that library's allocations fail.
programs += {
  'property': executable(
    'random-programs',
    'property/agent.c',
    'property/letter.c',
    'property/move.c',
    'property/pick.c',
    'property/program.c',
    'property/shortage.c',
    'property/stream.c',
    link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup',
    dependencies: [actium_static_dep, harness],
  ),
}

foreach noun, program : programs
  test(noun, program, suite: noun in ['job', 'thread', 'ticket'] ? 'threads' : 'core', timeout: 600)
endforeach
foreach noun : ['client', 'load', 'property', 'search']
  test(noun + ' at full size', programs[noun], env: {'ACTIUM_FULL': '1'}, suite: 'full', timeout: 1800)
endforeach

abi_test = executable(
  'foreign-caller',
  'abi/caller.c',
  'abi/declaration.c',
  'abi/specimen.c',
  c_args: test_arguments,
  dependencies: [
    actium_dep.partial_dependency(includes: true),
    check,
    dependency('dl'),
    dependency('libffi'),
    threads,
  ],
)
test('a foreign caller', abi_test, args: [actium_shared, actium_header], suite: 'abi', timeout: 600)
test('exported symbols', find_program('abi/symbols'), args: [actium_shared, actium_header], suite: 'abi')

# A cross toolchain may be for C alone, as Debian's for musl is.
if add_languages('cpp', native: false, required: not meson.is_cross_build())
  test(
    'use from C++',
    executable('cxx', 'core/cxx.cpp', cpp_args: '-pedantic-errors', dependencies: actium_dep),
    suite: 'core',
  )
endif

if libuv.found()
  subdir('hook')
endif
