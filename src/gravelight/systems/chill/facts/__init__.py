"""Subjects, facts, and the casebook of what the envoys have found out, tried and made."""
