project('count', 'c')
count = shared_library('count', 'count.c')
foreach name : ['digits', 'steady']
  test(name, executable(name, name + '.c', link_with: count))
endforeach
