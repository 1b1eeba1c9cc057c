"""The course of a round, which draws on the rules of a fight and of the Evil Way."""
