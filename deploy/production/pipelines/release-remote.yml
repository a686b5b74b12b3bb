# Releases one remote: build, test, publish, staging, approval, production.
# Each team calls it from a workflow of its own. docs/releasing.md lists what it needs.
#
# Values reach the shell only through `env`, so a commit message stays text.
name: Release a remote

on:
  workflow_call:
    inputs:
      folder:
        description: The remote's folder in the calling repository
        type: string
        default: .

permissions:
  contents: read

# A newer release ends one that still builds or waits, so that they cannot arrive out of order.
concurrency:
  group: release-${{ github.ref }}-${{ inputs.folder }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  BERTH_STORE: ${{ vars.BERTH_STORE }}
  BERTH_S3_ENDPOINT: ${{ vars.BERTH_S3_ENDPOINT }}
  BERTH_S3_REGION: ${{ vars.BERTH_S3_REGION }}
  PACKAGE_URL: ${{ vars.PACKAGE_URL }}
  MESSAGE: ${{ github.event.head_commit.message || 'Started by hand' }}

jobs:
  # The only job that runs the repository's code, and it has no key to the store.
  build:
    runs-on: ubuntu-latest
    outputs:
      version: ${{ steps.version.outputs.version }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      # Berth's own repository has no such file, and installs as it builds.
      - if: hashFiles('package-lock.json') != ''
        run: npm ci
      - run: npm run build
      - run: npm run types
      - run: npm test
      - name: Number the version
        id: version
        working-directory: ${{ inputs.folder }}
        run: |
          version=$(node -p "require('./package.json').version")
          echo "version=$version-build.$GITHUB_RUN_NUMBER" >> "$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: ${{ inputs.folder }}/dist

  staging:
    needs: build
    runs-on: ubuntu-latest
    environment: staging
    outputs:
      release: ${{ steps.publish.outputs.release }}
    env:
      AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID }}
      AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY }}
      PANEL_URL: ${{ vars.PANEL_URL }}
    steps:
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm install --global --ignore-scripts "$PACKAGE_URL"
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - name: Publish
        id: publish
        env:
          VERSION: ${{ needs.build.outputs.version }}
        run: |
          berth remotes publish dist --as="$VERSION" --json > published.json
          echo "release=$(node -p "require('./published.json').name")@$VERSION" >> "$GITHUB_OUTPUT"
      - name: Pin in staging
        env:
          RELEASE: ${{ steps.publish.outputs.release }}
        run: |
          berth remotes pin "$RELEASE" --env=staging --berth="$PANEL_URL" \
            --why="$(head -n 1 <<< "${MESSAGE:0:200}")"

  # Waits for the reviewers that the repository's "production" environment requires.
  production:
    needs: staging
    runs-on: ubuntu-latest
    environment: production
    env:
      AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID }}
      AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY }}
      PANEL_URL: ${{ vars.PANEL_URL }}
    steps:
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm install --global --ignore-scripts "$PACKAGE_URL"
      # By version: `promote` would take what staging has by now, which nobody may have approved.
      - name: Promote to production
        env:
          RELEASE: ${{ needs.staging.outputs.release }}
        run: |
          berth remotes pin "$RELEASE" --env=production --berth="$PANEL_URL" \
            --why="$(head -n 1 <<< "${MESSAGE:0:200}")"
