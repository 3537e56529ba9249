echo_client = executable('echo-client', 'echo_client.c')

executable(
  'bench',
  ['main.c', 'workload.c', 'mail.c', 'actors.c', 'timers.c', 'echo.c', 'echo_epoll.c', 'explore.c'],
  libuv.found() ? 'echo_libuv.c' : [],
  c_args: [
    '-DECHO_CLIENT="@0@"'.format(echo_client.full_path()),
    '-DWITH_LIBUV=@0@'.format(libuv.found().to_int()),
  ],
  dependencies: [actium_dep, libuv],
)
