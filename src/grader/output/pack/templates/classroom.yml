# Written by `cotejo pack`. It grades each push, and fails unless all is correct.
name: Autograding Tests
on:
  - push
  - repository_dispatch
  - workflow_dispatch
permissions:
  contents: read
jobs:
  run-autograding-tests:
    runs-on: @RUNNER@
    timeout-minutes: @MINUTES@
    steps:
      - name: Checkout
        uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Grade
        id: cotejo
        run: sh .github/cotejo/grade.sh
      - name: Report
        run: python3 .github/cotejo/report.py
        env:
          COTEJO_RESULTS: ${{ steps.cotejo.outputs.result }}
