executable(
  'bench',
  ['main.c', 'workload.c', 'mail.c', 'actors.c', 'timers.c'],
  c_args: '-D_POSIX_C_SOURCE=200809L',
  dependencies: actium_dep,
)
executable('echo-client', 'echo_client.c')
