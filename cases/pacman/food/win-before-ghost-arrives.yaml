title: The last food wins before a ghost can step on that cell
rules: [win]
board: |
  C.<
input: d
expect:
  food: 0
  state: winning
