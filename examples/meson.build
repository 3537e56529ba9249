foreach name : ['backpressure', 'bank', 'demo', 'retry', 'sockets']
  executable(name + '-example', name / 'c' / 'main.c', dependencies: actium_dep)
endforeach

chat = files('chat/c/chat.c', 'chat/c/room.c')
executable('chat-example', 'chat/c/main.c', chat, dependencies: actium_dep)
test(
  'chat on step',
  executable('chat-test', 'chat/c/test.c', chat, dependencies: actium_dep),
  suite: 'examples',
)
