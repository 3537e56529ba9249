hook_plugin = shared_module('hook-plugin', 'plugin.c')
test(
  'hooked calls',
  executable('calls', 'calls.c', dependencies: [actium_dep, harness], build_rpath: '$ORIGIN'),
  depends: hook_plugin,
  suite: 'core',
  timeout: 600,
)
