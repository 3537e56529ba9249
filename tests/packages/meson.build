project('consumer', 'c')

foreach name : ['readme', 'reactor']
  executable(name, name + '.c', dependencies: dependency('actium'))
  executable(name + '-static', name + '.c', dependencies: dependency('actium', static: true))
endforeach
