"""The editor in which a pupil draws the forces on a body, for the bench and for lessons."""
