"""CS:GO's numbers on Steam."""

STANDALONE_APP = "4465480"
COUNTER_STRIKE_APP = "730"  # CS2, which holds CS:GO only on this branch:
LEGACY_BRANCH = "csgo_legacy"
SDK_APP = "745"  # Hammer and the compilers
