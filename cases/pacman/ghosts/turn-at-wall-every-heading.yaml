title: A wall sends a ghost back whichever way it was heading
rules: [ghost-bounce]
board: |
  _>##_
  #<_^v
  C.__#
input: i
expect:
  board: |
    @_##@
    #_@__
    C._@#
