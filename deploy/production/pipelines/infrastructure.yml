name: Release infrastructure

on:
  push:
    branches: [main]
    paths: [remotes/infrastructure/**, shared/**, pnpm-lock.yaml]
  workflow_dispatch:

jobs:
  release:
    uses: ./.github/workflows/release-remote.yml
    with:
      folder: remotes/infrastructure
    secrets: inherit
