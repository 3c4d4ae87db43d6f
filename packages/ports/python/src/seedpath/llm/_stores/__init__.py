"""The files that a run leaves: the call log and the recordings."""
