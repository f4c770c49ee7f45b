title: X and O take turns
rules: [place-mark]
input: 5 1
expect: { next: X, board: [O__, _X_, ___] }
