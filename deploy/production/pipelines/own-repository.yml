# For a remote made with `berth remotes new`, at the root of its own repository.
name: Release

on:
  push:
    branches: [main]
  workflow_dispatch:

jobs:
  release:
    # The repository of your organisation that holds the shared workflow.
    uses: your-organisation/berth/.github/workflows/release-remote.yml@main
    secrets: inherit
