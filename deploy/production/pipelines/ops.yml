# For a repository that keeps production's pins in environments/production.json.
# docs/releasing.md lists what it needs.
name: Operate

on:
  push:
    branches: [main]
    paths: [environments/production.json]
  workflow_dispatch:
    inputs:
      package-url:
        description: The Berth package that you mean to upgrade to
        required: true
  schedule:
    - cron: 17 4 * * 1

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  operate:
    runs-on: ubuntu-latest
    # Not "production": a merged change has had its review, and a schedule cannot wait for one.
    # A run by hand executes whatever package it is given, so its key must only read.
    environment: ${{ github.event_name == 'workflow_dispatch' && 'upgrade-check' || 'operations' }}
    concurrency: operate-${{ github.event_name }}
    env:
      BERTH_STORE: ${{ vars.BERTH_STORE }}
      BERTH_S3_ENDPOINT: ${{ vars.BERTH_S3_ENDPOINT }}
      BERTH_S3_REGION: ${{ vars.BERTH_S3_REGION }}
      AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID }}
      AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY }}
      PACKAGE_URL: ${{ inputs.package-url || vars.PACKAGE_URL }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm install --global --ignore-scripts "$PACKAGE_URL"

      - name: Apply the pins in git
        if: github.event_name == 'push'
        env:
          PANEL_URL: ${{ vars.PANEL_URL }}
          MESSAGE: ${{ github.event.head_commit.message }}
        run: |
          berth remotes apply environments/production.json --env=production --berth="$PANEL_URL" \
            --why="$(head -n 1 <<< "${MESSAGE:0:200}")"

      # The command is the new Berth's, and checks the pins against itself.
      - name: Verify before an upgrade
        if: github.event_name == 'workflow_dispatch'
        run: berth remotes verify --env=production

      - name: Prune
        if: github.event_name == 'schedule'
        run: berth remotes prune
