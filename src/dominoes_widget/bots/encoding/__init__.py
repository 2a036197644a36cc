"""The game as arrays, for learned policies: observations, actions and masks."""
