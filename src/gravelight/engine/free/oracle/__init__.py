"""The commands of the oracle. Its rules are in `core/oracle/`."""
