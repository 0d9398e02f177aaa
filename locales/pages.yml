_version: 2
