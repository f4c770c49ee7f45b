title: A game that was lost is freed with its ghost
rules: [end-game]
board: |
  C<.
input: d
expect:
  state: losing
