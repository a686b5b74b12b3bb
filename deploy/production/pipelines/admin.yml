name: Release admin

on:
  push:
    branches: [main]
    paths: [remotes/admin/**, shared/**, pnpm-lock.yaml]
  workflow_dispatch:

jobs:
  release:
    uses: ./.github/workflows/release-remote.yml
    with:
      folder: remotes/admin
    secrets: inherit
