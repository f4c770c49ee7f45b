title: A refresh leaves no trace on the rhythm of a later capsule
rules: [power-refresh]
board: |
  Cooo______.
  >__________
input: dd iiiii iiiii d i
expect:
  board: |
    ___C______.
    ________X__
