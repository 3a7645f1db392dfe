"""What the readers and the writers are given, and the helpers that several of them share."""
