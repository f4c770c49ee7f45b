title: A new game is empty
rules: [new-game]
expect: { next: X, state: playing, board: [___, ___, ___] }
