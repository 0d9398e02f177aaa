# shellcheck shell=bash
# WordNet's database, to check that the shipped table is what the tool builds from it.
apt_install wordnet-base
