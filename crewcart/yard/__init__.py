"""What the simulations that are played on foot share: the track, the yard's parts and the crew's walking."""
