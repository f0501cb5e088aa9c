"""Writers of candidate questions. The game's planner and the natural judges choose among their proposals."""
