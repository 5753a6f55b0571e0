"""The ladder: stages to play alone against bots, and the stars won at each."""
