title: A refused ghost does not count towards the limit
rules: [ghost-limit]
board: |
  >>>>>>>>>>
  >>>>>>>>>>
  >>>>>>>>>_
  #_________
setup:
  - AddGhost 3 0 up
  - AddGhost 0 0 up
  - AddGhost 2 9 up
expect:
  results: [false, false, true]
  board: |
    @@@@@@@@@@
    @@@@@@@@@@
    @@@@@@@@@@
    #_________
