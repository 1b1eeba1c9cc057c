"""Running a fight: what is offered, what foes decide, and what is shown."""
