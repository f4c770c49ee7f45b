title: The ghost next in order takes its step after an arriving ghost is eaten
rules: [scared-ghost-arrives]
board: |
  Co<.
  >___
input: d
expect:
  score: 249
  board: |
    _C_.
    _X__
