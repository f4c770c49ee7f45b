title: A ghost beyond the limit is refused
rules: [ghost-limit]
scored: false
board: |
  >>>>>>>>>>
  >>>>>>>>>>
  >>>>>>>>>>
  __________
setup:
  - AddGhost 3 0 right
expect:
  results: [false]
  board: |
    @@@@@@@@@@
    @@@@@@@@@@
    @@@@@@@@@@
    __________
