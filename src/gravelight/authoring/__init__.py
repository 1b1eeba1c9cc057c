"""Tools for the people who write and test adventures."""
