"""The Evil Way. A discipline works on a Battle; outside a fight, on one set up for it."""
