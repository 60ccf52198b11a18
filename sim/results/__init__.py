"""What questions share: estimates, tallies and the result's base class."""
