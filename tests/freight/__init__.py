"""What Freight must show, as claims that the quick tests sample and `python -m tests.freight` sweeps."""
