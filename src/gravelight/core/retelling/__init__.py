"""The story view: rolls and notes retold as a few sentences, from their beats."""
