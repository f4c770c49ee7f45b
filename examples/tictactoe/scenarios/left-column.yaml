title: X wins down the left column
rules: [win-column]
input: 1 2 4 5 7
expect: { state: X-wins }
