"""`study --rule`: the few clauses that lose least."""
