import('pkgconfig').generate(
  actium_libraries,
  name: 'actium',
  description: 'One actor system for C, Python, Rust and PHP',
)
