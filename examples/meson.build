foreach name : ['backpressure', 'bank', 'demo', 'retry', 'sockets']
  executable(name + '-example', name / 'c' / 'main.c', dependencies: actium_dep)
endforeach
