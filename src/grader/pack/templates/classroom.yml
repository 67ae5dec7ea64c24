# Written by `cotejo pack`. Classroom finds the grade by the names of this workflow and its one job.
name: Autograding Tests
on:
  - push
  - repository_dispatch
  - workflow_dispatch
permissions:
  actions: read
  checks: write
  contents: read
jobs:
  run-autograding-tests:
    if: github.actor != 'github-classroom[bot]'
    runs-on: @RUNNER@
    timeout-minutes: @MINUTES@
    steps:
      - name: Checkout
        uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Grade
        id: cotejo
        run: sh .github/cotejo/grade.sh
      - name: Report
        uses: classroom-resources/autograding-grading-reporter@v1
        env:
          COTEJO_RESULTS: ${{ steps.cotejo.outputs.result }}
        with:
          runners: cotejo
