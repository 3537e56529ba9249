abi_sources = files(
  'actor.c',
  'embed.c',
  'entry.c',
  'explorer.c',
  'failure.c',
  'future.c',
  'hook.c',
  'job.c',
  'library.c',
  'mail.c',
  'monitor.c',
  'port.c',
  'runtime.c',
  'socket.c',
  'step.c',
  'task.c',
  'testing.c',
  'timer.c',
)

library_arguments = ['-D_GNU_SOURCE', '-DACTIUM_VERSION="@0@"'.format(meson.project_version())]
library_arguments += compiler.get_supported_arguments(
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wformat=2',
  '-fno-semantic-interposition',
  # The stack switch keeps no shadow stack, so the library must not claim to.
  '-fcf-protection=none',
)
if libuv.found()
  library_arguments += '-DACTIUM_REACTOR'
endif
if get_option('portable_stacks')
  library_arguments += '-DACTIUM_PORTABLE_STACKS'
endif

version_script = meson.current_source_dir() / 'actium.map'
