"""The built-in policies that `euchre-sim policies NAME` prints as files to edit."""
