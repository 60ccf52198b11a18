"""Practice, lessons and drills at a prompt: a thin face on `sim.table`."""
