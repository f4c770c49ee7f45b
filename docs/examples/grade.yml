name: Grade
on: push
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Install grade
        env:
          GRADE_URL: ${{ vars.GRADE_URL }}
        run: npm install --global --install-links "$GRADE_URL"
      - name: Grade
        run: grade . --no-sandbox --verbose
