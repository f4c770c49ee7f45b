title: Every ghost of a full set takes its step
rules: [ghost-limit]
board: |
  vvvvvvvvvvvvvvv
  _______________
  vvvvvvvvvvvvvvv
  _______________
  C_____________.
input: i
expect:
  board: |
    _______________
    @@@@@@@@@@@@@@@
    _______________
    @@@@@@@@@@@@@@@
    C_____________.
